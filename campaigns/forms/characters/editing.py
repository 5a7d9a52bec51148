from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.datastructures import MultiValueDict
from pydantic import ValidationError

from campaigns.forms.fields import (
    PageKeyField,
    Pick,
    input_for,
    number,
    offer,
    tick,
    words,
)
from campaigns.forms.merging import merge_edits
from campaigns.models import Campaign
from campaigns.profiles import profile_of
from campaigns.services.characters.editing import MOST_IN_A_BATCH
from campaigns.sheets.characters.scores import help_for, score_labels, shown_scores
from rules.quantities.units import as_kilograms
from rules.settings import Scores
from rules.steps import explain

_NPC, _FOE, _UNASSIGNED = "npc", "foe", "unassigned"


class CharacterForm(forms.Form):
    """The form that adds or edits a character.

    Its scores are those of the campaign's ruleset, checked by the rules' own model.
    """

    key = PageKeyField()
    name = words("Name", required=True)
    count = number("How many", initial=1, min_value=1, max_value=MOST_IN_A_BATCH)
    player = Pick(label="Played by")
    hidden = tick(
        "Hidden from the players", help_text="Nothing that they see shows that it exists."
    )
    gm_notes = forms.CharField(
        label="GM’s notes",
        help_text="Only GMs see these.",
        required=False,
        max_length=5000,
        widget=forms.Textarea({"rows": 3}),
    )

    def __init__(
        self,
        data: Mapping[str, Any] | None,
        campaign: Campaign,
        *,
        as_gm: bool,
        scores: Scores,
        initial: dict[str, Any],
        new: bool = False,
        scores_fixed: bool = False,
    ) -> None:
        self.profile = profile_of(campaign.ruleset)
        self.campaign, self.shown = campaign, shown_scores(campaign, scores)
        super().__init__(data, initial=self.shown | initial, use_required_attribute=False)
        self.members = {member.pk: member for member in campaign.memberships.select_related("user")}
        names = {pk: member.user.username for pk, member in self.members.items()}
        nobody = {_NPC: "Nobody: an NPC", _FOE: "Nobody: a foe"}
        choices = {**nobody, _UNASSIGNED: "A player yet to join", **names}
        offer(self.fields["player"], choices)
        side = _FOE if scores.foe else _NPC if scores.npc else _UNASSIGNED
        self.initial["player"] = initial.get("player") or side
        self.initial["hidden"] = scores.hidden
        if not as_gm:
            del self.fields["player"], self.fields["hidden"], self.fields["gm_notes"]
        if not (as_gm and new):
            del self.fields["count"]
        self.score_names = [] if scores_fixed else list(self.shown)
        labels = score_labels(campaign)
        for name in self.score_names:
            make = input_for(self.shown[name])
            self.fields[name] = make(
                labels[name], required=True, help_text=help_for(campaign, name)
            )
        self.new = new
        if not new:
            merge_edits(self)

    def change_body(self, typed: Mapping[str, Any], former: str, body: str) -> None:
        """Keep what was typed, but for the figures of either body and the former one's name."""
        (title, old), (_, new) = (
            self.profile.bodies.get(each, ("", {})) for each in (former, body)
        )
        replaced = {"key", *old, *new}
        if typed.get("name", "") in ("", title):
            replaced.add("name")
        for name in self.fields.keys() - replaced:
            widget = self.fields[name].widget
            self.initial[name] = widget.value_from_datadict(typed, MultiValueDict(), name)

    @property
    def main_scores(self) -> list[str]:
        return [name for name in self.score_names if name not in self.campaign.rules.scores.minor]

    @property
    def body_scores(self) -> list[str]:
        return [name for name in self.score_names if name in self.campaign.rules.scores.minor]

    def clean(self) -> None:
        if not self.score_names and any(self._was_typed(name) for name in self.shown):
            self.add_error(None, "Scores can no longer be changed. Save again for the rest.")
        entered = {n: self.cleaned_data[n] for n in self.score_names if n in self.cleaned_data}
        if self.new:  # what is left as it was then follows the ruleset, if that is changed
            usual = shown_scores(self.campaign, self.campaign.rules.scores())
            entered = {name: value for name, value in entered.items() if value != usual[name]}
        if self.campaign.imperial and "mass" in entered:
            entered["mass"] = as_kilograms(entered["mass"])
        if "player" in self.cleaned_data:
            entered |= {
                "npc": self.cleaned_data["player"] in (_NPC, _FOE),
                "foe": self.cleaned_data["player"] == _FOE,
                "hidden": self.cleaned_data["hidden"],
            }
            if entered["hidden"] and not entered["npc"]:
                self.add_error("hidden", "Only an NPC can be hidden.")
        try:
            self.scores = self.campaign.rules.scores(**entered)
        except ValidationError as error:
            for name, message in explain(error):
                self.add_error(name, message)

    def _was_typed(self, name: str) -> bool:
        return self.data.get(name) != self.data.get(self.add_initial_prefix(name))

    def details(self) -> dict[str, Any]:
        """What lives beside the log."""
        details = {n: self.cleaned_data[n] for n in self.fields.keys() & {"name", "gm_notes"}}
        if "player" in self.fields:
            details["player"] = self.members.get(self.cleaned_data["player"])
        return details

    def changes_to(self, before: Scores) -> dict[str, Any]:
        typed = {*self.changed_data, "npc", "foe", "hidden"} & self.scores.model_fields_set
        after = {name: getattr(self.scores, name) for name in typed}
        return {name: value for name, value in after.items() if value != getattr(before, name)}
