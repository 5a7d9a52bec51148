"""Plans: steps that are held for later, and may repeat or go by chance."""

from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from typing import Annotated, Any, ClassVar, Literal, Self, cast

from msgspec import Struct, json
from msgspec.structs import replace
from pydantic import Field, ValidationInfo, field_serializer, field_validator

from rules.body import Body
from rules.events import Audience, Event, Kind
from rules.facts import Fact, fact
from rules.parts import PartyPart
from rules.party import PartyState
from rules.quantities.dice import Die
from rules.quantities.durations import HOUR, MINUTE, Interval, IntervalOrNever, spell_duration
from rules.quantities.fields import FROM_STORAGE, Id, Percent, typed_at_the_table, whole
from rules.refusal import Impossible
from rules.ruleset import Ruleset
from rules.simulation import Simulation
from rules.step import Step, derived_id
from rules.timers import END_OF_TIME, NEVER, earliest

EVERYONE = "everyone"
WHOLE_PARTY = "party"  # who rolls for a plan's `chance`
MOST_PLANS = 200
MOST_STEPS = 600
MOST_HELD = 10_000  # steps in all of a party's plans, with one for each whom "everyone" means
MOST_TIMES = 100_000  # even for a repeat that was given no end
SHORTEST_REPEAT = MINUTE
ROUTINE_UNDER = HOUR  # what repeats more often is told once, and is routine from then on

# Steps that can do nobody any good.
_HARMLESS_TO_MISS = {"wound", "fall", "disease", "poison", "condition", "suffocate", "note"}
_NEVER_ROUTINE = {Kind.DOWN, Kind.UP, Kind.DIED, Kind.NOTE, Kind.REMINDER}

# What a GM leaves to chance is nearly always a hazard, so a miss is the good result.
PLAN_DIE = Die("plan", 100, good_high=True)


class Planned(Struct):
    """A plan that is not over yet."""

    id: str
    steps: list[str]  # each as JSON, which is cheap to copy and keeps which fields were entered
    due: int
    made: int  # the game second
    every: int | None = None
    times: int | None = 1  # in all; none until it is cancelled, or has come `MOST_TIMES` times
    done: int = 0
    chance: int | None = None
    chance_each: int | None = None
    known: bool = False
    stops: bool = False
    copy: bool = False  # taken along by those who split off
    made_by: str = ""  # the action that made it, if that is not its id

    def read_steps(self, ruleset: Ruleset) -> list[Step]:
        return [_read_step(ruleset, text) for text in self.steps]

    @property
    def last_due(self) -> int:
        if self.times is None:
            return NEVER
        return self.due + (self.times - self.done - 1) * (self.every or 0)

    def is_public(self, party: PartyState) -> bool:
        """Whether the players know of it. One that is only about secrets stays secret."""
        steps = self.read_steps(party.ruleset)
        return self.known and (not steps or any(is_in_view(party, step) for step in steps))


def is_in_view(party: PartyState, step: Step) -> bool:
    """Whether the players may be told of a step before it happens."""
    named = {getattr(step, role, None) for role in ("who", "healer")} - {None, EVERYONE}
    present = {*party.bodies, *party.retired} - party.hidden
    return named <= present and getattr(step, "audience", "party") == "party"


def _is_foreseeable(party: PartyState, step: Step, own: Collection[str]) -> bool:
    """Whether a player's forecast may go by a step's figures."""
    theirs = getattr(step, "who", None) in (None, EVERYONE, *own)
    diagnosed = getattr(step, "diagnosed", True)
    return theirs and diagnosed and is_in_view(party, step) and not isinstance(step, Cancel)


def _as_foretold(text: str, step: Step) -> str:
    """A step without what the players would not know even once it had happened."""
    unknown = {"hazard"} if getattr(step, "end_known", True) else {"hazard", "lasts"}
    fields = {name: value for name, value in json.decode(text).items() if name not in unknown}
    return json.encode(fields, order="sorted").decode()


@lru_cache(maxsize=2 * MOST_HELD)
def _read_step(ruleset: Ruleset, text: str) -> Step:
    fields = json.decode(text)
    return ruleset.steps[fields["do"]].model_validate(fields, context=FROM_STORAGE)


