"""An entry's outlooks, worded and laid out for the table and chart on its page."""

from fractions import Fraction
from typing import Any

from campaigns.catalog.outlook import Case, Outlook, outlooks
from campaigns.models import AfflictionEntry
from rules.pain.attack import UNHARMED
from rules.pain.scale import NAMES, pain_name
from rules.quantities.arithmetic import as_percent
from rules.quantities.durations import say_duration

# The plot's place in the template's viewBox.
_LEFT, _WIDTH, _FLOOR, _PER_POINT = 72, 188, 120, 15


def describe_outlooks(entry: AfflictionEntry) -> dict[str, Any]:
    found = outlooks(entry)
    longest = max((case.length for outlook in found for case in outlook.cases), default=0)
    return {
        "levels": [{"name": name, "y": _y(pain)} for pain, name in enumerate(NAMES)],
        "longest": say_duration(longest) if longest else "",
        "healths": [_describe(outlook, longest or 1) for outlook in found],
    }


def _describe(outlook: Outlook, longest: int) -> dict[str, Any]:
    return {
        "health": outlook.health,
        "unharmed": as_percent(outlook.unharmed) if outlook.unharmed else "",
        "death": as_percent(outlook.death),
        "cases": [_describe_case(case, longest) for case in outlook.cases],
    }


def _describe_case(case: Case, longest: int) -> dict[str, Any]:
    corners = [(_LEFT + _WIDTH * at // longest, _y(pain)) for at, pain in case.steps]
    return {
        "peak": f"{pain_name(case.peak)} ({case.peak})",
        "chance": as_percent(case.chance),
        "likeliest": case.chance > Fraction(1, 2),
        "fatal": case.fatal,
        "end": _say_end(case),
        "path": f"M{_LEFT} {_FLOOR}" + "".join(f"H{x}V{y}" for x, y in corners),
        "last_x": corners[-1][0],
    }


def _say_end(case: Case) -> str:
    if not case.fatal:
        return f"ill for {say_duration(case.length)}"
    return f"dead in {say_duration(case.length)}" if case.length else "dead at once"


def _y(pain: int) -> int:
    return _FLOOR - (pain - UNHARMED) * _PER_POINT
