"""The peer: Evennia's ticking buffs. Its figures come from this run, or there are none."""

import json
import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from benchmarks import Figures


def measure_peer(scratch: Path) -> Figures:
    """Evennia pins its own Django, so EVENNIA_PYTHON may name another environment's interpreter."""
    python = os.environ.get("EVENNIA_PYTHON") or (find_spec("evennia") and sys.executable)
    if not python:
        return {}
    command = [python, str(Path(__file__).with_name("evennia_baseline.py")), str(scratch)]
    env = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
    output = subprocess.run(command, env=env, check=True, capture_output=True, text=True).stdout
    figures = json.loads(output.splitlines()[-1])
    tick = min(figures[way]["cpu_ms"] for way in ("tick", "tick_in_transaction"))
    return {
        "peer_apply_ms": figures["apply"]["cpu_ms"],
        "peer_apply_queries": figures["apply"]["queries"],
        "peer_tick_ms": tick,
        "peer_tick_us": tick * 1000,
    }
