"""A GM's answer to a player's request."""

from django.db import transaction

from campaigns.models import Membership, PlayerRequest
from campaigns.services import changes, corrections
from campaigns.services.acting import enter
from campaigns.services.deeds import Deed
from campaigns.services.errors import Refusal
from campaigns.services.guards import require_confirmation
from campaigns.services.locking import lock, touch
from campaigns.services.request_policy import as_a_players
from campaigns.services.requests import Status, close
from campaigns.services.settling import look, open_ledger
from campaigns.sheets.sight import Sight, Viewer
from rules.actions import read_action


def approve(actor: Membership, key: str, *, when_asked: bool, confirmed: str = "") -> None:
    """Approving what has been approved does nothing, whoever got there first."""
    with transaction.atomic():
        actor = lock(actor)
        request = _request(actor, key)
    try:
        if request.status != Status.WAITING:
            raise Refusal(f"That request has been {request.status}.")
        _approve(actor, request, when_asked, confirmed)
    except Refusal:
        if _request(actor, key).status != Status.APPROVED:
            raise


@transaction.atomic
def decline(actor: Membership, key: str, reason: str = "") -> None:
    request = _request(lock(actor), key)
    if request.status != Status.DECLINED:
        close(request, Status.DECLINED, reason)
        touch(actor.campaign)


def _approve(actor: Membership, request: PlayerRequest, when_asked: bool, confirmed: str) -> None:
    sight = look(Viewer.of(actor))
    world = sight.world(who=request.step["who"])
    step = as_a_players(read_action(actor.campaign.ruleset, request.step), world)
    deed = Deed([step], request.key, request.name, request.note, requested=True)
    # If the clock has been turned back to before it was asked, now is the nearest there is.
    if when_asked and request.at < sight.game_time(world):
        _backdate(actor, sight, request, deed, confirmed)
        return
    with open_ledger(actor) as ledger:
        close(request, Status.APPROVED)
        enter(ledger, ledger.party(who=deed.who), deed, confirmed)


def _backdate(
    actor: Membership, sight: Sight, request: PlayerRequest, deed: Deed, confirmed: str
) -> None:
    plan = changes.backdating(deed, request.at, reason="as a player asked")
    seen = corrections.preview(actor, plan)
    before, after = seen.before.dead, seen.after.dead
    fates = [
        f"{sight.name(who)} would be {'dead by now' if who in after else 'alive again'}."
        for who in sorted(before ^ after)
    ]
    require_confirmation(fates, deed.steps, confirmed)
    corrections.commit(actor, plan, seen.stamp, lambda: close(request, Status.APPROVED))


def _request(actor: Membership, key: str) -> PlayerRequest:
    request = actor.campaign.requests.filter(key=key).first()
    if request is None:
        raise Refusal("That request is no longer there.")
    return request
