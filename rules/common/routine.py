"""A repeating day that marches, camps and sleeps a party while its clock runs."""

from collections.abc import Collection
from itertools import accumulate
from typing import Annotated, Any, Literal, Self

from msgspec import Struct
from msgspec.structs import replace
from pydantic import Field, create_model, field_validator

from rules.body import Body
from rules.common.weather import Weather, exposure_type
from rules.events import Audience, Event, Kind
from rules.facts import Fact, fact
from rules.parts import PartyPart, State
from rules.party import PartyState
from rules.quantities.durations import DAY, MINUTE, Duration, between, say_duration
from rules.quantities.fields import Input, SignedStrength
from rules.ruleset import Ruleset
from rules.settings import Exertion
from rules.simulation import Simulation
from rules.step import Step
from rules.timers import NEVER

MOST_BLOCKS = 12


class Block(Struct, frozen=True):
    length: int
    exertion: Exertion
    exposure: str | None = None
    strength: int = 0

    @property
    def fact(self) -> Fact:
        weather = self.exposure or ""
        return fact("block", exertion=self.exertion, weather=weather, seconds=self.length)


_REST = Block(DAY, "rest")


class Routine(PartyPart, tag="routine"):
    blocks: tuple[Block, ...] = ()  # none while there is no routine
    starts: int = 0  # the game second, within the first day, at which the first block begins
    next_block: int = NEVER

    def block_at(self, now: int) -> tuple[Block, int]:
        """The block in force, and when it ends."""
        into_day = (now - self.starts) % DAY
        ends = accumulate(block.length for block in self.blocks)
        return next(
            (block, now + end - into_day)
            for block, end in zip(self.blocks, ends, strict=True)
            if end > into_day
        )

    def begin_block(self, sim: Simulation) -> None:
        block, self.next_block = self.block_at(sim.now) if self.blocks else (_REST, NEVER)
        told = fact("block.begins", exertion=block.exertion)
        sim.emit(Event(Kind.CIRCUMSTANCE, fact=told, audience=Audience.PARTY, routine=True))
        for body in sim.party.living:
            if _follows_routine(body):
                body.set_exertion(block.exertion)
            weather = None if body.scores.foe else block.exposure
            Weather.of(body).follow_routine(sim, body, weather, block.strength)
        sim.retune_all()

    def due(self, party: PartyState) -> int:
        return self.next_block

    def pass_second(self, sim: Simulation) -> None:
        if self.next_block <= sim.now:
            self.begin_block(sim)

    def split(self, sim: Simulation, leaving: Collection[str]) -> Self:
        return replace(self)

    def absorb(self, sim: Simulation, other: Simulation) -> None:
        halts = self.of(other.party).blocks and not self.blocks
        for body in other.party.living:
            Weather.of(body).follow_routine(other, body, None, 0)
            if halts and _follows_routine(body):
                body.set_exertion("rest")


def _follows_routine(body: Body) -> bool:
    return body.state is State.UP and not (body.scores.excused or body.scores.foe)


class BlockInput(Input):
    length: Annotated[Duration, between(MINUTE)]
    exertion: Exertion
    exposure: str | None = None
    strength: SignedStrength = 0


class SetRoutine(Step):
    """Set the party's daily routine. With no blocks, it ends and the party rests."""

    do: Literal["routine"] = "routine"
    blocks: tuple[BlockInput, ...] = ()
    starts: Annotated[Duration, between(0, DAY - 1)] = 0

    @classmethod
    def for_ruleset(cls, ruleset: Ruleset) -> type[Step]:
        name, exposure = f"{ruleset.title.replace(' ', '')}Block", exposure_type(ruleset) | None
        block: Any = create_model(name, __base__=BlockInput, exposure=(exposure, None))
        return cls.extended(ruleset, blocks=(tuple[block, ...], Field((), max_length=MOST_BLOCKS)))

    @field_validator("blocks")
    @classmethod
    def _fill_a_day(cls, blocks: tuple[BlockInput, ...]) -> tuple[BlockInput, ...]:
        total = sum(block.length for block in blocks)
        if blocks and total != DAY:
            raise ValueError(f"The blocks add up to {say_duration(total, 3)}. Make them 24 hours.")
        return blocks

    def routine(self) -> Routine:
        return Routine(tuple(Block(**dict(each)) for each in self.blocks), self.starts)

    def apply(self, sim: Simulation) -> None:
        routine, blocks = Routine.of(sim.party), self.routine().blocks
        told = (
            fact("routine", blocks=[each.fact for each in blocks])
            if blocks
            else fact("routine.ends")
        )
        sim.emit(Event(Kind.CIRCUMSTANCE, fact=told, audience=Audience.PARTY))
        if blocks or routine.blocks:
            routine.blocks, routine.starts = blocks, self.starts if blocks else 0
            routine.begin_block(sim)
