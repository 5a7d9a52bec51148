"""Previewing and committing a change to the past, by replay from the checkpoint before it."""

from collections.abc import Callable, Iterator
from contextlib import nullcontext, suppress
from dataclasses import dataclass

from django.db import transaction
from msgspec import json

from campaigns.models import Action, Campaign, Correction, Membership
from campaigns.services.actions import guards
from campaigns.services.actions.drafts import ActionDraft
from campaigns.services.actions.rewording import keep_from_players
from campaigns.services.alerts import raising
from campaigns.services.campaign.size import size_of_actions
from campaigns.services.clock import running
from campaigns.services.clock.settling import check_not_skipping, open_campaign
from campaigns.services.errors import CatchingUp, Refusal, Stale
from campaigns.services.history.changes import Change, ChangeMaker, backdating
from campaigns.services.history.editions import Overtaken, clear_away
from campaigns.services.history.past import before_action
from campaigns.services.history.replaying import (
    LONGEST_REPLAY,
    Dormancy,
    Replay,
    replay_change,
)
from campaigns.services.history.rewriting import Rewrite
from campaigns.services.history.scope import scope_of
from campaigns.services.jobs import effort
from campaigns.services.locked_campaign import LockedCampaign
from campaigns.sheets.stamps import stamp_of
from campaigns.sheets.visibility import Viewer, Visibility
from rules.common.fights import Fight
from rules.events import Event
from rules.facts import load_fact
from rules.party import CampaignState

_TRIES = 3


@dataclass
class Preview:
    change: Change
    before: CampaignState
    replay: Replay
    log_version: int

    @property
    def after(self) -> CampaignState:
        return self.replay.campaign_state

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
        after = {party_state.id: party_state.now for party_state in self.after.live}
        times = {
            party_state.id: (party_state.now, after.get(party_state.id))
            for party_state in self.before.live
        }
        return {party: (was, now) for party, (was, now) in times.items() if was != now}

    @property
    def events(self) -> Iterator[Event]:
        """All that the replay tells, apart from routine."""
        return (json.decode(row.event, type=Event) for row in self.replay.journal if row.event)

    @property
    def needs_a_look(self) -> bool:
        """Whether an undo would kill someone, bear on other actions, or take back the
        time since.
        """
        killed = self.after.dead - self.before.dead
        outlasted = any(was != self.change.action.at for was, _ in self.clocks.values())
        carried = any(now and now > was for was, now in self.clocks.values())
        return bool(killed or outlasted or carried or self.made_impossible or self.revived)

    @property
    def stamp(self) -> str:
        """A hash of what the preview shows.

        A running clock alone does not make a preview stale, unless it changes who dies.
        """
        action, fates = self.change.action, sorted(self.before.dead ^ self.after.dead)
        return stamp_of((self.log_version, action.key, action.at, action.steps, fates))


def preview(member: Membership, plan: ChangeMaker) -> Preview:
    with open_campaign(member) as locked:
        for party in locked.live_parties:
            check_not_skipping(party)
        change = plan(locked)
    campaign = locked.campaign
    scope = scope_of(campaign, change.position, change.parties)
    changed = [part.action for part in change.parts]
    replay = replay_change(campaign, scope, changed, change.ends, LONGEST_REPLAY)
    _check_possible(campaign, change, replay.dormancy_of(change.action))
    _refuse_fatal_settings(campaign, change)
    return Preview(change, locked.campaign_state, replay, campaign.log_version)


def commit(
    member: Membership,
    plan: ChangeMaker,
    stamp: str | None = None,
    along_with: Callable[[], object] = lambda: None,
    guard: Callable[[Preview], object] = lambda seen: None,
) -> Preview:
    """Carry out a correction.

    The replay is made outside the lock, and stored only if nothing has moved meanwhile.
    If something has, a short one is made again under the lock, so a busy table cannot starve it.
    `guard` may refuse it for its outcome. `along_with` is called in the transaction that stores it.
    """
    short = False
    for _ in range(_TRIES):
        with suppress(Overtaken), transaction.atomic() if short else nullcontext():
            seen = preview(member, plan)
            if stamp is not None and stamp != seen.stamp:
                raise Stale("Something has changed since that preview. Check this one.")
            guard(seen)
            rewrite = Rewrite(seen.replay, seen.change.withdrawn, seen.change.restored)
            quick = LONGEST_REPLAY - seen.replay.budget <= 2 * running.SLICE
            short = quick and not rewrite.is_long
            _store_unless_overtaken(member, seen, rewrite, along_with)
            return seen
    raise CatchingUp("The campaign keeps changing under this. Pause the clock and try again.")


