"""How one party's clock moves, stands and is held. Everything here works on an open ledger."""

from campaigns.models import Party
from campaigns.services.deeds import Deed
from campaigns.services.due import idle_at
from campaigns.services.ledger import Ledger
from campaigns.timekeeping.pace import Scheduled
from rules.remarks import Skip
from rules.scene import Scene
from rules.stops import Peril, advance_safely
from rules.storage import copy_of
from rules.timers import END_OF_TIME

# About a tenth of a second. SQLite has one writer, so no transaction may take much longer.
SLICE = 4000


def run_slice(ledger: Ledger, party: Party) -> bool:
    """Carry the clock toward where it should be, and say whether it has no further to go."""
    if party.skipping:
        return _skip_slice(ledger, party)
    idle = idle_at(ledger.campaign)
    target = party.game_time_at(min(ledger.now, idle))
    if target is None:
        return True
    target = min(target, END_OF_TIME)
    advance = _take_steps if isinstance(party.pace, Scheduled) else _advance
    if advance(ledger, party, target):
        _hold_running_clock(ledger, party)
    elif ledger.world(party).now < target:
        return False
    elif target in (party.ends_at, END_OF_TIME):
        party.ends_at = None
        pause(ledger, party, Party.Pause.END)
    elif idle <= ledger.now:
        pause(ledger, party, Party.Pause.IDLE)
    return True


def begin_skip(ledger: Ledger, party: Party, until: int, key: str) -> None:
    party.skip_from, party.skip_to = ledger.world(party).now, until
    party.skip_key, party.skip_by = key, ledger.author
    party.anchor_real, party.held = None, False
    _skip_slice(ledger, party)


def pause(ledger: Ledger, party: Party, reason: str = "") -> None:
    party.running, party.paused_for = False, reason
    if reason:
        ledger.new_pauses[party.key] = reason
    if party.skipping:
        _log_skip(ledger, party)
    forget_skip(party)
    party.anchor_real = None


def anchor(ledger: Ledger, party: Party) -> None:
    """Reckon a running clock from this moment and the time it shows."""
    now = ledger.world(party).now
    party.anchor_real, party.anchor_game = ledger.now if party.running else None, now
    if party.ends_at is not None and party.ends_at <= now:
        party.ends_at = None


def forget_skip(party: Party) -> None:
    party.skip_to, party.only_death_stops, party.held, party.stops = None, False, False, []


def review_hold(ledger: Ledger, party: Party) -> None:
    """After a change, keep only the dangers that still stand. The clock waits either way."""
    if not party.held:
        party.stops = []  # what the GM let happen was judged on other facts
        return
    world = ledger.world(party)
    befallen = [stop for stop in party.stops if stop.still_stands(world)]
    trial = Scene(copy_of(world), ledger.dice.fork())
    ahead = advance_safely(trial, world.now + 1, SLICE, _perils(ledger, party))
    party.stops = befallen + [stop for stop in ahead if not stop.holds_after]


def _skip_slice(ledger: Ledger, party: Party) -> bool:
    assert party.skip_to is not None
    held = _advance(ledger, party, party.skip_to)
    if not held and ledger.world(party).now < party.skip_to:
        return False
    _log_skip(ledger, party)
    if not held:
        forget_skip(party)
        if party.running and party.ends_at is not None and party.ends_at <= ledger.world(party).now:
            pause(ledger, party, Party.Pause.END)
        anchor(ledger, party)
    return True


def _advance(ledger: Ledger, party: Party, until: int) -> bool:
    """Says whether the safety stop held it."""
    scene = ledger.scene(party)
    stops = advance_safely(scene, until, SLICE, _perils(ledger, party), waived=party.stops)
    ledger.campaign.work_since_checkpoint += scene.work
    if stops:
        party.held, party.stops = True, stops
        ledger.new_stops += stops
    return party.held


def _take_steps(ledger: Ledger, party: Party, until: int) -> bool:
    """As `_advance`, but a scheduled step at a time, and each is logged as a skip."""
    assert isinstance(party.pace, Scheduled)
    step, campaign = party.pace.step, ledger.campaign
    most_work = campaign.work_since_checkpoint + SLICE
    while (now := ledger.world(party).now) < until and campaign.work_since_checkpoint < most_work:
        since = now - (now - party.anchor_game) % step  # an earlier slice may have begun it
        end = min(since + step, until)
        held, reached = _advance(ledger, party, end), ledger.world(party).now
        if reached == end or (held and reached > since):
            ledger.record(party, Deed([Skip(since=since)]), scheduled=True)
        if held or reached < end:
            break
    return party.held


def _hold_running_clock(ledger: Ledger, party: Party) -> None:
    """Keep the rest of the scheduled step that was cut short, for when the GM carries on."""
    moment = party.real_time_of(party.stops[0].at, horizon=ledger.now)
    party.skip_to, party.skip_key = party.game_time_at(moment or ledger.now), ""
    party.anchor_real = None


def _log_skip(ledger: Ledger, party: Party) -> None:
    if party.skip_key and ledger.world(party).now > party.skip_from:
        ledger.record(party, Deed([Skip(since=party.skip_from)], party.skip_key), party.skip_by)


def _perils(ledger: Ledger, party: Party) -> tuple[Peril, ...]:
    if not ledger.campaign.safety_stop:
        return ()
    return (Peril.DEATH,) if party.only_death_stops else tuple(Peril)
