from datetime import timedelta
from typing import Any

from django import forms

from campaigns.forms.merging import merge_edits
from campaigns.models import Campaign, Role
from rules.rulesets import RULESETS


class NewCampaignForm(forms.ModelForm[Campaign]):
    sentences = {name: ruleset.summary for name, ruleset in RULESETS.items()}

    class Meta:
        model = Campaign
        fields = ["name", "ruleset"]
        widgets = {"ruleset": forms.RadioSelect}
        help_texts = {"ruleset": "You can change it until play begins."}


class GeneralSettingsForm(NewCampaignForm):
    class Meta(NewCampaignForm.Meta):
        fields = [
            "name",
            "ruleset",
            "points_name",
            "endurance_name",
            "open_party",
            "open_figures",
            "players_claim",
            "imperial",
        ]
        labels = {
            "points_name": "Your game's word for Damage Points",
            "endurance_name": "Your game's word for Endurance",
        }
        help_texts = {
            **NewCampaignForm.Meta.help_texts,
            "open_party": "A word, such as “badly hurt”, and visible wounds. Never the numbers.",
            "open_figures": (
                "In summaries, posts and Discord, if players see each other's health. "
                "Many forums ask for it."
            ),
            "players_claim": "A player with no living character can take one. Never an NPC.",
        }

    def __init__(self, *args: Any, ruleset_is_fixed: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if ruleset_is_fixed:
            self.fields["ruleset"].disabled = True
            self.fields["ruleset"].help_text = "Play has begun, so the ruleset is fixed."
        for field, word in (("points_name", "points"), ("endurance_name", "endurance")):
            if word not in self.instance.rules.renamable:
                del self.fields[field]
        merge_edits(self)


class InvitationForm(forms.Form):
    lifetime = forms.TypedChoiceField(
        label="It works for",
        choices={1: "a day", 7: "a week", 30: "30 days"},
        coerce=lambda days: timedelta(days=int(days)),
        initial=7,
        widget=forms.RadioSelect,
    )


class RoleForm(forms.Form):
    role = forms.TypedChoiceField(choices=Role.choices, coerce=Role)
