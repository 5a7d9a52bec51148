from collections.abc import Mapping
from typing import Any

from django import forms

from campaigns.forms.fields import PageKeyField, Pick, offer
from campaigns.services.actions.drafts import ActionDraft
from campaigns.sheets.visibility import Visibility
from rules.common.remarks import Note
from rules.party import PartyState


class WordsForm(forms.Form):
    note = forms.CharField(
        max_length=2000,
        widget=forms.Textarea({"rows": 6}),
        help_text="Markdown: **bold**, *italics*, lists and [links](https://example.com).",
    )
    link = forms.URLField(
        label="Link to the forum post", max_length=500, required=False, assume_scheme="https"
    )


class NoteForm(WordsForm):
    key = PageKeyField()
    readers = Pick(label="Who reads it")

    def __init__(
        self, data: Mapping[str, Any] | None, visibility: Visibility, party_state: PartyState
    ) -> None:
        super().__init__(data)
        private = {
            f"owner:{body.id}": f"{visibility.name(body.id)}’s player and the GMs"
            for body in visibility.bodies(party_state)
            if visibility.knows_fully(body.id)
            and (visibility.cast[body.id].player or not body.scores.npc)
        }
        secret = {"gm": "The GMs only"} if visibility.is_gm else {}
        choices = {"party": "The whole party", **private, **secret}
        offer(self.fields["readers"], choices)

    @property
    def draft(self) -> ActionDraft:
        entered = self.cleaned_data
        audience, _, who = entered["readers"].partition(":")
        step = Note(audience=audience, who=who or None)
        return ActionDraft([step], entered["key"], note=entered["note"], link=entered["link"])
