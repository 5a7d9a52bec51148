from collections.abc import Iterator

from campaigns.forms.actions.base import CharactersForm
from campaigns.forms.fields import (
    chips,
    tick,
)
from campaigns.models import Action
from rules.common.supplies import Supplies
from rules.step import StepFields


class ReliefForm(CharactersForm):
    do, title = "drink", "Water, air, shelter"
    also = ("breathe", "shelter")
    rows = (("who",), ("relief",), ("from_stock",))

    relief = chips("They get", {"drink": "A long drink", "breathe": "Air", "shelter": "Shelter"})
    from_stock = tick("The drink comes from the party’s water", initial=True)

    def prepare(self) -> None:
        super().prepare()
        if "water" not in Supplies.of(self.party_state).stocks:
            del self.fields["from_stock"]

    def recall(self, former: Action) -> None:
        super().recall(former)
        self.initial["relief"] = former.do

    def steps_for_each(self) -> Iterator[StepFields]:
        relief = self.cleaned_data["relief"]
        yield {"do": relief, **(self.step_fields() if relief == self.do else {})}
