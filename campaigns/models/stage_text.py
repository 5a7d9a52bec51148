"""An effect's stages as text, a line each: “Too weak to stand [level 3, down, damage 1d4]”."""

import re
from typing import Any, NamedTuple

from django.core.exceptions import ValidationError

_LINE = re.compile(r"(?P<says>.*)\[(?P<figures>[^\[\]]*)\]")
_FIGURE = re.compile(r"(?i)level (?P<level>\d{1,9})|(?P<down>down)|damage (?P<damage>.+)")


class StageText(NamedTuple):
    """One stage, as it was typed."""

    says: str = ""
    level: str = ""
    down: bool = False
    damage: str = ""

    @classmethod
    def of(cls, figures: dict[str, Any]) -> "StageText":
        """Make one from a stage's fields as the rules have them, with any left out."""
        says, level, damage = (
            " ".join(str("" if figures.get(name) is None else figures[name]).split())
            for name in ("says", "level", "damage")
        )
        return cls(says, level, bool(figures.get("down")), damage)

    @property
    def line(self) -> str:
        level, damage = (
            self.level and f"level {self.level}",
            self.damage and f"damage {self.damage}",
        )
        figures = ", ".join(filter(None, [level, "down" * self.down, damage]))
        # Words that end in a bracket must not be read back as figures.
        bracketed = figures or self.says.endswith("]")
        return f"{self.says} [{figures}]".strip() if bracketed else self.says

    def step_fields(self) -> dict[str, Any]:
        typed = {name: value for name, value in self._asdict().items() if value}
        return typed | ({"level": int(self.level)} if self.level else {})


def read_stage(line: str) -> StageText:
    """Read one stage of an effect, or raise a ValueError that says what to type instead."""
    line = " ".join(line.split())
    if not (parts := _LINE.fullmatch(line)):
        return StageText(line)
    typed: dict[str, Any] = {}
    for figure in filter(None, map(str.strip, parts["figures"].split(","))):
        if not (named := _FIGURE.fullmatch(figure)):
            raise ValueError(
                f"“{figure[:40]}” is not a figure of a stage. "
                "Write them as in “[level 2, down, damage 1d6]”."
            )
        typed |= {name: value for name, value in named.groupdict().items() if value}
    return StageText.of(typed | {"says": parts["says"]})


def read_stages(text: str) -> list[StageText]:
    return [stage for stage in map(read_stage, text.splitlines()) if any(stage)]


def write_stages(stages: list[StageText]) -> str:
    return "\n".join(stage.line for stage in stages if any(stage))


def validate_stages(text: str) -> None:
    try:
        read_stages(text)
    except ValueError as error:
        raise ValidationError(str(error)) from None
