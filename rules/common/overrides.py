"""The GM has the last word."""

from typing import Literal

from rules.body import Body
from rules.common.changing import NO_BEARING, ChangesSettings
from rules.events import Audience, Event, Kind
from rules.facts import fact
from rules.quantities.fields import Id, Words
from rules.refusal import Impossible
from rules.ruleset import Ruleset
from rules.simulation import Simulation
from rules.step import CharacterStep, Step


class Remove(CharacterStep):
    """Strike out a condition, all of a sort, a track, a wound, an effect or a lasting injury."""

    do: Literal["remove"] = "remove"
    target: Id

    button_label = "End"

    def affect(self, sim: Simulation, body: Body) -> None:
        # A wound can be in two parts. The later one goes first, to see if the earlier will tell.
        struck = [part.remove(sim, body, self.target) for part in reversed(body.parts)]
        if not any(struck):
            raise Impossible("absent", "target")


class Narrow(CharacterStep):
    """Have a penalty bear only on named feats or, with none named, on all again."""

    do: Literal["narrow"] = "narrow"
    target: Id
    feats: Words = ""

    def affect(self, sim: Simulation, body: Body) -> None:
        if not any(part.narrow(sim, body, self.target, self.feats) for part in body.parts):
            raise Impossible("absent", "target")


class Diagnose(CharacterStep):
    """Let the player know the name and course of what they have, or take that back."""

    do: Literal["diagnose"] = "diagnose"
    target: Id
    diagnosed: bool = True

    on_the_dead = True

    def affect(self, sim: Simulation, body: Body) -> None:
        told = (p.diagnose(sim, body, self.target, diagnosed=self.diagnosed) for p in body.parts)
        if not any(told):
            raise Impossible("absent", "target")


class Revive(Step):
    """Bring someone back from the dead, whole but for scars and permanent penalties."""

    do: Literal["revive"] = "revive"
    who: Id

    def apply(self, sim: Simulation) -> None:
        body = sim.member(self.who)
        if body.alive:
            raise Impossible("not_dead", "who")
        body = sim.party.bodies[self.who] = body.restored()
        sim.emit(Event(Kind.RULING, self.who, fact=fact("revived"), audience=Audience.PARTY))
        sim.retune(body)


class ChangeRules(ChangesSettings):
    """Change the house rules that are named, from this game second on."""

    do: Literal["house_rules"] = "house_rules"

    can_be_planned = False

    @classmethod
    def for_ruleset(cls, ruleset: Ruleset) -> type[Step]:
        return cls.extended(ruleset, ruleset.house_rules)

    def apply(self, sim: Simulation) -> None:
        names = self.model_fields_set - Step.model_fields.keys()
        changes = {name: value for name, value in self if name in names}
        if not (changes or self._foreign):
            raise Impossible("no_house_rule")
        rules = sim.party.rules = sim.party.rules.model_copy(update=changes)
        changed = [fact("house_rule", name=name, value=rules.fact_of(name)) for name in changes]
        told = fact("house_rules", rules=changed) if changed else NO_BEARING
        sim.emit(Event(Kind.RULING, fact=told, audience=Audience.PARTY))
        sim.retune_all()
