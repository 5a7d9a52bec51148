"""Weather and places that have a name: what they lay on a character, and the hazard they bring."""

from collections.abc import Collection, Iterator
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, Self, cast

from msgspec import Struct, field, json
from msgspec.structs import replace
from pydantic import Field, ValidationInfo, create_model, field_validator

from rules.body import Body, Layer
from rules.common.members import MOST_LAYERS
from rules.common.plans import SHORTEST_REPEAT, Planned, Plans
from rules.common.weather import Weather, exposure_type
from rules.events import Audience, Event, Kind
from rules.facts import Fact, fact
from rules.parts import PartyPart
from rules.party import PartyState
from rules.quantities.durations import DAY, Interval, IntervalOrNever, spell_duration
from rules.quantities.fields import Id, Input, Percent, SignedStrength
from rules.refusal import Impossible
from rules.ruleset import Ruleset
from rules.settings import Scores
from rules.simulation import Simulation
from rules.step import CharacterStep, Step, StepFields, derived_id
from rules.timers import NEVER

SITUATION = "situation"  # the `what` of its events
MOST_SITUATIONS = 10  # for one character
HAZARDS = ("disease", "poison", "condition", "effect")


class Stay(Struct):
    """One character's time in a situation. Its layers have no end of their own."""

    who: str
    cause: str
    ends: int = NEVER
    end_known: bool = False
    place: bool = False
    # It is nothing but its layers, so it is over once shelter or the GM has taken them all away.
    only_layers: bool = False
    hazard: Plans = field(default_factory=Plans)

    def laid(self, layer: Layer) -> bool:
        return layer.cause == self.cause and layer.ends == NEVER

    def event(self, told: Fact) -> Event:
        return Event(
            Kind.CIRCUMSTANCE, self.who, SITUATION, self.cause, fact=told, audience=Audience.PARTY
        )


class Situation(NamedTuple):
    """One that is in force. The action `cause` holds its name."""

    cause: str
    ends: int  # NEVER if it has no set end
    end_known: bool
    place: bool
    members: list[str]


class Situations(PartyPart, tag="situations"):
    stays: list[Stay] = []  # oldest first

    def in_force(self) -> list[Situation]:
        members: dict[tuple[str, int, bool, bool], list[str]] = {}
        for stay in self.stays:
            alike = stay.cause, stay.ends, stay.end_known, stay.place
            members.setdefault(alike, []).append(stay.who)
        return [Situation(*alike, theirs) for alike, theirs in members.items()]

    def lift(self, sim: Simulation, stay: Stay) -> None:
        self.stays = [each for each in self.stays if each is not stay]
        body = sim.party.bodies[stay.who]
        body.keep_layers([layer for layer in body.layers if not stay.laid(layer)])

    def end(self, sim: Simulation, stays: list[Stay]) -> None:
        for stay in stays:
            self.lift(sim, stay)
            sim.emit(stay.event(fact("place.left" if stay.place else "situation.ends")))
        sim.work += len(stays)
        sim.retune(*(sim.party.bodies[stay.who] for stay in stays))

    def due(self, party: PartyState) -> int:
        if not self.stays:
            return NEVER
        return min([min(stay.ends, stay.hazard.due(party)) for stay in self.stays])

    def pass_second(self, sim: Simulation) -> None:
        for stay in self.stays:
            stay.hazard.pass_second(sim)
        if over := [stay for stay in self.stays if stay.ends <= sim.now]:
            self.end(sim, over)
            sim.note_step()

    def note_step(self, sim: Simulation) -> None:
        bodies = sim.party.bodies
        self.stays = [
            stay
            for stay in self.stays
            if not stay.only_layers or any(map(stay.laid, bodies[stay.who].layers))
        ]

    def note_state(self, sim: Simulation) -> None:
        for stay in self.stays:
            if not sim.party.bodies[stay.who].alive:
                self.lift(sim, stay)

    def release(self, sim: Simulation, who: str) -> None:
        self.stays = [stay for stay in self.stays if stay.who != who]

    def split(self, sim: Simulation, leaving: Collection[str]) -> Self:
        theirs = [stay for stay in self.stays if stay.who in leaving]
        self.stays = [stay for stay in self.stays if stay.who not in leaving]
        return type(self)(theirs)

    def absorb(self, sim: Simulation, other: Simulation) -> None:
        self.stays = self.stays + self.of(other.party).stays

    def for_members(self, whole: PartyState, members: PartyState) -> Self:
        return type(self)([stay for stay in self.stays if stay.who in members.bodies])

    def as_known(self, whole: PartyState, known: PartyState, own: Collection[str]) -> Self:
        return type(self)([_as_known(stay) for stay in self.stays if stay.who in own])


def _as_known(stay: Stay) -> Stay:
    return replace(stay, ends=stay.ends if stay.end_known else NEVER, hazard=Plans())


class Exposed(Input):
    type: str
    strength: SignedStrength = 0


