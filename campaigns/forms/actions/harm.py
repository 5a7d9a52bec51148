"""The harms that every ruleset has, and what a ruleset's own forms for harm build on."""

from decimal import Decimal
from typing import ClassVar

from django import forms

from campaigns.forms.actions.base import CharactersForm
from campaigns.forms.fields import Pick, amount, chips, offer, split_unit, tick
from campaigns.forms.time_fields import how_long
from campaigns.models import Action
from rules.quantities.units import METRES_PER_FOOT, as_feet


def combat(effect: str = "") -> forms.BooleanField:
    return tick("In combat", help_text=f"{effect} A running clock pauses for the fight.".strip())


_METRES = ("m", "metre", "metres", "meter", "meters")
_FEET = ("ft", "foot", "feet", "'", "’")


class HeightForm(CharactersForm):
    """A form for a fall, whose height is in the campaign's units unless it names its own."""

    metres = amount("Height in metres", units=_METRES + _FEET)

    def prepare(self) -> None:
        super().prepare()
        if self.campaign.imperial:
            self.fields["metres"].label = "Height in feet"

    def recall(self, former: Action) -> None:
        super().recall(former)
        if self.campaign.imperial and (metres := self.initial.get("metres")):
            self.initial["metres"] = as_feet(Decimal(metres))

    def clean_metres(self) -> Decimal | None:
        height: Decimal | None = self.cleaned_data["metres"]
        _, unit = split_unit(str(self["metres"].data))
        in_feet = unit in _FEET or (self.campaign.imperial and unit not in _METRES)
        return height and (height * METRES_PER_FOOT if in_feet else height)


class ExposeForm(CharactersForm):
    do, title, verb, harmful = "expose", "Cold, heat", "Expose", True
    intro = "It lasts until they are in shelter, or for as long as you say."
    rows: ClassVar[tuple[tuple[str, ...], ...]] = (("who",), ("type",), ("lasts",))

    type = Pick(label="Risk of")
    lasts = how_long("For how long", "until they shelter")

    def prepare(self) -> None:
        super().prepare()
        offer(self.fields["type"], self.profile.exposures)
        self.fields["type"].initial = next(iter(self.profile.exposures))


class SuffocateForm(CharactersForm):
    do, title, verb, harmful = "suffocate", "Air", "Take their air", True
    rows = (("who",), ("cause",))

    cause = chips(
        "Cause", {"": "Smoke or bad air", "drowning": "Drowning", "strangling": "Strangling"}
    )
