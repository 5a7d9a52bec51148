"""Moments to come, as HTML. A board has a hundred, and as macros they took a third of its time."""

from collections.abc import Iterable
from html import escape

from markupsafe import Markup

from campaigns.sheets.characters.conditions import UpcomingSheet
from campaigns.sheets.clock.status import Times


def when(times: Times, second: int, real: bool = True) -> Markup:
    """A countdown that ticks in the browser, then the reader's own time if the clock moves."""
    return Markup(_when(times, second, real))


def steps(times: Times, course: Iterable[UpcomingSheet], real: bool = True) -> Markup:
    """What comes next. Only the first step says the reader's own time."""
    told: list[str] = []
    for step in course:
        wait = "" if step.at is None else f" {_when(times, step.at, real and not told)}"
        told.append(f"{escape(step.text)}{wait}")
    return Markup(", ".join(told))


def _when(times: Times, second: int, real: bool) -> str:
    """Write the markup of a moment. Nothing that a user has typed goes into this."""
    countdown = f'in <span data-at="{second:d}">{times.wait(second)}</span>'
    own = real and times.real(second)
    return f"{countdown} ({own} your time)" if own else countdown
