"""Calendars put names to game seconds. They serve reading and display: no rule ever sees one."""

import datetime
from functools import lru_cache
from typing import Any

import msgspec

from campaigns.timekeeping.calendars.calendar import USUAL_DAWN, Calendar
from campaigns.timekeeping.calendars.spec import Spec, dump_spec, load_spec

__all__ = ["Calendar", "Spec", "calendar_for", "dump_spec", "load_spec"]


def calendar_for(
    spec: dict[str, Any],
    start_time: datetime.time,
    dawn: datetime.time = USUAL_DAWN,
    round_length: int | None = None,
) -> Calendar:
    return _build(msgspec.json.encode(spec), start_time, dawn, round_length)


@lru_cache(maxsize=256)
def _build(
    spec: bytes, start_time: datetime.time, dawn: datetime.time, round_length: int | None
) -> Calendar:
    return Calendar(load_spec(msgspec.json.decode(spec)), start_time, dawn, round_length)
