"""A real `serve` on loopback, seen from outside, so that any version can be measured alike."""

import json
import os
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

HOST = "127.0.0.1"


@dataclass
class ServedSite:
    checkout: Path
    data: Path
    port: int
    pid: int

    @property
    def url(self) -> str:
        return f"http://{HOST}:{self.port}"

    def connect(self) -> HTTPConnection:
        return HTTPConnection(HOST, self.port, timeout=60)

    def api(self, token: str, path: str, body: dict[str, Any]) -> Any:
        """Call the API: a POST, or with an empty body a GET."""
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        method, sent = ("POST", json.dumps(body)) if body else ("GET", None)
        with closing(self.connect()) as connection:
            connection.request(method, f"/api/v1{path}", sent, headers)
            response = connection.getresponse()
            answer = response.read()
        if response.status >= 300:
            raise AssertionError(f"{path} answered {response.status}: {answer[:300]!r}")
        return json.loads(answer)

    def add_demo(self) -> dict[str, Any]:
        command = [sys.executable, "manage.py", "demo", "--json"]
        demo: dict[str, Any] = json.loads(
            subprocess.check_output(command, cwd=self.checkout, env=_environment(self.data))
        )
        return demo

    def cpu_ms(self) -> float:
        """The CPU time of the server and its children so far. It needs Linux."""
        ticks = sum(int(each) for stat in self._stats() for each in stat[11:15])
        return ticks * 1000 / os.sysconf("SC_CLK_TCK")

    def megabytes(self) -> int:
        """Their resident memory. What they share, such as Python itself, counts in each."""
        return sum(int(stat[21]) for stat in self._stats()) * os.sysconf("SC_PAGE_SIZE") // 2**20

    def _stats(self) -> list[list[str]]:
        return [stat for pid, stat in _process_stats().items() if self.pid in (pid, int(stat[1]))]


@contextmanager
def serving(checkout: Path, data: Path) -> Iterator[ServedSite]:
    with socket.create_server((HOST, 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "manage.py", "serve", f"--port={port}"]
    env = _environment(data)
    with subprocess.Popen(command, cwd=checkout, env=env, stdout=subprocess.PIPE) as server:
        try:
            # It speaks once it is listening.
            if not (server.stdout and server.stdout.readline()):
                raise AssertionError(f"the server of {checkout} did not start")
            yield ServedSite(checkout, data, port, server.pid)
        finally:
            server.terminate()


def _environment(data: Path) -> dict[str, str]:
    """Ours, without what would point another version at this one's code."""
    theirs = os.environ.keys() - {"DJANGO_SETTINGS_MODULE", "PYTHONPATH"}
    return {name: os.environ[name] for name in theirs} | {"WOUNDCLOCK_DATA_DIR": str(data)}


def _process_stats() -> dict[int, list[str]]:
    """Each process's fields in proc(5), from its state on."""
    stats = {}
    for path in Path("/proc").glob("[0-9]*/stat"):
        try:
            stats[int(path.parent.name)] = path.read_text().rpartition(")")[2].split()
        except OSError:  # it has just ended
            continue
    return stats
