"""A GM's answer to a player's request."""

from django.db import transaction

from campaigns.models import Membership, PlayerRequest
from campaigns.services import changes, corrections
from campaigns.services.acting import enter
from campaigns.services.deeds import Deed
from campaigns.services.errors import Refusal
from campaigns.services.locking import lock, touch
from campaigns.services.request_policy import as_a_players
from campaigns.services.requests import Status, close
from campaigns.services.settling import look, open_ledger
from campaigns.sheets.odds import may_kill
from campaigns.sheets.sight import Sight, Viewer
from campaigns.sheets.stamps import stamp_of
from rules.actions import read_action


class LifeAtStake(Refusal):
    """Approving would make or unmake a death. Approve again with its `stamp` to go ahead."""

    def __init__(self, warning: str) -> None:
        super().__init__(warning)
        self.stamp = stamp_of(warning)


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
    _warn([f"This may kill {name}." for name in may_kill(sight, world, deed.steps)], confirmed)
    with open_ledger(actor) as ledger:
        close(request, Status.APPROVED)
        enter(ledger, ledger.party(who=deed.who), deed)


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
    _warn(fates, confirmed)
    corrections.commit(actor, plan, seen.stamp, lambda: close(request, Status.APPROVED))


def _warn(fates: list[str], confirmed: str) -> None:
    warning = LifeAtStake(" ".join(fates))
    if fates and confirmed != warning.stamp:
        raise warning


def _request(actor: Membership, key: str) -> PlayerRequest:
    request = actor.campaign.requests.filter(key=key).first()
    if request is None:
        raise Refusal("That request is no longer there.")
    return request