class Plans(PartyPart, tag="plans"):
    plans: list[Planned] = []  # oldest first

    def get(self, target: str) -> Planned | None:
        return next((plan for plan in self.plans if plan.id == target), None)

    def drop(self, plan: Planned) -> None:
        self.plans = [each for each in self.plans if each is not plan]
        plan.due = NEVER

    def due(self, party: PartyState) -> int:
        return earliest(self.plans)

    def next_chance_of_help(self, party: PartyState) -> int:
        """Find when a die next decides on steps that may do good.

        No face of it is surely the best.
        """
        gambles = (plan for plan in self.plans if {plan.chance, plan.chance_each} - {None, 100})
        dues = (
            plan.due
            for plan in gambles
            if any(step.do not in _HARMLESS_TO_MISS for step in plan.read_steps(party.ruleset))
        )
        return min(dues, default=NEVER)

    def pass_second(self, sim: Simulation) -> None:
        for plan in self.plans:
            if plan.due > sim.now:
                continue
            sim.plan, told = plan.made_by or plan.id, len(sim.events)
            _carry_out(sim, plan)
            if plan.done and plan.every and plan.every < ROUTINE_UNDER:
                for event in sim.events[told:]:
                    event.routine = event.kind not in _NEVER_ROUTINE
            plan.done += 1
            if plan.times is None and plan.done == MOST_TIMES:
                spent = fact("plan.spent", times=MOST_TIMES)
                sim.emit(Event(Kind.PLAN, "", "plan", plan.id, fact=spent, audience=Audience.GM))
            sim.plan = ""
            if plan.every and plan.done != (plan.times or MOST_TIMES):
                plan.due += plan.every
            else:
                self.drop(plan)

    def split(self, sim: Simulation, leaving: Collection[str]) -> Self:
        copies = []
        for plan in self.plans:
            both = zip(plan.steps, plan.read_steps(sim.party.ruleset), strict=True)
            if steps := [text for text, step in both if getattr(step, "who", None)]:
                copies.append(replace(plan, steps=steps, stops=False, copy=True))
        return type(self)(copies)

    def absorb(self, sim: Simulation, other: Simulation) -> None:
        plans: dict[str, Planned] = {}
        for plan in (*self.plans, *self.of(other.party).plans):
            if plan.id not in plans or (plans[plan.id].copy and not plan.copy):
                plans[plan.id] = plan
        self.plans = sorted(plans.values(), key=lambda plan: plan.made)

    def involved(self, party: PartyState) -> set[str]:
        steps = (step for plan in self.plans for step in plan.read_steps(party.ruleset))
        return {getattr(step, "healer", "") for step in steps}

    def as_known(self, whole: PartyState, known: PartyState, own: Collection[str]) -> Self:
        plans = []
        for plan in self.plans:
            both = zip(plan.steps, plan.read_steps(whole.ruleset), strict=True)
            steps = [
                _as_foretold(text, step) for text, step in both if _is_foreseeable(whole, step, own)
            ]
            if plan.known and steps:
                plans.append(replace(plan, steps=steps, stops=False))
        return type(self)(plans)


def as_if_now(party: PartyState, steps: Iterable[Step]) -> list[Step]:
    """The steps, with each plan replaced by what it would do if it fell due now."""
    held = (each for step in steps for each in (step.steps if isinstance(step, Plan) else [step]))
    return [each for step in held for each in for_each_character(party, step)]


def _carry_out(sim: Simulation, plan: Planned) -> None:
    if plan.chance and not _befalls(sim, plan, WHOLE_PARTY, plan.chance):
        return
    if plan.stops:
        sim.emit(Event(Kind.REMINDER, cause=plan.id, audience=Audience.GM))
    befallen: dict[str, bool] = {}
    given: set[str] = set()
    for number, planned in enumerate(plan.read_steps(sim.party.ruleset)):
        for step in for_each_character(sim.party, planned):
            sim.work += 1
            who = getattr(step, "who", None) or ""
            body = sim.party.bodies.get(who)
            if plan.chance_each and body and body.alive and who not in befallen:
                befallen[who] = _befalls(sim, plan, who, plan.chance_each)
            if befallen.get(who, True):
                named = "id" in step.model_fields_set
                cause = step.id if named else plan.id
                # The first keeps its name, so it rolls the dice that it would if entered on time.
                first = not plan.every if named else not plan.done and who not in given
                name = cause if first else derived_id(f"{plan.id}/{plan.done}/{number}")
                given.add(who)
                if _perform(sim, plan, step.model_copy(update={"id": name}), cause) and named:
                    _remember(body, cause, name)


def _remember(body: Body | None, named: str, given: str) -> None:
    """Have a step's id name what it last gave this character."""
    if body and named != given:
        body.aliases[named] = given


def for_each_character(party: PartyState, step: Step) -> Iterator[Step]:
    if getattr(step, "who", None) != EVERYONE:
        yield step
        return
    for body in party.living:
        if body.scores.of_the_party:
            yield step.model_copy(update={"who": body.id})


def _befalls(sim: Simulation, plan: Planned, who: str, chance: int) -> bool:
    roll = sim.dice.roll(PLAN_DIE, who, f"{plan.id}@{sim.now}")
    if roll > chance:
        working = [fact("d100_against", roll=roll, chance=chance)]
        _tell_gm(sim, plan, "" if who == WHOLE_PARTY else who, fact("plan.missed"), working)
    return roll <= chance


def _perform(sim: Simulation, plan: Planned, step: Step, cause: str) -> bool:
    """Perform a step or pass it over. Says whether it happened and was not avoided."""
    told = len(sim.events)
    try:
        sim.perform(step, cause=cause)
    except Impossible as refusal:
        who = getattr(step, "who", None) or ""
        _tell_gm(sim, plan, who, fact("plan.passed_over", why=refusal.fact))
        return False
    return all(event.kind is not Kind.SPARED for event in sim.events[told:])


