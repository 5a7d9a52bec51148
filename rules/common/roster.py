"""Who is in the party, and with what scores."""

from typing import Any, Literal, Self

from pydantic import model_validator

from rules.body import Body, Layer
from rules.common.changing import NO_BEARING, ChangesSettings
from rules.common.members import lay
from rules.events import Audience, Event, Kind
from rules.facts import Fact, fact
from rules.quantities.durations import IntervalOrNever
from rules.quantities.fields import Id
from rules.refusal import Impossible
from rules.ruleset import Ruleset
from rules.settings import Scores
from rules.simulation import Simulation
from rules.step import CharacterStep, Step

MOST_CHARACTERS = 200

_SIDES = frozenset({"npc", "foe", "hidden"})


class Arrive(Step):
    do: Literal["arrive"] = "arrive"
    who: Id
    scores: Scores

    @classmethod
    def for_ruleset(cls, ruleset: Ruleset) -> type[Step]:
        return cls.extended(ruleset, scores=(ruleset.scores, ruleset.scores()))

    def apply(self, sim: Simulation) -> None:
        if any(
            self.who in each.bodies or self.who in each.retired for each in sim.parties.values()
        ):
            raise Impossible("arrived_already", "who")
        scores = self.scores.model_copy(update={"npc": True}) if self.scores.foe else self.scores
        _check_side(scores)
        _admit(sim, sim.party.ruleset.new_body(self.who, scores), fact("arrives"))


class Retire(Step):
    """Take a character out of play.

    Out of play they get over all that can pass, so that no clock need run for them.
    """

    do: Literal["retire"] = "retire"
    who: Id

    def apply(self, sim: Simulation) -> None:
        party, body = sim.party, sim.member(self.who)
        for part in party.parts:
            part.release(sim, self.who)
        sim.emit(Event(Kind.ROSTER, self.who, fact=fact("retires"), audience=Audience.PARTY))
        del party.bodies[self.who]
        party.retired[self.who] = body.restored() if body.alive else body
        sim.retune()


class Return(Step):
    do: Literal["return"] = "return"
    who: Id

    def apply(self, sim: Simulation) -> None:
        if self.who not in sim.party.retired:
            raise Impossible("not_retired", "who")
        _admit(sim, sim.party.retired[self.who], fact("returns"))
        del sim.party.retired[self.who]


class Set(CharacterStep, ChangesSettings):
    """Change the scores and circumstances that are named, for good or for as long as it `lasts`."""

    do: Literal["set"] = "set"
    lasts: IntervalOrNever = None

    @classmethod
    def for_ruleset(cls, ruleset: Ruleset) -> type[Step]:
        return cls.extended(ruleset, ruleset.scores)

    @model_validator(mode="after")
    def _changes_sides_for_good(self) -> Self:
        if self.lasts and self.model_fields_set & _SIDES:
            raise ValueError("Being an NPC, a foe or hidden cannot be set for a time.")
        return self

    @property
    def changes(self) -> dict[str, Any]:
        names = self.model_fields_set - Set.model_fields.keys()
        return {name: value for name, value in self if name in names}

    def apply(self, sim: Simulation) -> None:
        only_hides = self.changes.keys() == {"hidden"} and not self._foreign
        body = sim.member(self.who) if only_hides else sim.living(self.who)
        self.affect(sim, body)
        sim.retune(body)

    def affect(self, sim: Simulation, body: Body) -> None:
        changes = self.changes
        implied = {"npc": True} if changes.get("foe") else {}
        scores = body.scores.model_copy(update=implied | changes)
        _check_side(scores)
        if self.lasts:
            lay(body, Layer(sim.now + self.lasts, sim.cause, list(changes), scores))
        else:
            body.set_scores(implied | changes)
        if "hidden" in changes:
            told = fact("hidden" if changes.pop("hidden") else "shown")
            sim.emit(Event(Kind.ROSTER, body.id, fact=told, audience=Audience.GM))
        if changes:
            told = fact("set", scores=list(map(scores.fact_of, changes)), lasts=self.lasts or 0)
            sim.emit(Event(Kind.CIRCUMSTANCE, body.id, fact=told))
        elif self._foreign:
            sim.emit(Event(Kind.CIRCUMSTANCE, body.id, fact=NO_BEARING))


def _check_side(scores: Scores) -> None:
    if scores.hidden and not scores.npc:
        raise Impossible("hidden_player", "hidden")
    if scores.foe and not scores.npc:
        raise Impossible("foe_player", "foe")


def _admit(sim: Simulation, body: Body, told: Fact) -> None:
    if len(sim.party.bodies) >= MOST_CHARACTERS:
        raise Impossible("party_full", most=MOST_CHARACTERS)
    sim.party.bodies[body.id] = body
    sim.emit(Event(Kind.ROSTER, body.id, fact=told, audience=Audience.PARTY))
    sim.retune(body)
