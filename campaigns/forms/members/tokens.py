from django import forms


class TokenForm(forms.Form):
    # Sent again when the page is reloaded, which is how a repeat is known.
    key = forms.SlugField(required=False, widget=forms.HiddenInput)
    name = forms.CharField(
        label="What it is for", max_length=60, help_text="Such as “Discord bot”. Only you see this."
    )
