from collections.abc import Callable
from typing import Any

from django.http import HttpResponse
from ninja import Router

from campaigns.api import bodies
from campaigns.api.access import ApiRequest, gm_in
from campaigns.api.answers import Advanced, ClockAnswer
from campaigns.api.errors import or_refused
from campaigns.api.repeats import IdempotencyKey, Once
from campaigns.models import Membership
from campaigns.models.keys import new_key
from campaigns.services.clock import controls
from campaigns.sheets.clock.stops import stop_causes
from campaigns.sheets.labels import Labels
from campaigns.sheets.visibility import Viewer, Visibility

router = Router()
_FIRST = bodies.WhichClock()


@router.post("/campaigns/{campaign_id}/clock/advance", response=or_refused(Advanced))
def advance_clock(
    request: ApiRequest, campaign_id: str, body: bodies.Advance, key: IdempotencyKey = None
) -> HttpResponse:
    """Skip ahead.

    The status is “held” if the safety stop cut it short, and “skipping” while the worker does the
    rest of a long skip. For GMs.
    """
    member, skip = gm_in(request, campaign_id), new_key()

    def advance() -> ClockAnswer:
        controls.skip(member, controls.as_typed(body.by), body.party, skip)
        return _reading(Advanced, member, body.party, id=skip)

    return Once(request, member, key).write(advance)


@router.post("/campaigns/{campaign_id}/clock/carry-on", response=or_refused(ClockAnswer))
def carry_on(
    request: ApiRequest, campaign_id: str, body: bodies.CarryOn, key: IdempotencyKey = None
) -> HttpResponse:
    """Release a held clock, and let happen what it was held for. For GMs."""

    def release(member: Membership, party: str | None) -> None:
        controls.carry_on(member, body.stamp, party, only_death_stops=body.only_death_stops)

    return _operate(request, campaign_id, release, body.party, key)


@router.post("/campaigns/{campaign_id}/clock/run", response=or_refused(ClockAnswer))
def run_clock(
    request: ApiRequest,
    campaign_id: str,
    body: bodies.WhichClock = _FIRST,
    key: IdempotencyKey = None,
) -> HttpResponse:
    """Start it, at the pace chosen in its settings. For GMs."""
    return _operate(request, campaign_id, controls.run, body.party, key)


@router.post("/campaigns/{campaign_id}/clock/pause", response=or_refused(ClockAnswer))
def pause_clock(
    request: ApiRequest,
    campaign_id: str,
    body: bodies.WhichClock = _FIRST,
    key: IdempotencyKey = None,
) -> HttpResponse:
    """Pause a clock.

    This also stops a skip where it is, and drops the rest of one that is held. For GMs.
    """
    return _operate(request, campaign_id, controls.pause, body.party, key)


def _operate(
    request: ApiRequest,
    campaign_id: str,
    service: Callable[[Membership, str | None], None],
    party: str | None,
    key: str | None,
) -> HttpResponse:
    member = gm_in(request, campaign_id)

    def operate() -> ClockAnswer:
        service(member, party)
        return _reading(ClockAnswer, member, party)

    return Once(request, member, key).write(operate)


def _reading(
    answer: type[ClockAnswer], member: Membership, party: str | None, **more: Any
) -> ClockAnswer:
    visibility = Visibility(Viewer.of(member))
    party_state = visibility.party_state(party)
    labels = Labels(visibility, stop_causes(visibility, party_state))
    return answer.of(visibility, party_state, labels, **more)
