from django import forms
from django.core.validators import URLValidator
from django.http import QueryDict

from campaigns.discord.addresses import why_unusable
from campaigns.discord.settings_page.sheets import WebhookSheet
from campaigns.forms.alerts import MutedTopics, digest_field
from campaigns.models import Topic, Webhook

# The rest concern one player or the GMs alone, so a shared channel never hears of them.
_SHARED_TOPICS = [Topic.STOP, Topic.DANGER, Topic.SUPPLIES, Topic.CORRECTION]
_FOR_A_NEW_WEBHOOK = {"keeps_status": True, "digest_hour": 18, "open_to_players": True}


def _check_address(address: str) -> None:
    URLValidator(["http", "https"], message="Paste the whole address, from https:// on.")(address)
    if why := why_unusable(address):
        raise forms.ValidationError(why)


def _address_field(*, required: bool) -> forms.CharField:
    return forms.CharField(
        label="Webhook address",
        help_text="To post in a thread, add ?thread_id= and its number.",
        max_length=Webhook.LONGEST_ADDRESS,
        required=required,
        validators=[_check_address],
        widget=forms.URLInput({"autocomplete": "off", "spellcheck": "false"}),
    )


class WebhookForm(forms.Form):
    address = _address_field(required=False)
    keeps_status = forms.BooleanField(
        label="Keep a status message up to date",
        help_text="One message, edited in place: the date, weather, supplies and each character.",
        required=False,
    )
    digest_hour = digest_field(
        "Post a digest",
        "What has happened, after each skip or scheduled step. The hour is in the GM’s time zone.",
    )
    open_to_players = forms.BooleanField(
        label="Players can use “Post to Discord” too", required=False
    )
    shares_splits = forms.BooleanField(
        label="When the party splits, post every group’s news here",
        help_text="Players can then read what the other groups do, which the site keeps from them. "
        "Without this, a group’s news waits until you give it a channel of its own.",
        required=False,
    )

    def __init__(self, data: QueryDict | None, now: WebhookSheet | None) -> None:
        super().__init__(data, initial=now._asdict() if now else _FOR_A_NEW_WEBHOOK)
        self.fields["topics"] = MutedTopics("Post when", _SHARED_TOPICS, now.muted if now else [])


class PartyWebhookForm(forms.Form):
    address = _address_field(required=True)
