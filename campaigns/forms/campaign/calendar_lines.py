"""A calendar's lists, typed one item to a line so that they are quick to paste and reorder."""

import re
from typing import Any

from django import forms

from campaigns.timekeeping.calendars.spec import MOST_NAMES

_MONTH = re.compile(
    r"(?P<name>.+?)(?:[,:] ?| )(?P<days>\d{1,9})(?: days?)?(?P<festival>,? ?festival)?",
    re.IGNORECASE,
)
_LEAP_RULE = re.compile(
    r"(?P<month>.+?)[,:]? every (?P<every>\d{1,9})(?: years)?"
    r"(?:,? except every (?P<except_every>\d{1,9})(?: years)?)?"
    r"(?:,? but every (?P<but_every>\d{1,9})(?: years)?)?"
    r"(?:,? from (?:year )?(?P<counted_from>\d{1,6}))?",
    re.IGNORECASE,
)
_LEAP_CLAUSES = {"except_every": "except every", "but_every": "but every", "counted_from": "from"}
_LONGEST_LINE = 150


class LinesField(forms.Field):
    """Names, unless a subclass reads and writes its lines as something more."""

    example = ""

    def __init__(self, *, rows: int, most: int = MOST_NAMES, **options: Any) -> None:
        self.most = most
        super().__init__(widget=forms.Textarea({"rows": rows, "spellcheck": "false"}), **options)

    def read(self, line: str) -> Any:
        return line

    def write(self, item: Any) -> str:
        return str(item)

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(map(self.write, value)) if isinstance(value, list) else value

    def to_python(self, value: Any) -> list[Any]:
        lines = [" ".join(line.split()) for line in (value or "").splitlines() if line.strip()]
        if len(lines) > self.most or any(len(line) > _LONGEST_LINE for line in lines):
            limits = f"{self.most:,} lines, of {_LONGEST_LINE} characters each"
            raise forms.ValidationError(f"Keep to {limits}.")
        return [self.read(line) for line in lines]

    def _parts(self, pattern: re.Pattern[str], line: str) -> dict[str, str]:
        if not (match := pattern.fullmatch(line)):
            raise forms.ValidationError(f"“{line}” is unclear. Write it like {self.example}.")
        return {name: part for name, part in match.groupdict().items() if part}


class MonthsField(LinesField):
    example = "“Frostmoon, 30” or “Bonfire Day, 1, festival”"

    def read(self, line: str) -> dict[str, Any]:
        parts = self._parts(_MONTH, line)
        return {**parts, "festival": "festival" in parts}

    def write(self, item: Any) -> str:
        return f"{item['name']}, {item['days']}{', festival' if item['festival'] else ''}"


class LeapRulesField(LinesField):
    example = "“Thawmoon every 4 years, except every 100, but every 400”"

    def read(self, line: str) -> dict[str, str]:
        return self._parts(_LEAP_RULE, line)

    def write(self, item: Any) -> str:
        clauses = [f"{words} {item[key]}" for key, words in _LEAP_CLAUSES.items() if item.get(key)]
        return ", ".join([f"{item['month']} every {item['every']} years", *clauses])
