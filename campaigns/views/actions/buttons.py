"""What the board's one-click buttons share, the GM's and the players' alike."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus

from django.http import HttpResponse
from django.shortcuts import render
from django_htmx.http import trigger_client_event

from campaigns.models import Membership
from campaigns.models.keys import derived_key, new_key
from campaigns.services.actions.drafts import ActionDraft
from campaigns.services.errors import Refusal
from campaigns.views.access import SignedInRequest
from campaigns.views.throttling import View

_NOT_FIELDS = ("key", "csrfmiddlewaretoken")


def acted(response: HttpResponse) -> HttpResponse:
    """Have the page look again at once."""
    return trigger_client_event(response, "acted")


def one_click(press: Callable[..., HttpResponse | None]) -> View:
    @wraps(press)
    def view(request: SignedInRequest, member: Membership, **kwargs: str) -> HttpResponse:
        try:
            answer = press(request, member, **kwargs)
        except Refusal as refusal:
            status = HTTPStatus.UNPROCESSABLE_ENTITY
            return acted(render(request, "board/refusal.html", {"refusal": refusal}, status=status))
        return acted(answer or HttpResponse())

    return view


def key_of(request: SignedInRequest, button: str) -> str:
    """The action's key: the same for a resend of this click, and for no other button."""
    return derived_key(request.POST.get("key") or new_key(), button)


def posted_draft(request: SignedInRequest, member: Membership) -> ActionDraft:
    """The step whose fields a button posts. A GM's button can name several characters."""
    fields = {name: value for name, value in request.POST.items() if name not in _NOT_FIELDS}
    named = dict.fromkeys(request.POST.getlist("who") if member.is_gm else ())
    each = [fields | {"who": who} for who in named] or [fields]
    steps = list(map(member.campaign.read_step, each))
    pressed = " ".join(step.model_dump_json() for step in steps)
    return ActionDraft(steps, key_of(request, f"{member.pk} {pressed}"))
