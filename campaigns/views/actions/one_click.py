"""The GM's one-click buttons. Each answers with nothing, or with why it was refused."""

from django.views.decorators.http import require_POST

from campaigns.models import Membership
from campaigns.profiles import profile_of
from campaigns.services.actions.submitting import submit
from campaigns.services.clock import controls
from campaigns.services.clock.resting import take_rest
from campaigns.services.errors import Refusal
from campaigns.views.access import SignedInRequest, gms_only
from campaigns.views.actions.buttons import key_of, one_click, posted_draft
from rules.quantities.durations import HOUR

_ON_EFFECTS = ("renew", "deepen", "ease", "reveal", "diagnose", "remove")
# A profile adds its ruleset's own.
ONE_CLICK = frozenset({"breathe", "drink", "shelter", "set", *_ON_EFFECTS})
_STEPS = {
    "round": controls.one_round,
    "hour": controls.by(HOUR),
    "dawn": controls.dawn,
    "event": controls.next_event,
}
_OUT_OF_DATE = "That button is out of date. Reload the page."


@require_POST
@gms_only
@one_click
def move(request: SignedInRequest, member: Membership) -> None:
    if request.POST.get("do") not in ONE_CLICK | profile_of(member.campaign.ruleset).one_click:
        raise Refusal(_OUT_OF_DATE)
    submit(member, posted_draft(request, member))


@require_POST
@gms_only
@one_click
def move_clock(request: SignedInRequest, member: Membership) -> None:
    pressed, party = request.POST.get("clock", ""), request.GET.get("party")
    rests = profile_of(member.campaign.ruleset).rests
    if pressed in rests:
        take_rest(member, rests[pressed], key_of(request, pressed), party)
    elif pressed in _STEPS:
        controls.skip(member, _STEPS[pressed], party, key_of(request, pressed))
    elif pressed in ("carry-on", "carry-through"):
        stamp = request.POST.get("stamp", "")
        controls.carry_on(member, stamp, party, only_death_stops=pressed == "carry-through")
    elif pressed == "run":
        controls.run(member, party)
    elif pressed == "pause":
        controls.pause(member, party)
    else:
        raise Refusal(_OUT_OF_DATE)