def enter_late(
    member: Membership,
    draft: ActionDraft,
    at: int,
    party: str | None,
    confirmed: str | None,
    along_with: Callable[[], object],
) -> None:
    """Backdate an action for someone who has seen no preview. `confirmed` is as for a new one."""

    def guard(seen: Preview) -> None:
        campaign, steps = seen.replay.campaign, draft.held_steps
        guards.ask_before_deaths_since(campaign, seen.before, seen.after, steps, confirmed)

    commit(member, backdating(draft, at, party), along_with=along_with, guard=guard)


def _store_unless_overtaken(
    member: Membership, seen: Preview, rewrite: Rewrite, along_with: Callable[[], object]
) -> None:
    try:
        if rewrite.is_long:
            rewrite.write_ahead()
        with open_campaign(member, settling=False) as locked:
            if locked.campaign.revision != seen.replay.campaign.revision:
                raise Overtaken
            _store(locked, seen, rewrite)
            along_with()
            effort.applied()
    finally:
        if rewrite.is_long:
            clear_away(member.campaign_id)


def _check_possible(campaign: Campaign, change: Change, found: Dormancy) -> None:
    """What is restored comes back for whom it can. What is entered or amended must do for all."""
    restoring = change.kind is Correction.Kind.REDO
    if found.is_whole or (found.exceeds(Dormancy.of(change.action)) and not restoring):
        why = Visibility(Viewer(campaign, is_gm=True)).say(load_fact(found.why))
        raise Refusal(f"That was not possible then. {why}", "when")


def _refuse_fatal_settings(campaign: Campaign, change: Change) -> None:
    for part in change.parts:
        action = part.action
        if not action.undone and any(step["do"] in guards.SETTINGS for step in action.held_steps):
            party_state = before_action(campaign, part.former or action, action.at)
            guards.refuse_fatal_settings(campaign, party_state, action.read_steps(campaign.ruleset))


def _store(locked: LockedCampaign, seen: Preview, rewrite: Rewrite) -> None:
    change = seen.change
    corrections = [_correction(locked, part) for part in change.parts]
    corrections[0].clocks = seen.clocks
    with raising.correcting(locked.campaign, seen.after, corrections[0], hide=change.hide):
        _store_actions(locked.campaign, change)
        Correction.objects.bulk_create(corrections)
        rewrite.store(locked, corrections[0].caption)
        _follow_up(locked, seen)


def _store_actions(campaign: Campaign, change: Change) -> None:
    """A skip can have years of scheduled steps that go with it, so they are stored together."""
    change.action.save()
    campaign.size += size_of_actions([change.action]) - size_of_actions(
        filter(None, [change.former])
    )
    Action.objects.bulk_create(
        [each.action for each in change.copies],
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=["undone", "at", "party", "entered_in"],
    )


def _correction(locked: LockedCampaign, change: Change) -> Correction:
    former = change.former if change.kind is Correction.Kind.AMEND else None
    return Correction(
        action=change.action,
        kind=change.kind,
        reason=change.reason,
        former={"at": former.at, "steps": former.steps} if former else None,
        made_at=locked.now,
        author=locked.author,
        signed=locked.author.username if locked.author else "",
    )


def _follow_up(locked: LockedCampaign, seen: Preview) -> None:
    campaign, change = locked.campaign, seen.change
    if change.hide:
        copies = [each.action for each in change.copies]
        keep_from_players(change.action, *copies, *(each for each, _ in seen.made_impossible))
    campaign.log_version += 1
    for key, (before, now) in seen.clocks.items():
        if now is not None and now < before:  # what is struck goes back with the clock
            campaign.journal.filter(party=key, at__gt=now).update(at=now)
    for party in locked.parties.values():
        was, party_state = seen.before.parties.get(party.key), seen.after.parties.get(party.key)
        if was and party_state and not party_state.merged and was.now == party_state.now:
            running.review_hold(locked, party)
        else:
            running.pause(locked, party)
        if was and party_state and not party_state.merged:
            running.follow_fight(locked, party, Fight.of(was).under_way)
