"""How one party's clock moves, stands and is held. Everything here works on a locked campaign."""

from campaigns.models import Party
from campaigns.services.actions.drafts import ActionDraft
from campaigns.services.campaign import size
from campaigns.services.clock.due import idle_at
from campaigns.services.history.long_skips import SkipSpan, leave_out_routine
from campaigns.services.locked_campaign import LockedCampaign
from campaigns.timekeeping.pace import Scheduled
from rules.common.fights import Fight
from rules.common.remarks import Skip
from rules.parts import State
from rules.quantities.durations import MINUTE
from rules.simulation import Simulation
from rules.stops import Peril, advance_safely, stops_the_clock
from rules.storage import copy_of
from rules.timers import END_OF_TIME

# About a tenth of a second. SQLite has one writer, so no transaction may take much longer.
SLICE = 4000


def run_slice(locked: LockedCampaign, party: Party) -> bool:
    """Carry the clock toward where it should be, and say whether it has no further to go."""
    if size.is_full(locked.campaign) and (party.skipping or party.anchor_real):
        pause(locked, party, Party.Pause.FULL)
        return True
    if party.skipping:
        return _skip_slice(locked, party)
    idle = idle_at(locked.campaign)
    target = party.game_time_at(min(locked.now, idle))
    if target is None:
        return True
    target = min(target, END_OF_TIME)
    advance = _take_steps if isinstance(party.pace, Scheduled) else _advance
    if advance(locked, party, target):
        if party.held:
            _hold_running_clock(locked, party)
        else:
            pause(locked, party)
    elif locked.party_state(party).now < target:
        return False
    elif target == END_OF_TIME:
        pause(locked, party, Party.Pause.END)
    elif idle <= locked.now:
        pause(locked, party, Party.Pause.IDLE)
    return True


def begin_skip(locked: LockedCampaign, party: Party, until: int, key: str) -> None:
    size.check_room(locked.campaign)
    if party.paused_for == Party.Pause.FULL:
        party.paused_for = ""
    party.skip_from, party.skip_to = locked.party_state(party).now, until
    party.skip_key, party.skip_by = key, locked.author
    party.anchor_real, party.held = None, False
    _skip_slice(locked, party)


def pause(locked: LockedCampaign, party: Party, reason: str = "") -> None:
    if reason or party.running or party.paused_for != Party.Pause.FIGHT:
        party.paused_for = reason  # one that waits for a fight goes on waiting for it
    party.running = False
    if reason:
        locked.new_pauses[party.key] = reason
    if party.skipping:
        _log_skip(locked, party)
    forget_skip(party)
    party.anchor_real = None


def follow_fight(locked: LockedCampaign, party: Party, was_fighting: bool) -> None:
    """Pause a running clock if a fight has just begun, and let it run on if that has just ended."""
    fighting = Fight.of(locked.party_state(party)).under_way
    if fighting == was_fighting:
        return
    if fighting and party.running and party.held:
        party.running, party.paused_for = False, Party.Pause.FIGHT  # the hold stands
    elif fighting and party.running:
        pause(locked, party, Party.Pause.FIGHT)
    elif not fighting:
        run_on_after_fight(locked, party)


def run_on_after_fight(locked: LockedCampaign, party: Party) -> None:
    """Let a clock that waited for a fight run again.

    It waits on while a player character is down and seconds count, as with death saves: they
    would be rolled before the GM had read the page.
    """
    party_state = locked.party_state(party)
    fallen = (body for body in party_state.living if body.state is State.DOWN)
    dying = any(body.due <= party_state.now + MINUTE for body in fallen if not body.scores.npc)
    if party.paused_for == Party.Pause.FIGHT and not (dying or Fight.of(party_state).under_way):
        party.running, party.paused_for = party.pace is not None, ""
        if not party.held:
            anchor(locked, party)


def anchor(locked: LockedCampaign, party: Party) -> None:
    """Reckon a running clock from this moment and the time it shows."""
    now = locked.party_state(party).now
    party.anchor_real, party.anchor_game = locked.now if party.running else None, now


def forget_skip(party: Party) -> None:
    party.skip_to, party.only_death_stops, party.held, party.stops = None, False, False, []


def review_hold(locked: LockedCampaign, party: Party) -> None:
    """Keep only the dangers that still stand after a change. The clock waits either way."""
    if not party.held:
        party.stops = []  # what the GM let happen was judged on other facts
        return
    party_state = locked.party_state(party)
    befallen = [stop for stop in party.stops if stop.still_stands(party_state)]
    trial = Simulation(copy_of(party_state), locked.dice.fork())
    ahead = advance_safely(trial, party_state.now + 1, SLICE, _perils(locked, party))
    party.stops = befallen + [stop for stop in ahead if not stop.holds_after]


def _skip_slice(locked: LockedCampaign, party: Party) -> bool:
    assert party.skip_to is not None
    span, told = SkipSpan(party.key, party.skip_from, party.skip_to), len(locked.events)
    stopped = _advance(locked, party, party.skip_to)
    leave_out_routine(locked.events[told:], [span])
    if not stopped and locked.party_state(party).now < party.skip_to:
        return False
    _log_skip(locked, party)
    if not party.held:
        forget_skip(party)
        anchor(locked, party)
    return True


def _advance(locked: LockedCampaign, party: Party, until: int) -> bool:
    """Advance by one slice, and say whether the safety stop held it or a plan stopped it."""
    sim, told = locked.sim(party), len(locked.events)
    stops = advance_safely(sim, until, SLICE, _perils(locked, party), waived=party.stops)
    locked.campaign.work_since_checkpoint += sim.work
    if stops:
        party.held, party.stops = True, stops
        locked.new_stops += stops
    if as_planned := stops_the_clock(locked.events[told:]):
        party.running, party.paused_for = False, ""
        party.skip_to = party.skip_to and sim.now  # the rest of a skip is dropped
    return party.held or as_planned


def _take_steps(locked: LockedCampaign, party: Party, until: int) -> bool:
    """Advance as `_advance` does, but a scheduled step at a time, logging each as a skip."""
    assert isinstance(party.pace, Scheduled)
    step, campaign = party.pace.step, locked.campaign
    most_work = campaign.work_since_checkpoint + SLICE
    while (
        now := locked.party_state(party).now
    ) < until and campaign.work_since_checkpoint < most_work:
        since = now - (now - party.anchor_game) % step  # an earlier slice may have begun it
        end = min(since + step, until)
        stopped, reached = _advance(locked, party, end), locked.party_state(party).now
        if reached == end or (stopped and reached > since):
            locked.record(party, ActionDraft([Skip(since=since)]), scheduled=True)
        if stopped or reached < end:
            return stopped
    return False


def _hold_running_clock(locked: LockedCampaign, party: Party) -> None:
    """Keep the rest of the scheduled step that was cut short, for when the GM carries on."""
    moment = party.real_time_of(party.stops[0].at, horizon=locked.now)
    party.skip_to, party.skip_key = party.game_time_at(moment or locked.now), ""
    party.anchor_real = None


def _log_skip(locked: LockedCampaign, party: Party) -> None:
    if party.skip_key and locked.party_state(party).now > party.skip_from:
        locked.record(
            party, ActionDraft([Skip(since=party.skip_from)], party.skip_key), party.skip_by
        )


def _perils(locked: LockedCampaign, party: Party) -> tuple[Peril, ...]:
    if not locked.campaign.safety_stop:
        return ()
    return (Peril.DEATH,) if party.only_death_stops else tuple(Peril)
