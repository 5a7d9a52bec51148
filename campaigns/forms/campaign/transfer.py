from django import forms

from campaigns.transfer.layout import MOST_MEGABYTES


class ImportForm(forms.Form):
    file = forms.FileField(
        label="The campaign’s file",
        help_text=f"From Settings, Export, on this or any other site. Up to {MOST_MEGABYTES} MB.",
        widget=forms.FileInput(attrs={"accept": ".json,application/json"}),
    )
