"""What a GM can do with a party's clock. `party` is its key, and defaults to the first."""

from collections.abc import Callable
from typing import Any

from msgspec import to_builtins

from campaigns.models import Campaign, Membership, Party
from campaigns.models.keys import new_key
from campaigns.services.actions.acting import enter
from campaigns.services.actions.drafts import ActionDraft
from campaigns.services.campaign.size import check_room
from campaigns.services.clock import running
from campaigns.services.clock.settling import check_not_skipping, open_campaign
from campaigns.services.errors import Refusal
from campaigns.services.locked_campaign import LockedCampaign
from campaigns.sheets.clock.status import hold_stamp
from campaigns.timekeeping.pace import Pace
from campaigns.timekeeping.week import since_midnight
from rules.common.plans import Plans
from rules.common.routine import Routine
from rules.events import Audience, Event
from rules.quantities.durations import DAY
from rules.simulation import Simulation
from rules.steps import read_step
from rules.storage import copy_of
from rules.timers import END_OF_TIME

LONGEST_SKIP = 10 * 366 * DAY

# Where a skip is to end. It is asked under the lock, when the present time is certain.
Goal = Callable[[LockedCampaign, Party], int]


def by(seconds: int) -> Goal:
    return lambda locked, party: locked.party_state(party).now + seconds


def until(second: int) -> Goal:
    return lambda locked, party: second


def as_typed(text: str) -> Goal:
    """Read where a skip is to end.

    By a duration, or to a moment. Text that could be either is a duration.
    """

    def goal(locked: LockedCampaign, party: Party) -> int:
        try:
            return locked.campaign.dates.after(text, locked.party_state(party).now)
        except ValueError as error:
            raise Refusal(str(error), "span") from None

    return goal


def one_round(locked: LockedCampaign, party: Party) -> int:
    return locked.party_state(party).now + locked.campaign.round_length


def dawn(locked: LockedCampaign, party: Party) -> int:
    return locked.campaign.dates.next_time_of_day(
        locked.party_state(party).now, locked.campaign.dawn
    )


def plan_due(key: str) -> Goal:
    def goal(locked: LockedCampaign, party: Party) -> int:
        if plan := Plans.of(locked.party_state(party)).get(key):
            return plan.due
        raise Refusal("That plan is over, or has been called off.")

    return goal


def next_event(locked: LockedCampaign, party: Party) -> int:
    """Find the next plan, or the next event that a player would notice.

    Stopping at any other event would tell the players that there was one.
    """
    trial = Simulation(copy_of(locked.party_state(party)), locked.dice.fork())
    players = trial.party.players
    planned = Plans.of(trial.party).due(trial.party)

    def reaches_a_player(event: Event) -> bool:
        if event.untold:
            return False
        if event.who in players:
            return event.audience is not Audience.GM
        return event.audience is Audience.PARTY and (locked.campaign.open_party or not event.who)

    def noticed(events: list[Event]) -> bool:
        return trial.now == planned or any(map(reaches_a_player, events))

    trial.advance(trial.now + LONGEST_SKIP, running.SLICE, enough=noticed)
    if not noticed(trial.events):
        raise Refusal("Nothing that the players would notice lies ahead. Skip by a duration.")
    return trial.now


def skip(member: Membership, goal: Goal, party: str | None = None, key: str | None = None) -> None:
    """Move a clock on. The first slice is done at once, and the worker does the rest."""
    key = key or new_key()
    with open_campaign(member) as locked:
        moved = locked.party(party)
        # It is logged only when it ends, so the log alone would not catch every repeat.
        if moved.skip_key != key and not locked.campaign.has_logged(key):
            skip_party(locked, moved, goal(locked, moved), key)


def check_reach(now: int, target: int) -> None:
    """Refuse an end that no skip can have. The form asks too, so that its preview agrees."""
    if target <= now:
        raise Refusal("Choose a moment that is still to come.", "span")
    if target > min(now + LONGEST_SKIP, END_OF_TIME):
        raise Refusal("One skip can be 3,660 days at most, and a campaign 1,000 years.", "span")


def skip_party(locked: LockedCampaign, party: Party, target: int, key: str) -> None:
    check_not_skipping(party)
    check_reach(locked.party_state(party).now, target)
    if party.held:
        running.pause(locked, party)
    running.begin_skip(locked, party, target, key)


def carry_on(
    member: Membership, stamp: str, party: str | None = None, *, only_death_stops: bool = False
) -> None:
    """Release a held clock, and let happen what the GM was shown. `stamp` says what that was."""
    with open_campaign(member) as locked:
        held = locked.party(party)
        if not held.held:
            return
        if stamp != hold_stamp(held):
            raise Refusal("The danger has changed since you looked. Read it again, then choose.")
        ahead = [stop.at for stop in held.stops if not stop.holds_after]
        target = max(locked.party_state(held).now, held.skip_to or 0, *ahead)
        held.only_death_stops = held.only_death_stops or only_death_stops
        running.begin_skip(locked, held, target, new_key())


def run(member: Membership, party: str | None = None) -> None:
    with open_campaign(member) as locked:
        _run(locked, locked.party(party))


def pause(member: Membership, party: str | None = None) -> None:
    """Pause a clock. That stops a skip where it is, and drops the rest of one that is held."""
    with open_campaign(member, even_if_behind=True) as locked:
        running.pause(locked, locked.party(party))


def pause_all(member: Membership) -> None:
    with open_campaign(member, even_if_behind=True) as locked:
        for party in locked.live_parties:
            running.pause(locked, party)


def set_pace(
    member: Membership, pace: Pace | None, party: str | None = None, *, start: bool = False
) -> None:
    """A paused clock stays paused, unless told to `start`."""
    with open_campaign(member) as locked:
        changed = locked.party(party)
        changed.set_pace(pace)
        changed.running = changed.running and pace is not None
        if changed.anchor_real:
            running.anchor(locked, changed)
        if start:
            _run(locked, changed)


def change_settings(member: Membership, **settings: Any) -> None:
    """The starting time, dawn, the length of a round, and the safety stop."""
    with open_campaign(member) as locked:
        began = since_midnight(locked.campaign.start_time)
        Campaign.objects.filter(pk=locked.campaign.pk).update(**settings)
        locked.campaign.refresh_from_db(fields=list(settings))
        later_by = since_midnight(locked.campaign.start_time) - began
        for party in locked.live_parties:
            # A routine is set by the time of day, but kept in game seconds.
            if later_by and (routine := Routine.of(locked.party_state(party))).blocks:
                blocks, starts = to_builtins(routine.blocks), (routine.starts - later_by) % DAY
                kept = {"do": "routine", "blocks": blocks, "starts": starts}
                enter(locked, party, ActionDraft([read_step(locked.campaign.ruleset, kept)]))
            running.review_hold(locked, party)


def _run(locked: LockedCampaign, party: Party) -> None:
    if party.pace is None:
        raise Refusal("Choose how fast the clock runs first, in its settings.")
    if party.anchor_real:
        return
    check_not_skipping(party)
    check_room(locked.campaign)
    running.forget_skip(party)
    party.running, party.paused_for = True, ""
    running.anchor(locked, party)
