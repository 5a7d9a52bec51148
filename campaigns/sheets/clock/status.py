from datetime import datetime, timedelta
from functools import cached_property

from msgspec import Struct

from campaigns.models import Campaign, Party
from campaigns.sheets.clock.stops import known_stops, say_stop
from campaigns.sheets.labels import Labels
from campaigns.sheets.stamps import stamp_of
from campaigns.sheets.visibility import Viewer, Visibility
from rules.common.fights import Fight
from rules.common.routine import Routine
from rules.common.supplies import UNITS, Supplies
from rules.facts import fact
from rules.forecast import foresee
from rules.party import PartyState
from rules.quantities.durations import DAY, MINUTE, say_duration
from rules.stops import Stop
from rules.timers import NEVER

_HORIZON = timedelta(days=60)
_SECONDS_MATTER_UNDER = 10 * MINUTE  # as in ticking.js


class HeldDanger(Struct):
    text: str
    peril: str
    who: str
    target: str  # the condition to treat, if there is one


class HoldSheet(Struct):
    dangers: list[HeldDanger]  # none once they have been dealt with
    stamp: str
    remaining: int  # of the skip that it cut short
    irreversible: bool  # carrying on lets something happen
    caveat: str = ""  # why all is not well, though no danger holds the clock any more


class StockSheet(Struct):
    name: str
    unit: str
    runs_out: int | None  # None while nobody is using it
    empty: bool


class ClockSheet(Struct):
    party: str
    name: str
    status: str  # manual, running, paused, held, skipping or catching up
    summary: str
    date: str
    rate: int  # game seconds per real hour, just now
    mark: object  # changes when the time jumps, but not as it runs
    hold: HoldSheet | None
    progress: int | None  # of a skip, in percent
    routine: str
    stocks: list[StockSheet]


class Times:
    """Game seconds as a viewer reads them. It is kept out of sheets, since it changes by itself."""

    def __init__(self, visibility: Visibility, party_state: PartyState) -> None:
        self.now = visibility.game_time(party_state)
        self.dates = visibility.dates
        self._visibility, self._party_state, self._party = (
            visibility,
            party_state,
            visibility.parties[party_state.id],
        )

    @cached_property
    def _next_stop(self) -> int:
        return self._visibility.next_planned_stop(self._party_state)

    def wait(self, second: int) -> str:
        wait = max(0, second - self.now)
        return say_duration(wait - wait % MINUTE if wait >= _SECONDS_MATTER_UNDER else wait)

    def ago(self, second: int) -> str:
        span = self.now - second
        return say_duration(span - span % MINUTE or span)

    def left(self, stock: StockSheet) -> str:
        amount = float(Supplies.of(self._party_state).stocks[stock.name].left(self.now))
        return f"{amount:,.0f}" if amount >= 10 else f"{round(amount, 1):g}"

    def real(self, second: int) -> str:
        """Say a game second as "21:50" or "Tue 21:50" in real time, if the clock will run to it."""
        real_now = self._visibility.real_now
        moment = self._party.real_time_of(second, horizon=real_now + _HORIZON)
        if moment is None or second > self._next_stop:
            return ""
        zone = self._visibility.viewer.zone
        local = moment.astimezone(zone)
        days = (local.date() - real_now.astimezone(zone).date()).days
        return f"{local:%H:%M}" if not days else f"{local:{'%a' if days < 7 else '%d %b'} %H:%M}"


def game_time(campaign: Campaign) -> int:
    visibility = Visibility(Viewer(campaign))
    return visibility.game_time(visibility.party_state())


def hold_stamp(party: Party) -> str:
    return stamp_of(party.stops_data)


