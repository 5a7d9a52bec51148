"""Previewing and committing a change to the past, by replay from the checkpoint before it."""

from collections.abc import Callable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass

from django.db import transaction
from msgspec import json

from campaigns.models import Action, Campaign, Correction, JournalEntry, Membership
from campaigns.services import alerts, guards, running
from campaigns.services.changes import Change, Plan
from campaigns.services.errors import CatchingUp, Refusal, Stale
from campaigns.services.ledger import Ledger
from campaigns.services.past import before_action, checkpoint_before
from campaigns.services.replaying import LONGEST_REPLAY, Dormancy, Replay, replay_from, store_replay
from campaigns.services.rewording import keep_from_players
from campaigns.services.settling import check_not_skipping, open_ledger
from campaigns.sheets.stamps import stamp_of
from rules.events import Event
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
    def made_impossible(self) -> list[tuple[Action, Dormancy]]:
        found = ((each, self.replay.dormancy_of(each)) for each in self.replay.actions)
        return [(each, now) for each, now in found if now.exceeds(Dormancy.of(each))]

    @property
    def revived(self) -> list[Action]:
        others = (each for each in self.replay.actions if each is not self.change.action)
        standing = (each for each in others if not each.undone)
        return [a for a in standing if Dormancy.of(a).exceeds(self.replay.dormancy_of(a))]

    @property
    def clocks(self) -> dict[str, tuple[int, int | None]]:
        """The clocks that it would move or end, with the time of each before and after."""
        after = {world.id: world.now for world in self.after.live}
        times = {world.id: (world.now, after.get(world.id)) for world in self.before.live}
        return {party: (was, now) for party, (was, now) in times.items() if was != now}

    @property
    def events(self) -> Iterator[Event]:
        """All that the replay tells, apart from routine."""
        return (json.decode(row.event, type=Event) for row in self.replay.journal if row.event)

    @property
    def needs_a_look(self) -> bool:
        """An undo would kill someone, bear on other actions, or take back the time since."""
        killed = self.after.dead - self.before.dead
        outlasted = any(was != self.change.action.at for was, _ in self.clocks.values())
        carried = any(now and now > was for was, now in self.clocks.values())
        return bool(killed or outlasted or carried or self.made_impossible or self.revived)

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
    start = checkpoint_before(campaign, change.position, change.parties)
    changed = [part.action for part in change.parts]
    replay = replay_from(campaign, start, changed, change.ends, LONGEST_REPLAY)
    _check_possible(change, replay.dormancy_of(change.action))
    _refuse_fatal_settings(campaign, change)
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


def _check_possible(change: Change, found: Dormancy) -> None:
    """What is restored comes back for whom it can. What is entered or amended must do for all."""
    restoring = change.kind is Correction.Kind.REDO
    if found.is_whole or (found.exceeds(Dormancy.of(change.action)) and not restoring):
        raise Refusal(f"That was not possible then. {found.why}", "when")


def _refuse_fatal_settings(campaign: Campaign, change: Change) -> None:
    for part in change.parts:
        action = part.action
        if action.do in guards.SETTINGS and not action.undone:
            world = before_action(campaign, part.former or action, action.at)
            guards.refuse_fatal_settings(campaign, world, action.read_steps(campaign.ruleset))


def _store(ledger: Ledger, seen: Preview) -> None:
    change = seen.change
    corrections = [_correction(ledger, part) for part in change.parts]
    corrections[0].clocks = seen.clocks
    with alerts.correcting(ledger.campaign, seen.after, corrections[0], hide=change.hide):
        for part, correction in zip(change.parts, corrections, strict=True):
            part.action.save()
            correction.save()
            _strike(ledger.campaign, part, correction)
        _rewrite(ledger, seen)


def _correction(ledger: Ledger, change: Change) -> Correction:
    former = change.former if change.kind is Correction.Kind.AMEND else None
    return Correction(
        action=change.action,
        kind=change.kind,
        reason=change.reason,
        former={"at": former.at, "steps": former.steps} if former else None,
        made_at=ledger.now,
        author=ledger.author,
        signed=ledger.author.username if ledger.author else "",
    )


def _rewrite(ledger: Ledger, seen: Preview) -> None:
    campaign, change = ledger.campaign, seen.change
    store_replay(ledger, seen.replay)
    if change.hide:
        copies = [each.action for each in change.copies]
        keep_from_players(change.action, *copies, *(each for each, _ in seen.made_impossible))
    campaign.log_version += 1
    for key, (before, now) in seen.clocks.items():
        if now is not None and now < before:  # what is struck goes back with the clock
            campaign.journal.filter(party=key, at__gt=now).update(at=now)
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