def _tell_gm(
    sim: Simulation, plan: Planned, who: str, told: Fact, working: list[Fact] | None = None
) -> None:
    event = Event(Kind.PLAN, who, cause=plan.id, fact=told, working=working or [])
    event.audience, event.routine = Audience.GM, bool(plan.every)
    sim.emit(event)


class Plan(Step):
    """Hold steps for later. A step's `who` may be "everyone"."""

    do: Literal["plan"] = "plan"
    after: Interval = Field(alias="in")
    every: IntervalOrNever = None
    times: Annotated[int, whole(1, MOST_TIMES)] | None = None
    chance: Percent | None = None
    chance_each: Percent | None = None
    known: bool = Field(False, description="The players know that it is coming.")
    stops: bool = Field(False, description="It stops the clock, and alerts the GMs.")
    steps: tuple[Step, ...] = Field((), max_length=MOST_STEPS, validate_default=True)

    can_be_planned = False
    ruleset: ClassVar[Ruleset]

    @classmethod
    def for_ruleset(cls, ruleset: Ruleset) -> type[Step]:
        fitted = cast(type[Plan], cls.extended(ruleset))
        fitted.ruleset = ruleset
        return fitted

    @field_validator("every")
    @classmethod
    def _not_too_often(cls, every: int | None, info: ValidationInfo) -> int | None:
        if every and every < SHORTEST_REPEAT and typed_at_the_table(info):
            raise ValueError(f"A plan can repeat every {spell_duration(SHORTEST_REPEAT)} at most.")
        return every

    @field_validator("steps", mode="before")
    @classmethod
    def _read_steps(cls, steps: object, info: ValidationInfo) -> object:
        if not isinstance(steps, list | tuple) or len(steps) > MOST_STEPS:
            return steps
        if not steps and not info.data.get("stops"):
            raise ValueError("Give it a step, or have it stop the clock.")
        return [cls._read_step(fields, info.context) for fields in steps]

    @classmethod
    def _read_step(cls, fields: object, context: object) -> Step:
        known = {do: step for do, step in cls.ruleset.steps.items() if step.can_be_planned}
        do = fields.get("do") if isinstance(fields, dict) else None
        if not isinstance(do, str) or do not in known:
            raise ValueError(f"A plan can hold these steps: {', '.join(known)}.")
        return known[do].model_validate(fields, context=context)

    @field_serializer("steps")
    def _write_steps(self, steps: tuple[Step, ...]) -> list[dict[str, Any]]:
        return [
            step.stored() | ({"id": step.id} if "id" in step.model_fields_set else {})
            for step in steps
        ]

    def apply(self, sim: Simulation) -> None:
        plans = Plans.of(sim.party)
        if sim.now + self.after > END_OF_TIME:
            raise Impossible("plan_too_late", "in")
        if len(plans.plans) >= MOST_PLANS:
            raise Impossible("too_many_plans", most=MOST_PLANS)
        held = [step for plan in plans.plans for step in plan.read_steps(self.ruleset)]
        everyone = max(1, len(sim.party.living))
        whos = [getattr(step, "who", None) for step in (*held, *self.steps)]
        if sum(everyone if who == EVERYONE else 1 for who in whos) > MOST_HELD:
            raise Impossible("too_many_held", most=MOST_HELD)
        planned = Planned(
            id=self.id,
            steps=[
                json.encode(step, order="sorted").decode() for step in self._write_steps(self.steps)
            ],
            due=sim.now + self.after,
            made=sim.now,
            every=self.every,
            times=self.times if self.every else 1,
            chance=self.chance,
            chance_each=self.chance_each,
            known=self.known,
            stops=self.stops,
        )
        plans.plans.append(planned)
        sim.emit(_plan_event(sim.party, planned, fact("plan.made", seconds=self.after)))


class Cancel(Step):
    """Call off a plan."""

    do: Literal["cancel"] = "cancel"
    target: Id

    def apply(self, sim: Simulation) -> None:
        plans = Plans.of(sim.party)
        if not (plan := plans.get(self.target)):
            raise Impossible("plan_over", "target")
        plans.drop(plan)
        sim.emit(_plan_event(sim.party, plan, fact("plan.cancelled")))


def _plan_event(party: PartyState, plan: Planned, told: Fact) -> Event:
    event = Event(Kind.PLAN, what="plan", cause=plan.id, fact=told)
    event.audience = Audience.PARTY if plan.is_public(party) else Audience.GM
    steps = plan.read_steps(party.ruleset)
    event.undiagnosed = is_undiagnosed(step for step in steps if is_in_view(party, step))
    return event


def is_undiagnosed(steps: Iterable[Step]) -> bool:
    return not all(getattr(step, "diagnosed", True) for step in steps)
