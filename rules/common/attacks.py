"""Steps that one character can aim at another, and what a wounding hit carries."""

from contextlib import suppress
from typing import Any, ClassVar

from pydantic import Field, ValidationInfo, field_serializer, field_validator

from rules.body import Body
from rules.events import Kind
from rules.quantities.fields import Id
from rules.refusal import Impossible
from rules.ruleset import Ruleset
from rules.simulation import Simulation
from rules.step import CharacterStep, Step, StepFields

CARRIABLE = ("poison", "disease", "effect")
ANYONE = "anyone"  # the `who` of a step that is not aimed yet


class AttackStep(CharacterStep):
    """A step that can be saved as an attack, and can say whose it was."""

    by: Id | None = Field(None, description="The attacker, for the journal.")

    # The field that says how hard it hits, if one does.
    force_field: ClassVar[str] = ""
    # The field that takes a result rolled elsewhere.
    rolled_field: ClassVar[str] = "roll"

    def apply(self, sim: Simulation) -> None:
        attacker, told = sim.member(self.by, "by") if self.by else None, len(sim.events)
        super().apply(sim)
        own = [
            each for each in sim.events[told:] if (each.who, each.cause) == (self.who, sim.cause)
        ]
        if attacker and own:
            own[0].attacker, own[0].attacker_hidden = attacker.id, attacker.scores.hidden
        if own and own[0].kind is not Kind.SPARED:
            self.follow_hit(sim, sim.member(self.who))

    def follow_hit(self, sim: Simulation, body: Body) -> None:
        """Do whatever comes of a hit that did harm."""

    def unaimed(self) -> StepFields:
        """Give its fields, less those that belong to one use of it."""
        once = ("who", "by", "roll", "mending")
        return {name: value for name, value in self.stored().items() if name not in once}


class WoundStep(AttackStep):
    """A ruleset's `wound`."""

    carries: Step | None = Field(
        None, description="A poison, disease or effect, with no `who`, given if the blow wounds."
    )

    force_field = rolled_field = "points"
    ruleset: ClassVar[Ruleset]

    @classmethod
    def for_ruleset(cls, ruleset: Ruleset) -> type[Step]:
        cls.ruleset = ruleset  # no two rulesets share a wound
        return cls

    @field_validator("carries", mode="before")
    @classmethod
    def _read_carried(cls, fields: object, info: ValidationInfo) -> Step | None:
        if fields is None:
            return None
        known = [do for do in CARRIABLE if do in cls.ruleset.steps]
        if not isinstance(fields, dict) or fields.get("do") not in known:
            raise ValueError(f"A blow can carry one of these: {', '.join(known)}.")
        step = cls.ruleset.steps[fields["do"]]
        return step.model_validate({**fields, "who": ANYONE}, context=info.context)

    @field_serializer("carries")
    def _write_carried(self, step: Step | None) -> dict[str, Any] | None:
        if step is None:
            return None
        return {name: value for name, value in step.stored().items() if name != "who"}

    def follow_hit(self, sim: Simulation, body: Body) -> None:
        if not (self.carries and body.alive):
            return
        carried = self.carries.model_copy(update={"who": body.id, "id": carried_id(self.id)})
        cause, sim.cause = sim.cause, carried_id(sim.cause)
        with suppress(Impossible):  # the wound stands, even on one who has that disease already
            carried.apply(sim)
        sim.cause = cause


def carried_id(blow: str) -> str:
    """The id of what a blow carries, and the other way round, so that each leads to the other."""
    return blow[::-1]
