"""The fields of an effect: anything with a name and a clock of its own."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from rules.common.effects.contagion import Contagious
from rules.events import Audience
from rules.quantities.durations import OR_NEVER, IntervalOrNever
from rules.quantities.fields import D20, Delay, Input, PointsOrDice, whole

MOST_STAGES = 20

Ability = Literal["str", "dex", "con", "int", "wis", "cha"]
Level = Annotated[int, whole(0, 6)]
SaveFigure = Annotated[int, whole(-100, 100)]
Says = Annotated[str, Field(max_length=400, pattern=r"^[^\x00-\x1f]*$")]

_AUDIENCES = {"party": Audience.PARTY, "bearer": Audience.OWNER, "gm": Audience.GM}


class Stage(Input):
    says: Says = ""
    level: Level | None = None
    down: bool = False
    damage: PointsOrDice | None = None


class Progress(NamedTuple):
    """How far an effect has come. At stage 0 it has been shaken off."""

    stage: int
    successes: int


class EffectTerms(Contagious):
    """What an effect does, and when."""

    says: Says = Field("", description="What it does at the table. The rules do not read it.")
    delay: Delay | None = None
    lasts: Annotated[Delay | None, OR_NEVER] = None
    save: SaveFigure | None = None
    ability: Ability = "con"
    first: Literal["avoids", "halves", "none"] = "avoids"
    repeat_save: SaveFigure | None = None
    roll: D20 | None = None
    bonus: SaveFigure | None = None
    damage: PointsOrDice | None = None
    every: IntervalOrNever = None
    repeat_damage: PointsOrDice | None = None
    repeat_healing: PointsOrDice | None = None
    successes: Annotated[int, whole(1, 100)] = 1
    level: Level | None = None
    down: bool = False
    mental: bool = False
    stages: Annotated[tuple[Stage, ...], Field(max_length=MOST_STAGES)] = ()
    wakes: bool = False
    no_rest: bool = False
    tone: Literal["good", "bad", "neither"] = "bad"
    known_to: Literal["party", "bearer", "gm"] = "bearer"
    diagnosed: bool = True

    @property
    def audience(self) -> Audience:
        return _AUDIENCES[self.known_to]

    @property
    def beat_save(self) -> int | None:
        """The figure for the saves at its beats."""
        return self.save if self.repeat_save is None else self.repeat_save

    @property
    def only_damages(self) -> bool:
        stays = self.lasts or self.every or self.down or self.stages or self.says or self.no_rest
        return self.damage is not None and self.level is None and not stays

    @property
    def last_stage(self) -> int:
        return len(self.stages) or 1

    @property
    def first_save(self) -> int | None:
        """The figure for the save at exposure, if there is one."""
        return None if self.first == "none" else self.save

    def after_beat(self, before: Progress, *, saved: bool) -> Progress:
        if not saved:
            return Progress(min(before.stage + 1, self.last_stage), before.successes)
        successes = (before.successes + 1) % self.successes
        return Progress(before.stage - (not successes), successes)

    def beat_damage(self, stage: int) -> str | None:
        """What a failed beat deals, if it leaves the effect in this stage."""
        return (self.stages[stage - 1].damage if self.stages else None) or self.repeat_damage

    def stage(self, number: int) -> "Stage | EffectTerms":
        """What holds in a stage, counted from 1."""
        return self.stages[number - 1] if self.stages else self