def clock_sheet(visibility: Visibility, party_state: PartyState, labels: Labels) -> ClockSheet:
    party, now = visibility.parties[party_state.id], visibility.game_time(party_state)
    hold = _hold(visibility, party_state, party, labels)
    status, summary = _status(visibility, party_state, party, hold)
    rate = party.pace.stretch(visibility.real_now).rate if party.pace and status == "running" else 0
    routine = Routine.of(party_state)
    doing = fact(f"activity.{routine.block_at(now)[0].exertion}") if routine.blocks else None
    stocks = [
        StockSheet(name, UNITS[name], None if stock.due == NEVER else stock.due, stock.empty)
        for name, stock in Supplies.of(party_state).stocks.items()
    ]
    progress = None
    if party.skipping and party.skip_to and visibility.is_gm:
        progress = 100 * (now - party.skip_from) // max(1, party.skip_to - party.skip_from)
    return ClockSheet(
        party=party.key,
        name=visibility.party_name(party.key),
        status=status,
        summary=summary,
        date=visibility.dates.date(now),
        rate=rate,
        mark=(party.anchor_real, party.anchor_game) if rate else now,
        hold=hold,
        progress=progress,
        routine=visibility.say(doing),
        stocks=stocks,
    )


def stays_fresh_until(visibility: Visibility, party_state: PartyState) -> datetime:
    """The real moment at which a page of this party could next change with nobody acting."""
    party, now = visibility.parties[party_state.id], visibility.real_now
    moments = [now + timedelta(minutes=10), visibility.due_at]
    if party.pace and party.anchor_real:
        midnight = visibility.dates.next_time_of_day(
            visibility.game_time(party_state), datetime.min.time()
        )
        moments += [party.pace.stretch(now).ends, party.real_time_of(midnight, now + _HORIZON)]
    return min(moment for moment in moments if moment)


def _hold(
    visibility: Visibility, party_state: PartyState, party: Party, labels: Labels
) -> HoldSheet | None:
    """Describe why the clock is held.

    To a player, a hold for a reason that they may not know is no hold: it is a pause.
    """
    stops = known_stops(visibility, party.stops) if party.held else []
    # In a fight, "the danger has been seen to" would stand beside new dangers.
    seen_to = party.held and visibility.is_gm and not Fight.of(party_state).under_way
    if not (stops or seen_to):
        return None
    dangers = [
        HeldDanger(
            say_stop(visibility, stop, labels), stop.peril, stop.who, _target(party_state, stop)
        )
        for stop in stops
    ]
    if not visibility.is_gm:
        return HoldSheet(dangers, "", 0, irreversible=False)
    remaining = (party.skip_to or 0) - party_state.now if party.skip_key else 0
    irreversible = not all(stop.holds_after for stop in stops)
    caveat = "" if dangers else _caveat(visibility, party_state)
    return HoldSheet(dangers, hold_stamp(party), max(0, remaining), irreversible, caveat)


def _caveat(visibility: Visibility, party_state: PartyState) -> str:
    """Why a hold with no danger left may still not be safe to release."""
    if not visibility.campaign.safety_stop:
        return "The safety stop is off, and will not hold the clock for any danger."
    if doubt := party_state.ruleset.advisor.doubtful_care(party_state):
        return visibility.say(doubt)
    if foresee(party_state, party_state.now + DAY).stops:
        return "Nothing is about to happen, but there is still danger ahead."
    return ""


def _target(party_state: PartyState, stop: Stop) -> str:
    ailments = stop.ailments_in(party_state)
    return next(
        (each.worst_treatable or each.id for each in ailments if each.single or each.count > 1), ""
    )


def _status(
    visibility: Visibility, party_state: PartyState, party: Party, hold: HoldSheet | None
) -> tuple[str, str]:
    if visibility.campaign.archived_at:
        return "paused", "archived"
    if hold:
        return "held", "held by the safety stop"
    if party.skipping:
        return "skipping", "time is passing"
    if party.pace is None:
        return "manual", "moves when the GM moves it"
    reached = party.game_time_at(visibility.real_now)
    if reached is None:
        over = party.paused_for == Party.Pause.FIGHT and not Fight.of(party_state).under_way
        explained = party.paused_for and not over
        return "paused", Party.Pause(party.paused_for).label if explained else "paused"
    if reached >= party_state.due:
        return "catching up", "catching up"
    return "running", f"running, {party.pace.describe()}"
