"""Times of day, in seconds since midnight, written out and read back."""

import re

from rules.quantities.durations import HOUR, MINUTE

_WORDS = {"midnight": 0, "noon": 12 * HOUR, "midday": 12 * HOUR}
# What tells an hour from any other number.
_MARKED = r"(?=\d\d?(?::|(?:\.\d\d)? ?(?:[ap] ?m|o'? ?clock)))"
_AFTER_AT = r"(?<=\bat )(?=\d\d?(?:\.\d\d|$))"
_TIME = (
    r"(?:at )?(?:(?:12 )?(?P<word>midnight|noon|midday)"
    r"|(?:the |next )*(?P<dawn>dawn|sunrise|sunup|daybreak|first light)"
    rf"|(?:{_MARKED}|{_AFTER_AT})"
    r"(?P<hour>\d\d?)(?:[:.](?P<minute>\d\d)(?::(?P<second>\d\d))?)?"
    r"(?: ?o'? ?clock)?(?: ?(?P<half>[ap]) ?m)?)"
)
_TIME_LAST = re.compile(rf"(?:(?P<rest>.+?) )??{_TIME}")
_TIME_FIRST = re.compile(rf"{_TIME} (?P<rest>.+)")


def say_time(seconds: int) -> str:
    minutes, second = divmod(seconds, MINUTE)
    words = f"{minutes // 60:02}:{minutes % 60:02}"
    return f"{words}:{second:02}" if second else words


def split_time(typed: str, dawn: int) -> tuple[str, int | None]:
    """Take a time of day off either end of folded text: what is left, and the time if any."""
    match = _TIME_LAST.fullmatch(typed) or _TIME_FIRST.fullmatch(typed)
    if not match:
        return typed, None
    if match["dawn"]:
        return match["rest"] or "", dawn
    return match["rest"] or "", _WORDS[match["word"]] if match["word"] else _read_digits(match)


def _read_digits(match: re.Match[str]) -> int:
    hour, minute, second = (int(match[part] or 0) for part in ("hour", "minute", "second"))
    if hour not in (range(1, 13) if match["half"] else range(24)) or max(minute, second) > 59:
        raise ValueError("Times run from 00:00 to 23:59, or from 12am to 11:59pm.")
    if not (match["half"] or match["minute"]) and hour in range(1, 13):
        raise ValueError(f"{hour} o’clock comes twice a day. Say “{hour}am” or “{hour}pm”.")
    if match["half"]:
        hour = hour % 12 + (12 if match["half"] == "p" else 0)
    return hour * HOUR + minute * MINUTE + second
