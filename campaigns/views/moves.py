"""The GM's one-click buttons. Each answers with nothing, or with why it was refused."""

from django.views.decorators.http import require_POST

from campaigns.models import Membership
from campaigns.services import clock
from campaigns.services.dispatch import dispatch
from campaigns.services.errors import Refusal
from campaigns.views.access import SignedInRequest, gms_only
from campaigns.views.buttons import key_of, one_click, posted_deed
from rules.durations import HOUR

ONE_CLICK = (
    "clean",
    "dress",
    "extract",
    "diagnose",
    "breathe",
    "drink",
    "shelter",
    "treat",
    "break_off",
    "cure",
    "antidote",
    "set",
)
_STEPS = {
    "round": clock.one_round,
    "hour": clock.by(HOUR),
    "dawn": clock.dawn,
    "event": clock.next_event,
}
_OUT_OF_DATE = "That button is out of date. Reload the page."


@require_POST
@gms_only
@one_click
def move(request: SignedInRequest, seat: Membership) -> None:
    if request.POST.get("do") not in ONE_CLICK:
        raise Refusal(_OUT_OF_DATE)
    dispatch(seat, posted_deed(request, seat))


@require_POST
@gms_only
@one_click
def move_clock(request: SignedInRequest, seat: Membership) -> None:
    pressed, party = request.POST.get("clock", ""), request.GET.get("party")
    if pressed in _STEPS:
        clock.skip(seat, _STEPS[pressed], party, key_of(request, pressed))
    elif pressed in ("carry-on", "carry-through"):
        stamp = request.POST.get("stamp", "")
        clock.carry_on(seat, stamp, party, only_death_stops=pressed == "carry-through")
    elif pressed == "run":
        clock.run(seat, party)
    elif pressed == "pause":
        clock.pause(seat, party)
    else:
        raise Refusal(_OUT_OF_DATE)
