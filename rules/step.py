"""What every step has in common. Each is defined once, beside the rule that it sets going."""

from hashlib import blake2b
from typing import Any, ClassVar, cast

from pydantic import create_model

from rules.body import Body
from rules.quantities.fields import Id, Input, StepId
from rules.ruleset import Ruleset
from rules.simulation import Simulation

StepFields = dict[str, Any]  # a step as it is entered or stored


class Step(Input):
    """One instruction to the rules. It goes through, or is refused and changes nothing."""

    do: str
    id: StepId = "action"  # names the dice that it rolls and the harm that it does

    can_be_planned: ClassVar[bool] = True
    # For a step that a card offers among its moves.
    button_label: ClassVar[str] = ""  # if its name will not do
    button_opens_form: ClassVar[bool] = False  # even though it could go by its defaults
    # Whoever enters it knows that it may kill, so nobody is asked first.
    openly_fatal: ClassVar[bool] = False

    @classmethod
    def for_ruleset(cls, ruleset: Ruleset) -> type["Step"]:
        """Give this step as a ruleset has it, for one whose fields differ from ruleset
        to ruleset.
        """
        return cls

    @classmethod
    def extended(cls, ruleset: Ruleset, *bases: type[Input], **fields: Any) -> type["Step"]:
        name = ruleset.title.replace(" ", "") + cls.__name__
        model = create_model(name, __base__=(cls, *bases), __doc__=cls.__doc__, **fields)
        return cast(type[Step], model)

    def apply(self, sim: Simulation) -> None:
        raise NotImplementedError

    def stored(self) -> dict[str, Any]:
        """Give the fields that were entered, and no others.

        Only what was entered: to some steps a field left out means "leave it as it is".
        """
        entered = self.model_dump(mode="json", by_alias=True, exclude_unset=True, exclude={"id"})
        return {"do": self.do, **entered}


class CharacterStep(Step):
    """A step that acts on one character."""

    who: Id

    on_the_dead: ClassVar[bool] = False

    def apply(self, sim: Simulation) -> None:
        body = sim.member(self.who) if self.on_the_dead else sim.living(self.who)
        alias = body.aliases.get(getattr(self, "target", ""))
        (self.model_copy(update={"target": alias}) if alias else self).affect(sim, body)
        sim.retune(body)

    def affect(self, sim: Simulation, body: Body) -> None:
        raise NotImplementedError


def derived_id(text: str) -> str:
    """An id that follows from the text, and tells a player nothing of it."""
    return blake2b(text.encode(), digest_size=6).hexdigest()
