from collections.abc import Collection
from typing import Any

from django import forms
from django.http import QueryDict

from campaigns.models import Subscription, Topic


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


def digest_field(label: str, help_text: str) -> forms.TypedChoiceField:
    hours = [(hour, f"Yes, and daily at {hour:02}:00") for hour in range(24)]
    return forms.TypedChoiceField(
        label=label,
        help_text=help_text,
        choices=[("", "No"), *hours],
        coerce=int,
        empty_value=None,
        required=False,
    )


class SubscriptionForm(forms.Form):
    digest_hour = digest_field(
        "Email me a digest",
        "What has happened, after each skip or scheduled step. The hour is in your time zone.",
    )
    mention = forms.RegexField(
        r"^[0-9]{17,20}$",
        label="To be mentioned in Discord when your character is in danger, your user ID",
        help_text="In Discord, turn on Developer Mode, open your profile and choose Copy User ID.",
        error_messages={"invalid": "A user ID is 17 to 20 digits. It is not your username."},
        required=False,
        strip=True,
    )

    def __init__(self, data: QueryDict | None, now: Subscription, *, has_channel: bool) -> None:
        super().__init__(data, initial={"digest_hour": now.digest_hour, "mention": now.mention})
        self.fields["in_app"] = MutedTopics("In the app", list(Topic), now.muted_in_app)
        self.fields["by_email"] = MutedTopics("By email", list(Topic), now.muted_by_email)
        self.order_fields(["in_app", "by_email"])
        if not (has_channel or now.mention):
            del self.fields["mention"]
