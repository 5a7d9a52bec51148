"""A player's deed: applied at once, or left in the GMs' inbox."""

from datetime import timedelta

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from campaigns.models import Membership, PlayerRequest, RequestKind, Role
from campaigns.models.player_request import asked_by
from campaigns.services import alerts
from campaigns.services.acting import enter
from campaigns.services.deeds import Deed
from campaigns.services.errors import Refusal
from campaigns.services.guards import may_kill
from campaigns.services.ledger import Ledger
from campaigns.services.locking import lock, touch
from campaigns.services.notes import write_note
from campaigns.services.request_policy import CheckedRequest, check_request
from campaigns.services.settling import open_ledger
from campaigns.services.subscriptions import ALERTS_KEPT_FOR
from campaigns.sheets.sight import Sight, Viewer
from rules.dice import Dice
from rules.pain.treatment import BreakOff
from rules.remarks import Note
from rules.scene import Scene
from rules.storage import copy_of

MOST_WAITING = 10
MOST_IN_A_DAY = 50
KEPT_FOR = ALERTS_KEPT_FOR  # an alert about a request holds only its key

Status = PlayerRequest.Status


def ask(actor: Membership, deed: Deed, party: str | None = None) -> bool:
    """Whether it now waits for a GM; if not, it has been applied. A repeated key counts once.

    `party` is needed only for a note that names no character.
    """
    if len(deed.steps) != 1:
        raise Refusal("Ask for one thing at a time.", "who")
    if isinstance(deed.steps[0], Note):
        write_note(actor, deed, party)
        return False
    with open_ledger(actor, gm_only=False) as ledger:
        return _answer(ledger, actor, deed)


@transaction.atomic
def withdraw(actor: Membership, key: str) -> None:
    own = lock(actor, gm_only=False).campaign.requests.filter(asked_by(actor.pk))
    if request := own.filter(key=key).exclude(status=Status.WITHDRAWN).first():
        close(request, Status.WITHDRAWN)
        touch(actor.campaign)


def close(request: PlayerRequest, status: Status, reason: str = "") -> None:
    """Close it, under the lock. Of two who close one request, the second is refused."""
    waiting = PlayerRequest.objects.filter(pk=request.pk, status=Status.WAITING)
    if not waiting.update(status=status, reason=reason, closed_at=timezone.now()):
        raise Refusal("That request has been answered or withdrawn already.")
    _ring(request)
    if status != Status.WITHDRAWN:
        alerts.request_answered(request)


def _answer(ledger: Ledger, actor: Membership, deed: Deed) -> bool:
    campaign = ledger.campaign
    if campaign.has_logged(deed.key):
        return False
    if earlier := campaign.requests.filter(key=deed.key).first():
        if earlier.status != Status.WAITING:
            raise Refusal(f"That request has been {earlier.status}. Make a new one.")
        return True
    sight = Sight(Viewer(campaign, seat=actor.pk))
    sight.saga = ledger.saga  # settled just now, and not stored yet
    checked = check_request(sight, deed.steps[0])
    name = deed.name if checked.kind is RequestKind.HARM else ""
    deed = Deed([checked.step], deed.key, name, deed.note, requested=True)
    if _needs_a_gm(sight, deed, checked):
        _queue(ledger, actor, deed, checked)
        return True
    enter(ledger, ledger.party(who=deed.who), deed)
    return False


def _needs_a_gm(sight: Sight, deed: Deed, checked: CheckedRequest) -> bool:
    world = sight.world(who=deed.who)
    try:
        Scene(copy_of(world), Dice("")).perform(deed.keyed_steps()[0])
    except Refusal:
        if checked.involves_others:
            return True  # what keeps another's character from it is not this player's to know
        raise
    if isinstance(checked.step, BreakOff):
        return False  # while it waited, the healer would be kept from whoever needs them more
    approved = checked.kind in sight.campaign.applied_at_once
    return not approved or bool(may_kill(world, deed.steps))


def _queue(ledger: Ledger, actor: Membership, deed: Deed, checked: CheckedRequest) -> None:
    ledger.campaign.requests.filter(closed_at__lt=ledger.now - KEPT_FOR).delete()
    own = ledger.campaign.requests.filter(asked_by(actor.pk))
    waiting = list(own.filter(status=Status.WAITING))
    _check_not_waiting(waiting, deed, checked.kind)
    if len(waiting) >= MOST_WAITING:
        raise Refusal(f"{MOST_WAITING} requests of yours are waiting. Withdraw one first.")
    if own.filter(asked_at__gt=ledger.now - timedelta(days=1)).count() >= MOST_IN_A_DAY:
        raise Refusal(f"You have made {MOST_IN_A_DAY} requests in a day. Try again tomorrow.")
    request = ledger.campaign.requests.create(
        seat=actor,
        signed=actor.user.username,
        key=deed.key,
        at=ledger.world(ledger.party(who=deed.who)).now,
        step=deed.steps[0].stored(),
        name=deed.name,
        note=deed.note,
        kind=checked.kind,
        doer=checked.doer,
        target_what=checked.target_what,
        target_cause=checked.target_cause,
    )
    _ring(request)
    alerts.request_waits(request)


def _check_not_waiting(waiting: list[PlayerRequest], deed: Deed, kind: RequestKind) -> None:
    """Refuse a request that waits already. Blows that are alike differ by their words."""
    alike = [each for each in waiting if each.step == deed.steps[0].stored()]
    if alike and kind is not RequestKind.HARM:
        raise Refusal("You have asked for that already. It is waiting for a GM.")
    if any((each.name, each.note) == (deed.name, deed.note) for each in alike):
        raise Refusal("That report is waiting already. If it happened twice, say so in the remark.")


def _ring(request: PlayerRequest) -> None:
    """Have the asker's and the GMs' pages look again, and no other player's."""
    concerned = Q(user__username=request.signed) | ~Q(role=Role.PLAYER)
    seats = Membership.objects.filter(concerned, campaign=request.campaign_id)
    seats.update(inbox_version=F("inbox_version") + 1)