class Hazard(Input):
    """A chance of harm for each who is there, first rolled once `every` has passed."""

    chance: Percent
    every: Interval = DAY
    step: StepFields = Field(description=f"Without `who`. One of: {', '.join(HAZARDS)}.")

    @field_validator("every")
    @classmethod
    def _not_too_often(cls, every: int) -> int:
        if every < SHORTEST_REPEAT:
            raise ValueError(f"Enter {spell_duration(SHORTEST_REPEAT)} or more.")
        return every

    def plan(self, who: str, cause: str, now: int) -> Planned:
        step = json.encode(self.step | {"who": who, "id": cause}, order="sorted").decode()
        return Planned(
            id=derived_id(f"{cause}@{now}"),
            steps=[step],
            due=now + self.every,
            made=now,
            every=self.every,
            times=None,
            chance_each=self.chance,
            made_by=cause,
        )


class BeginSituation(CharacterStep):
    """Put someone in weather or a place that has a name, until they leave or while it `lasts`."""

    do: Literal["situation"] = "situation"
    place: bool = Field(False, description="It is a place, not weather.")
    scores: Scores = Field(description="The scores and circumstances that it lays on.")
    weather: Annotated[tuple[Exposed, ...], Field(max_length=8)] = ()
    hazard: Hazard | None = None
    lasts: IntervalOrNever = None
    end_known: bool = Field(False, description="The players know when it ends.")

    ruleset: ClassVar[Ruleset]

    @classmethod
    def for_ruleset(cls, ruleset: Ruleset) -> type[Step]:
        name = ruleset.title.replace(" ", "") + Exposed.__name__
        exposed: Any = create_model(name, __base__=Exposed, type=(exposure_type(ruleset), ...))
        weather = Annotated[tuple[exposed, ...], Field(max_length=len(ruleset.exposures))]
        fitted = cls.extended(
            ruleset, scores=(ruleset.scores, ruleset.scores()), weather=(weather, ())
        )
        cast(type[BeginSituation], fitted).ruleset = ruleset
        return fitted

    @field_validator("scores")
    @classmethod
    def _changes_no_sides(cls, scores: Scores) -> Scores:
        if scores.model_fields_set & {"npc", "foe", "hidden"}:
            raise ValueError("Being an NPC, a foe or hidden cannot be set for a time.")
        return scores

    @field_validator("hazard")
    @classmethod
    def _read_hazard(cls, hazard: Hazard | None, info: ValidationInfo) -> Hazard | None:
        if hazard is None:
            return None
        known = [do for do in HAZARDS if do in cls.ruleset.steps]
        if hazard.step.get("do") not in known or hazard.step.keys() & {"who", "id"}:
            raise ValueError(f"A hazard is one of these, without who or id: {', '.join(known)}.")
        model = cls.ruleset.steps[hazard.step["do"]]
        step = model.model_validate(hazard.step | {"who": "anyone"}, context=info.context).stored()
        del step["who"]
        return hazard.model_copy(update={"step": step})

    def as_plain_steps(self) -> Iterator[Step]:
        """The steps that would lay on the same, for reckoning odds."""
        steps, entered = self.ruleset.steps, self.scores.model_dump(exclude_unset=True)
        if entered:
            yield steps["set"].model_validate({"who": self.who, **entered})
        for each in self.weather:
            figures = each.model_dump(include=set(steps["expose"].model_fields))
            yield steps["expose"].model_validate({"who": self.who, **figures})

    def affect(self, sim: Simulation, body: Body) -> None:
        situations, layers = Situations.of(sim.party), list(self._layers(sim.cause))
        theirs = {stay.cause: stay for stay in situations.stays if stay.who == body.id}
        if len(theirs.keys() | {sim.cause}) > MOST_SITUATIONS:
            raise Impossible("too_many_situations", "who", most=MOST_SITUATIONS)
        if len(body.layers) + len(layers) > MOST_LAYERS:
            raise Impossible("too_many_layers", "who", most=MOST_LAYERS)
        if earlier := theirs.get(sim.cause):  # a plan that repeats begins it afresh
            situations.lift(sim, earlier)
        for layer in layers:
            body.lay(layer)
        for each in self.weather:
            Weather.of(body).begin(each.type)
        stay = Stay(
            who=body.id,
            cause=sim.cause,
            ends=sim.now + self.lasts if self.lasts else NEVER,
            end_known=self.end_known,
            place=self.place,
            # Whatever its hazard, or the way that it ends would tell the players of one.
            only_layers=bool(layers) and not self.place,
            hazard=Plans([self.hazard.plan(body.id, sim.cause, sim.now)] if self.hazard else []),
        )
        situations.stays = [*situations.stays, stay]
        lasts = self.lasts if self.end_known else None
        sim.emit(
            stay.event(
                fact("place.entered" if self.place else "situation.begins", lasts=lasts or 0)
            )
        )

    def _layers(self, cause: str) -> Iterator[Layer]:
        if names := sorted(self.scores.model_fields_set):
            yield Layer(NEVER, cause, names, self.scores)
        for each in self.weather:
            yield Layer(NEVER, cause, exposure=each.type, strength=each.strength)


class EndSituation(CharacterStep):
    """Take someone out of weather or a place, which lifts what it laid on and stops its hazard."""

    do: Literal["end_situation"] = "end_situation"
    situation: Id = Field(description="The id of the action that began it.")

    def affect(self, sim: Simulation, body: Body) -> None:
        situations, meant = Situations.of(sim.party), (self.situation, body.id)
        if not (stays := [stay for stay in situations.stays if (stay.cause, stay.who) == meant]):
            raise Impossible("situation_over", "situation")
        situations.end(sim, stays)
