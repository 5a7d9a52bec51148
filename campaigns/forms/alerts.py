from collections.abc import Collection
from typing import Any

from django import forms
from django.core.validators import URLValidator
from django.http import QueryDict

from campaigns.discord.addresses import why_unusable
from campaigns.models import Topic, Webhook

# The rest concern one player or the GMs alone, so a shared channel never hears of them.
_SHARED_TOPICS = [Topic.STOP, Topic.DANGER, Topic.SUPPLIES, Topic.CORRECTION]


class MutedTopics(forms.MultipleChoiceField):
    """People tick what they want. What they do not is kept, so a topic new to them starts on."""

    widget = forms.CheckboxSelectMultiple

    def __init__(self, label: str, topics: list[Topic], muted: Collection[str]) -> None:
        self.topics = topics
        super().__init__(
            choices=[(topic.value, topic.label) for topic in topics],
            initial=[topic.value for topic in topics if topic not in muted],
            label=label,
            required=False,
        )

    def clean(self, value: Any) -> list[str]:
        wanted = super().clean(value)
        return [topic.value for topic in self.topics if topic not in wanted]


class SubscriptionForm(forms.Form):
    def __init__(self, data: QueryDict | None, in_app: list[str], by_email: list[str]) -> None:
        super().__init__(data)
        self.fields["in_app"] = MutedTopics("In the app", list(Topic), in_app)
        self.fields["by_email"] = MutedTopics("By email", list(Topic), by_email)


class WebhookForm(forms.Form):
    address = forms.CharField(
        label="Webhook address",
        help_text="To post in a thread, add ?thread_id= and its number.",
        max_length=Webhook.LONGEST_ADDRESS,
        required=False,
        validators=[
            URLValidator(["http", "https"], message="Paste the whole address, from https:// on.")
        ],
        widget=forms.URLInput({"autocomplete": "off", "spellcheck": "false"}),
    )

    def __init__(self, data: QueryDict | None, muted: list[str]) -> None:
        super().__init__(data)
        self.fields["topics"] = MutedTopics("Post when", _SHARED_TOPICS, muted)

    def clean_address(self) -> str:
        address: str = self.cleaned_data["address"]
        if address and (why := why_unusable(address)):
            raise forms.ValidationError(why)
        return address
