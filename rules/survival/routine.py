"""A repeating day that marches, camps and sleeps a party while its clock runs."""

from __future__ import annotations

from itertools import accumulate
from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Struct
from pydantic import Field, field_validator

from rules.action import Action
from rules.durations import DAY, MINUTE, Duration, between, say_duration
from rules.events import Audience, Event, Kind
from rules.fields import Figures, SignedStrength, whole
from rules.parts import State
from rules.scores import Exertion
from rules.survival.exposure import ExposureType, expose, shelter

if TYPE_CHECKING:
    from rules.body import Body
    from rules.scene import Scene

MOST_BLOCKS = 12
ACTIVITIES: dict[Exertion, str] = {
    "sleep": "sleeping",
    "rest": "resting",
    "light": "strolling",
    "moderate": "marching",
    "heavy": "labouring",
    "intense": "running",
    "very_intense": "sprinting",
    "extreme": "sprinting all out",
}


class Block(Figures):
    length: Annotated[Duration, between(MINUTE)]
    exertion: Exertion
    exposure: ExposureType | None = None
    strength: SignedStrength = 0

    def describe(self) -> str:
        weather = f" at risk of {self.exposure}" if self.exposure else ""
        return f"{ACTIVITIES[self.exertion]}{weather} for {say_duration(self.length)}"


class Routine(Struct):
    blocks: tuple[Block, ...]
    starts: int  # the game second, within the first day, at which the first block begins
    due: int = 0

    def block_at(self, now: int) -> tuple[Block, int]:
        """The block in force, and when it ends."""
        into_day = (now - self.starts) % DAY
        ends = accumulate(block.length for block in self.blocks)
        return next(
            (block, now + end - into_day)
            for block, end in zip(self.blocks, ends, strict=True)
            if end > into_day
        )

    def begin_block(self, scene: Scene) -> None:
        block, self.due = self.block_at(scene.now)
        text = f"Now {ACTIVITIES[block.exertion]}."
        scene.emit(Event(Kind.CIRCUMSTANCE, text=text, audience=Audience.PARTY, routine=True))
        end_routine_exposure(scene, but=block.exposure)
        for body in scene.world.living:
            if follows_routine(body):
                body.scores = body.scores.model_copy(update={"exertion": block.exertion})
            if block.exposure:
                expose(body, block.exposure, block.strength, by_routine=True)
        scene.retune_all()


def follows_routine(body: Body) -> bool:
    return body.state is State.UP and not body.scores.excused


def end_routine_exposure(scene: Scene, but: ExposureType | None = None) -> None:
    for body in scene.world.living:
        ending = [each for each in body.exposures if each.by_routine and each.type != but]
        shelter(scene, body, ending)


class SetRoutine(Action):
    """With no blocks, the routine ends and the party rests."""

    do: Literal["routine"] = "routine"
    blocks: Annotated[tuple[Block, ...], Field(max_length=MOST_BLOCKS)] = ()
    starts: Annotated[int, whole(0, DAY - 1)] = 0

    @field_validator("blocks")
    @classmethod
    def _fill_a_day(cls, blocks: tuple[Block, ...]) -> tuple[Block, ...]:
        total = sum(block.length for block in blocks)
        if blocks and total != DAY:
            raise ValueError(f"The blocks add up to {say_duration(total, 3)}. Make them 24 hours.")
        return blocks

    def apply(self, scene: Scene) -> None:
        told = ", then ".join(block.describe() for block in self.blocks)
        text = f"Daily routine: {told}." if told else "The daily routine ends."
        scene.emit(Event(Kind.CIRCUMSTANCE, text=text, audience=Audience.PARTY))
        if self.blocks:
            scene.world.routine = Routine(self.blocks, self.starts)
            scene.world.routine.begin_block(scene)
        elif scene.world.routine:
            Routine((Block(length=DAY, exertion="rest"),), 0).begin_block(scene)
            scene.world.routine = None
