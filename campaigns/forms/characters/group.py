"""Several characters on one page, a row for each."""

from typing import Any

from django import forms
from pydantic import ValidationError

from campaigns.forms.fields import PageKeyField, Pick, input_for, offer, tick, words
from campaigns.models import Campaign, Membership
from campaigns.services.characters.editing import MOST_IN_A_BATCH
from campaigns.services.characters.moving_in import Newcomer
from campaigns.sheets.characters.scores import score_labels, shown_scores
from rules.steps import explain

ROWS = 8
_NPC = "npc"


class GroupForm(forms.Form):
    key = PageKeyField()
    players_claim = tick(
        "Players can claim a character who has no player",
        help_text="Each takes one when they join. This is also in the settings.",
    )


class NewcomerForm(forms.Form):
    """A score left blank is the ruleset's usual one."""

    name = words("Name", required=True)
    player = Pick(label="Played by", required=False)

    def __init__(
        self, *args: Any, campaign: Campaign, members: dict[str, Membership], **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self.campaign, self.members = campaign, members
        names = {pk: member.user.username for pk, member in members.items()}
        offer(self.fields["player"], {"": "A player yet to join", _NPC: "Nobody: an NPC", **names})
        labels, usual = score_labels(campaign), shown_scores(campaign, campaign.rules.scores())
        for name in campaign.rules.scores.main:
            self.fields[name] = input_for(usual[name])(labels[name], str(usual[name]))

    def clean(self) -> None:
        typed = {name: self.cleaned_data.get(name) for name in self.campaign.rules.scores.main}
        self.scores = {name: value for name, value in typed.items() if value not in (None, "")}
        self.scores["npc"] = self.cleaned_data.get("player") == _NPC
        try:
            self.campaign.rules.scores(**self.scores)
        except ValidationError as error:
            for name, message in explain(error):
                self.add_error(name, message)

    @property
    def newcomer(self) -> Newcomer:
        player = self.members.get(self.cleaned_data["player"])
        return Newcomer(self.cleaned_data["name"], self.scores, player)


class BaseNewcomerFormSet(forms.BaseFormSet[NewcomerForm]):
    def clean(self) -> None:
        if not self.has_changed():
            raise forms.ValidationError("Enter at least one name.")

    @property
    def newcomers(self) -> list[Newcomer]:
        return [form.newcomer for form in self if form.has_changed()]


NewcomerFormSet = forms.formset_factory(
    NewcomerForm,
    formset=BaseNewcomerFormSet,
    extra=ROWS,
    max_num=MOST_IN_A_BATCH,
    absolute_max=MOST_IN_A_BATCH,
    validate_max=True,
)
