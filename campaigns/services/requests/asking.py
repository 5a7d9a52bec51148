"""A player's action: applied at once, or left in the GMs' inbox."""

from datetime import timedelta

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from campaigns.models import Membership, PlayerRequest, RequestKind, Role
from campaigns.models.player_request import asked_by
from campaigns.services.actions.acting import enter
from campaigns.services.actions.drafts import ActionDraft
from campaigns.services.actions.guards import may_kill
from campaigns.services.actions.notes import write_note
from campaigns.services.alerts import raising
from campaigns.services.alerts.subscriptions import ALERTS_KEPT_FOR
from campaigns.services.clock.settling import open_campaign
from campaigns.services.errors import Refusal
from campaigns.services.locked_campaign import LockedCampaign
from campaigns.services.locking import lock, touch
from campaigns.services.requests.policy import CheckedRequest, check_request
from campaigns.sheets.visibility import Viewer, Visibility
from rules.common.remarks import Note
from rules.quantities.dice import Dice
from rules.simulation import Simulation
from rules.storage import copy_of

MOST_WAITING = 10
MOST_IN_A_DAY = 50
KEPT_FOR = ALERTS_KEPT_FOR  # an alert about a request holds only its key

Status = PlayerRequest.Status


def ask(member: Membership, draft: ActionDraft, party: str | None = None) -> bool:
    """Whether it now waits for a GM; if not, it has been applied. A repeated key counts once.

    `party` is needed only for a note that names no character.
    """
    if len(draft.steps) != 1:
        raise Refusal("Ask for one thing at a time.", "who")
    if isinstance(draft.steps[0], Note):
        write_note(member, draft, party)
        return False
    with open_campaign(member, gm_only=False) as locked:
        return _answer(locked, member, draft)


@transaction.atomic
def withdraw(member: Membership, key: str) -> None:
    own = lock(member, gm_only=False).campaign.requests.filter(asked_by(member.pk))
    if request := own.filter(key=key).exclude(status=Status.WITHDRAWN).first():
        close(request, Status.WITHDRAWN)
        touch(member.campaign)


def close(request: PlayerRequest, status: Status, reason: str = "") -> None:
    """Close it, under the lock. Of two who close one request, the second is refused."""
    waiting = PlayerRequest.objects.filter(pk=request.pk, status=Status.WAITING)
    if not waiting.update(status=status, reason=reason, closed_at=timezone.now()):
        raise Refusal("That request has been answered or withdrawn already.")
    _ring(request)
    if status != Status.WITHDRAWN:
        raising.request_answered(request)


def _answer(locked: LockedCampaign, member: Membership, draft: ActionDraft) -> bool:
    campaign = locked.campaign
    if campaign.has_logged(draft.key):
        return False
    if earlier := campaign.requests.filter(key=draft.key).first():
        if earlier.status != Status.WAITING:
            raise Refusal(f"That request has been {earlier.status}. Make a new one.")
        return True
    visibility = Visibility(Viewer(campaign, member=member.pk))
    visibility.campaign_state = locked.campaign_state  # settled just now, and not stored yet
    checked = check_request(visibility, draft.steps[0], draft.name)
    name, lore = draft.name if checked.askable.named else "", None
    if checked.attack:
        name, lore = checked.attack.name, checked.attack.lore
    draft = ActionDraft([checked.step], draft.key, name, draft.note, lore=lore, requested=True)
    if _needs_a_gm(visibility, draft, checked):
        _queue(locked, member, draft, checked)
        return True
    enter(locked, locked.party(who=draft.who), draft)
    return False


def _needs_a_gm(visibility: Visibility, draft: ActionDraft, checked: CheckedRequest) -> bool:
    party_state = visibility.party_state(who=draft.who)
    try:
        Simulation(copy_of(party_state), Dice("")).perform(draft.keyed_steps()[0])
    except Refusal:
        if checked.involves_others:
            return True  # what keeps another's character from it is not this player's to know
        raise
    if checked.askable.never_waits:
        return False
    approved = checked.kind in visibility.campaign.applied_at_once
    if not approved or checked.step.openly_fatal:
        return not approved
    return bool(may_kill(party_state, draft.steps))


def _queue(
    locked: LockedCampaign, member: Membership, draft: ActionDraft, checked: CheckedRequest
) -> None:
    locked.campaign.requests.filter(closed_at__lt=locked.now - KEPT_FOR).delete()
    own = locked.campaign.requests.filter(asked_by(member.pk))
    waiting = list(own.filter(status=Status.WAITING))
    _check_not_waiting(waiting, draft, checked.kind)
    if len(waiting) >= MOST_WAITING:
        raise Refusal(f"{MOST_WAITING} requests of yours are waiting. Withdraw one first.")
    if own.filter(asked_at__gt=locked.now - timedelta(days=1)).count() >= MOST_IN_A_DAY:
        raise Refusal(f"You have made {MOST_IN_A_DAY} requests in a day. Try again tomorrow.")
    request = locked.campaign.requests.create(
        member=member,
        signed=member.user.username,
        key=draft.key,
        at=locked.party_state(locked.party(who=draft.who)).now,
        step=draft.steps[0].stored(),
        name=draft.name,
        note=draft.note,
        lore=draft.lore,
        kind=checked.kind,
        doer=checked.doer,
        target_what=checked.target_what,
        target_cause=checked.target_cause,
    )
    _ring(request)
    raising.request_waits(request)


def _check_not_waiting(waiting: list[PlayerRequest], draft: ActionDraft, kind: RequestKind) -> None:
    """Refuse a request that waits already. Blows that are alike differ by their words."""
    if kind is RequestKind.BLOW:
        return  # a character may well strike twice in a round
    alike = [each for each in waiting if each.step == draft.steps[0].stored()]
    if alike and kind is not RequestKind.HARM:
        raise Refusal("You have asked for that already. It is waiting for a GM.")
    if any((each.name, each.note) == (draft.name, draft.note) for each in alike):
        raise Refusal("That report is waiting already. If it happened twice, say so in the remark.")


def _ring(request: PlayerRequest) -> None:
    """Have the asker's and the GMs' pages look again, and no other player's."""
    concerned = Q(user__username=request.signed) | ~Q(role=Role.PLAYER)
    members = Membership.objects.filter(concerned, campaign=request.campaign_id)
    members.update(inbox_version=F("inbox_version") + 1)
