"""A GM's answer to a player's request."""

from collections.abc import Collection

from django.db import transaction

from campaigns.models import Membership, PlayerRequest, RequestKind
from campaigns.services.actions.acting import enter
from campaigns.services.actions.drafts import ActionDraft
from campaigns.services.actions.guards import require_confirmation
from campaigns.services.clock.settling import look, open_campaign
from campaigns.services.errors import Refusal
from campaigns.services.history import changes, corrections
from campaigns.services.locking import lock, touch
from campaigns.services.requests.asking import Status, close
from campaigns.services.requests.policy import as_a_players
from campaigns.sheets.visibility import Viewer, Visibility
from rules.steps import read_step


def approve(member: Membership, key: str, *, when_asked: bool, confirmed: str = "") -> None:
    """Approving what has been approved does nothing, whoever got there first."""
    with transaction.atomic():
        member = lock(member)
        request = _request(member, key)
    try:
        if request.status != Status.WAITING:
            raise Refusal(f"That request has been {request.status}.")
        _approve(member, request, when_asked, confirmed)
    except Refusal:
        if _request(member, key).status != Status.APPROVED:
            raise


def approve_blows(member: Membership, keys: Collection[str]) -> list[str]:
    """Approve reported blows, now and in the order in which they came.

    Returns the keys of any that cannot be struck, as on a foe who has fallen. They go on waiting.
    """
    with transaction.atomic():
        waiting = lock(member).campaign.requests.filter(
            kind=RequestKind.BLOW, status=Status.WAITING
        )
        blows = list(waiting.filter(key__in=keys).order_by("pk").values_list("key", flat=True))
    refused = []
    for key in blows:
        try:
            approve(member, key, when_asked=False)
        except Refusal:
            refused.append(key)
    return refused


@transaction.atomic
def decline(member: Membership, key: str, reason: str = "") -> None:
    request = _request(lock(member), key)
    if request.status != Status.DECLINED:
        close(request, Status.DECLINED, reason)
        touch(member.campaign)


def _approve(member: Membership, request: PlayerRequest, when_asked: bool, confirmed: str) -> None:
    visibility = look(Viewer.of(member))
    party_state = visibility.party_state(who=request.step["who"])
    step = as_a_players(read_step(member.campaign.ruleset, request.step), party_state)
    draft = ActionDraft(
        [step],
        request.key,
        request.name,
        request.note,
        lore=request.lore,
        requested=True,
        asker=request.member.user if request.member else None,
    )
    # If the clock has been turned back to before it was asked, now is the nearest there is.
    if when_asked and request.at < visibility.game_time(party_state):
        _backdate(member, visibility, request, draft, confirmed)
        return
    with open_campaign(member) as locked:
        close(request, Status.APPROVED)
        enter(locked, locked.party(who=draft.who), draft, confirmed)


def _backdate(
    member: Membership,
    visibility: Visibility,
    request: PlayerRequest,
    draft: ActionDraft,
    confirmed: str,
) -> None:
    plan = changes.backdating(draft, request.at, reason="as a player asked")
    seen = corrections.preview(member, plan)
    before, after = seen.before.dead, seen.after.dead
    fates = [
        f"{visibility.name(who)} would be {'dead by now' if who in after else 'alive again'}."
        for who in sorted(before ^ after)
    ]
    require_confirmation(fates, draft.steps, confirmed)
    corrections.commit(member, plan, seen.stamp, lambda: close(request, Status.APPROVED))


def _request(member: Membership, key: str) -> PlayerRequest:
    request = member.campaign.requests.filter(key=key).first()
    if request is None:
        raise Refusal("That request is no longer there.")
    return request
