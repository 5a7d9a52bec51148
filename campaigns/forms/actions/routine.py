"""A routine is typed as times of day, so that its blocks always fill exactly one."""

from collections.abc import Iterator
from datetime import time
from itertools import accumulate
from typing import Any

from django import forms

from campaigns.forms.actions.base import ActionForm
from campaigns.forms.actions.surroundings import EXERTIONS
from campaigns.forms.fields import number, one_of
from campaigns.forms.time_fields import TimeOfDayField
from campaigns.models import Action
from campaigns.timekeeping.week import since_midnight
from rules.common.routine import Routine, SetRoutine
from rules.quantities.durations import DAY, HOUR, MINUTE
from rules.step import StepFields

BLOCKS = 6
_COLUMNS = ("from", "exertion", "exposure", "strength")

_COLD = "the cold of a winter night"  # stands for the ruleset's own type of weather

Row = tuple[object, ...]

PRESETS: dict[str, tuple[str, list[Row]]] = {
    "travel": ("Travel", [(time(8), "moderate"), (time(16), "rest"), (time(22), "sleep")]),
    "forced": ("Forced march", [(time(5), "moderate"), (time(19), "rest"), (time(21), "sleep")]),
    "winter": (
        "Winter travel",
        [(time(9), "moderate"), (time(16), "rest"), (time(22), "sleep", _COLD, 3)],
    ),
    "camp": ("In camp", [(time(7), "rest"), (time(22), "sleep")]),
    "none": ("No routine", []),
}


def rows_of(routine: Routine, midnight: int) -> list[Row]:
    """Turn a routine into the form's rows. `midnight` is the time of day at game second 0."""
    lengths = (block.length for block in routine.blocks)
    starts = (second % DAY for second in accumulate(lengths, initial=midnight + routine.starts))
    return [
        (time(at // HOUR, at % HOUR // MINUTE), b.exertion, b.exposure, b.exposure and b.strength)
        for at, b in zip(starts, routine.blocks, strict=False)
    ]


class RoutineForm(ActionForm):
    do, title, verb = "routine", "Routine", "Set the routine"
    intro = (
        "The same day, over and over, for all who are up and not excused."
        " With no times filled in, it ends."
    )
    template = "board/forms/routine.html"
    rows = tuple(tuple(f"{column}{n}" for column in _COLUMNS) for n in range(BLOCKS))
    presets = {name: title for name, (title, _) in PRESETS.items()}

    def prepare(self) -> None:
        for start, exertion, exposure, strength in self.rows:
            self.fields[start] = TimeOfDayField(label="From", required=False)
            self.fields[exertion] = one_of("Doing", EXERTIONS, required=False)
            self.fields[exposure] = one_of("Weather", {"": "Harmless", **self.profile.exposures})
            if self._weather_has_strength:
                self.fields[strength] = number("Its strength", "4")
        routine, preset = Routine.of(self.party_state), self.initial.get("preset")
        if routine.blocks and preset not in PRESETS:
            rows = rows_of(routine, self.visibility.dates.time_of_day(0))
        else:
            rows = PRESETS.get(str(preset), PRESETS["travel"])[1]
        if not self.former:
            self._fill(rows)

    @property
    def _weather_has_strength(self) -> bool:
        return "strength" in self.campaign.rules.steps["expose"].model_fields

    def recall(self, former: Action) -> None:
        super().recall(former)
        step = former.read_steps(self.campaign.ruleset)[0]
        assert isinstance(step, SetRoutine)
        self._fill(rows_of(step.routine(), self.visibility.dates.time_of_day(0)))

    def kept(self) -> StepFields:
        retyped = any(name in self.changed_data for row in self.rows for name in row)
        return {"starts": 0} | super().kept() if self.former and not retyped else {}

    def _fill(self, rows: list[Row]) -> None:
        for names, row in zip(self.rows, rows, strict=False):
            cells = (self.profile.cold if cell == _COLD else cell for cell in row)
            self.initial.update(zip(names, cells, strict=False))

    def steps(self) -> Iterator[StepFields]:
        self._filled = sorted(
            (row for row in self.rows if self.cleaned_data[row[0]] is not None),
            key=lambda row: self.cleaned_data[row[0]],
        )
        entered: list[list[Any]] = [
            [self.cleaned_data.get(name) for name in row] for row in self._filled
        ]
        starts = [since_midnight(row[0]) for row in entered]
        if len(set(starts)) < len(starts):
            raise forms.ValidationError("Two blocks begin at the same time. Change one.")
        ends = [*starts[1:], *(start + DAY for start in starts[:1])]
        blocks = [
            {"length": end - start, "exertion": exertion} | self._weather(sort, strength)
            for start, end, (_, exertion, sort, strength) in zip(starts, ends, entered, strict=True)
        ]
        first = (starts[0] - self.visibility.dates.time_of_day(0)) % DAY if starts else 0
        yield {"do": self.do, "blocks": blocks, "starts": first}

    def _weather(self, sort: str, strength: int | None) -> StepFields:
        if sort and self._weather_has_strength:
            return {"exposure": sort, "strength": 4 if strength is None else strength}
        return {"exposure": sort} if sort else {}

    def field_for(self, path: str | None) -> str | None:
        match (path or "").split("."):
            case ["blocks", block, column] if column in _COLUMNS:
                return self._filled[int(block)][_COLUMNS.index(column)]
        return None
