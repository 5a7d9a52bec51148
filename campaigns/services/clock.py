"""What a GM can do with a party's clock. `party` is its key, and defaults to the first."""

from collections.abc import Callable
from typing import Any

from campaigns.models import Campaign, Membership, Party
from campaigns.models.keys import new_key
from campaigns.services import running
from campaigns.services.acting import enter
from campaigns.services.deeds import Deed
from campaigns.services.errors import Refusal
from campaigns.services.ledger import Ledger
from campaigns.services.settling import check_not_skipping, open_ledger
from campaigns.sheets.clock import hold_stamp
from campaigns.timekeeping.pace import Pace
from campaigns.timekeeping.week import since_midnight
from rules.durations import DAY
from rules.events import Audience, Event
from rules.scene import Scene
from rules.storage import copy_of
from rules.survival.routine import SetRoutine
from rules.timers import END_OF_TIME

LONGEST_SKIP = 10 * 366 * DAY

# Where a skip is to end. It is asked under the lock, when the present time is certain.
Goal = Callable[[Ledger, Party], int]


def by(seconds: int) -> Goal:
    return lambda ledger, party: ledger.world(party).now + seconds


def until(second: int) -> Goal:
    return lambda ledger, party: second


def one_round(ledger: Ledger, party: Party) -> int:
    return ledger.world(party).now + ledger.campaign.round_length


def dawn(ledger: Ledger, party: Party) -> int:
    return ledger.campaign.dates.next_time_of_day(ledger.world(party).now, ledger.campaign.dawn)


def next_event(ledger: Ledger, party: Party) -> int:
    """Stopping at an event that no player can see would tell them that there was one."""
    trial = Scene(copy_of(ledger.world(party)), ledger.dice.fork())
    players = trial.world.players

    def reaches_a_player(event: Event) -> bool:
        if event.who in players:
            return event.audience is not Audience.GM
        return event.audience is Audience.PARTY and (ledger.campaign.open_party or not event.who)

    def noticed(events: list[Event]) -> bool:
        return any(map(reaches_a_player, events))

    trial.advance(trial.now + LONGEST_SKIP, running.SLICE, enough=noticed)
    if not noticed(trial.events):
        raise Refusal("Nothing that the players would notice lies ahead. Skip by a duration.")
    return trial.now


def skip(actor: Membership, goal: Goal, party: str | None = None, key: str | None = None) -> None:
    """The first slice is done at once, and the worker does the rest."""
    key = key or new_key()
    with open_ledger(actor) as ledger:
        moved = ledger.party(party)
        # It is logged only when it ends, so the log alone would not catch every repeat.
        if moved.skip_key != key and not ledger.campaign.has_logged(key):
            skip_party(ledger, moved, goal(ledger, moved), key)


def skip_party(ledger: Ledger, party: Party, target: int, key: str) -> None:
    check_not_skipping(party)
    now = ledger.world(party).now
    if target <= now:
        raise Refusal("Choose a moment that is still to come.", "span")
    if target > min(now + LONGEST_SKIP, END_OF_TIME):
        raise Refusal("One skip can be 10 years at most, and a campaign 1,000.", "span")
    if party.held:
        running.pause(ledger, party)
    running.begin_skip(ledger, party, target, key)


def carry_on(
    actor: Membership, stamp: str, party: str | None = None, *, only_death_stops: bool = False
) -> None:
    """Release a held clock, and let happen what the GM was shown. `stamp` says what that was."""
    with open_ledger(actor) as ledger:
        held = ledger.party(party)
        if not held.held:
            return
        if stamp != hold_stamp(held):
            raise Refusal("The danger has changed since you looked. Read it again, then choose.")
        ahead = [stop.at for stop in held.stops if not stop.holds_after]
        target = max(ledger.world(held).now, held.skip_to or 0, *ahead)
        held.only_death_stops = held.only_death_stops or only_death_stops
        running.begin_skip(ledger, held, target, new_key())


def run(actor: Membership, party: str | None = None) -> None:
    with open_ledger(actor) as ledger:
        _run(ledger, ledger.party(party))


def pause(actor: Membership, party: str | None = None) -> None:
    """Also stops a skip where it is, and drops the rest of one that is held."""
    with open_ledger(actor, even_if_behind=True) as ledger:
        running.pause(ledger, ledger.party(party))


def pause_all(actor: Membership) -> None:
    with open_ledger(actor, even_if_behind=True) as ledger:
        for party in ledger.live_parties:
            running.pause(ledger, party)


def set_pace(
    actor: Membership,
    pace: Pace | None,
    party: str | None = None,
    *,
    ends_at: int | None = None,
    start: bool = False,
) -> None:
    """A paused clock stays paused, unless told to `start`."""
    with open_ledger(actor) as ledger:
        changed = ledger.party(party)
        if ends_at is not None and ends_at <= ledger.world(changed).now:
            raise Refusal("Choose a moment that is still to come.", "ends")
        changed.set_pace(pace)
        changed.ends_at = ends_at
        changed.running = changed.running and pace is not None
        if changed.anchor_real:
            running.anchor(ledger, changed)
        if start:
            _run(ledger, changed)


def change_settings(actor: Membership, **settings: Any) -> None:
    """The starting time, dawn, the length of a round, and the safety stop."""
    with open_ledger(actor) as ledger:
        began = since_midnight(ledger.campaign.start_time)
        Campaign.objects.filter(pk=ledger.campaign.pk).update(**settings)
        ledger.campaign.refresh_from_db(fields=list(settings))
        later_by = since_midnight(ledger.campaign.start_time) - began
        for party in ledger.live_parties:
            # A routine is set by the time of day, but kept in game seconds.
            if later_by and (routine := ledger.world(party).routine):
                kept = SetRoutine(blocks=routine.blocks, starts=(routine.starts - later_by) % DAY)
                enter(ledger, party, Deed([kept]))
            running.review_hold(ledger, party)


def _run(ledger: Ledger, party: Party) -> None:
    if party.pace is None:
        raise Refusal("Choose how fast the clock runs first, in its settings.")
    if party.anchor_real:
        return
    check_not_skipping(party)
    running.forget_skip(party)
    party.running, party.paused_for = True, ""
    running.anchor(ledger, party)
