"""Previewing and committing a change to the past, by replay from the checkpoint before it."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass

from django.db import transaction

from campaigns.models import Action, Campaign, Correction, JournalEntry, Membership
from campaigns.services import alerts, running
from campaigns.services.changes import Change, Plan
from campaigns.services.errors import CatchingUp, Refusal, Stale
from campaigns.services.ledger import Ledger
from campaigns.services.past import checkpoint_before
from campaigns.services.replaying import LONGEST_REPLAY, Replay, replay_from, store_replay
from campaigns.services.rewording import keep_from_players
from campaigns.services.settling import check_not_skipping, open_ledger
from campaigns.sheets.stamps import stamp_of
from rules.storage import Saga

_TRIES = 3


@dataclass
class Preview:
    change: Change
    before: Saga
    replay: Replay
    revision: int
    log_version: int

    @property
    def after(self) -> Saga:
        return self.replay.saga

    @property
    def made_impossible(self) -> list[tuple[Action, str]]:
        dormant = self.replay.dormant
        newly = (each for each in self.replay.actions if each.key in dormant and not each.dormant)
        return [(action, dormant[action.key]) for action in newly]

    @property
    def revived(self) -> list[Action]:
        awake = (each for each in self.replay.actions if each.key not in self.replay.dormant)
        others = (each for each in awake if each is not self.change.action)
        return [each for each in others if each.dormant and not each.undone]

    @property
    def needs_a_look(self) -> bool:
        """An undo would kill someone, bear on other actions, or take back the time since."""
        action = self.change.action
        killed = self.after.dead - self.before.dead
        clocks = {key: world.now for key, world in self.after.parties.items()}
        turned = [each for each in self.before.live if each.now != clocks.get(each.id)]
        outlasted = any(world.now != action.at for world in turned)
        return bool(killed or outlasted or self.made_impossible or self.revived)

    @property
    def stamp(self) -> str:
        """A running clock alone does not make a preview stale, unless it changes who dies."""
        action, fates = self.change.action, sorted(self.before.dead ^ self.after.dead)
        return stamp_of((self.log_version, action.key, action.at, action.steps, fates))


def preview(actor: Membership, plan: Plan) -> Preview:
    with open_ledger(actor) as ledger:
        for party in ledger.live_parties:
            check_not_skipping(party)
        change = plan(ledger)
    campaign = ledger.campaign
    parties = {change.action.party, (change.former or change.action).party}
    start = checkpoint_before(campaign, change.position, parties)
    replay = replay_from(campaign, start, change.action, change.ends, LONGEST_REPLAY)
    if why := replay.dormant.get(change.action.key):
        raise Refusal(f"That was not possible then. {why}", "when")
    return Preview(change, ledger.saga, replay, campaign.revision, campaign.log_version)


def commit(
    actor: Membership,
    plan: Plan,
    stamp: str | None = None,
    along_with: Callable[[], object] = lambda: None,
) -> Preview:
    """The replay is made outside the lock, and stored only if nothing has moved meanwhile.

    If something has, a short one is made again under the lock, so a busy table cannot starve it.
    `along_with` is called in the transaction that stores it.
    """
    short = False
    for _ in range(_TRIES):
        with transaction.atomic() if short else nullcontext():
            seen = preview(actor, plan)
            if stamp is not None and stamp != seen.stamp:
                raise Stale("Something has changed since that preview. Check this one.")
            with open_ledger(actor, settling=False) as ledger:
                if ledger.campaign.revision == seen.revision:
                    _store(ledger, seen)
                    along_with()
                    return seen
        short = LONGEST_REPLAY - seen.replay.budget <= 2 * running.SLICE
    raise CatchingUp("The campaign keeps changing under this. Pause the clock and try again.")


def _store(ledger: Ledger, seen: Preview) -> None:
    change = seen.change
    action, former = change.action, change.former
    amended = former and change.kind is Correction.Kind.AMEND
    correction = Correction(
        action=action,
        kind=change.kind,
        reason=change.reason,
        former={"at": former.at, "steps": former.steps} if former and amended else None,
        author=ledger.author,
        signed=ledger.author.username if ledger.author else "",
    )
    with alerts.correcting(ledger.campaign, seen.after, correction, hide=change.hide):
        action.save()
        correction.save()
        _rewrite(ledger, seen, correction)


def _rewrite(ledger: Ledger, seen: Preview, correction: Correction) -> None:
    campaign, change = ledger.campaign, seen.change
    _strike(campaign, change, correction)
    store_replay(ledger, seen.replay)
    if change.hide:
        keep_from_players(change.action, *(each for each, _ in seen.made_impossible))
    campaign.log_version += 1
    for key, end in change.ends.items():
        campaign.journal.filter(party=key, at__gt=end).update(at=end)
    for party in ledger.parties.values():
        was, world = seen.before.parties.get(party.key), seen.after.parties.get(party.key)
        if was and world and not world.merged and was.now == world.now:
            running.review_hold(ledger, party)
        else:
            running.pause(ledger, party)


def _strike(campaign: Campaign, change: Change, correction: Correction) -> None:
    if change.former is None:
        return
    told = campaign.journal.filter(action=change.action.key, entry=change.former.entry)
    if change.kind is Correction.Kind.REDO:
        told.filter(struck__startswith=Correction.Kind.UNDO.label).delete()
        return
    told = told.filter(at=change.former.at)
    told.filter(struck__in=["", JournalEntry.IMPOSSIBLE]).update(struck=correction.caption)
