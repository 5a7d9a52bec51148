from datetime import datetime, timedelta

from msgspec import Struct

from campaigns.models import Campaign, Party
from campaigns.sheets.labels import Labels
from campaigns.sheets.sight import Sight, Viewer
from campaigns.sheets.stamps import stamp_of
from campaigns.sheets.stops import known_stops, say_stop
from rules.arithmetic import as_percent
from rules.durations import DAY, MINUTE, say_duration
from rules.forecast import foresee
from rules.stops import Stop
from rules.survival.routine import ACTIVITIES
from rules.survival.supplies import UNITS
from rules.timers import NEVER
from rules.world import World

_HORIZON = timedelta(days=60)
_SECONDS_MATTER_UNDER = 10 * MINUTE  # as in ticking.js


class Danger(Struct):
    text: str
    peril: str
    who: str
    target: str  # the condition to treat, if there is one


class Hold(Struct):
    dangers: list[Danger]  # none once they have been dealt with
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
    ends_at: int | None
    hold: Hold | None
    progress: int | None  # of a skip, in percent
    routine: str
    stocks: list[StockSheet]


class Times:
    """Game seconds as a viewer reads them. It is kept out of sheets, since it changes by itself."""

    def __init__(self, sight: Sight, world: World) -> None:
        self.now = sight.game_time(world)
        self.dates = sight.dates
        self._sight, self._world, self._party = sight, world, sight.parties[world.id]

    def wait(self, second: int) -> str:
        wait = max(0, second - self.now)
        return say_duration(wait - wait % MINUTE if wait >= _SECONDS_MATTER_UNDER else wait)

    def left(self, stock: StockSheet) -> str:
        amount = float(self._world.supplies.stocks[stock.name].left(self.now))
        return f"{amount:,.0f}" if amount >= 10 else f"{round(amount, 1):g}"

    def real(self, second: int) -> str:
        """As "21:50" or "Tue 21:50" on the viewer's own clock, if the game clock is moving."""
        real_now = self._sight.real_now
        moment = self._party.real_time_of(second, horizon=real_now + _HORIZON)
        if moment is None:
            return ""
        zone = self._sight.viewer.zone
        local = moment.astimezone(zone)
        days = (local.date() - real_now.astimezone(zone).date()).days
        return f"{local:%H:%M}" if not days else f"{local:{'%a' if days < 7 else '%d %b'} %H:%M}"


def game_time(campaign: Campaign) -> int:
    sight = Sight(Viewer(campaign))
    return sight.game_time(sight.world())


def hold_stamp(party: Party) -> str:
    return stamp_of(party.stops_data)


def clock_sheet(sight: Sight, world: World, labels: Labels) -> ClockSheet:
    party, now = sight.parties[world.id], sight.game_time(world)
    hold = _hold(sight, world, party, labels)
    status, summary = _status(sight, world, party, hold)
    rate = party.pace.stretch(sight.real_now).rate if party.pace and status == "running" else 0
    routine = world.routine and ACTIVITIES[world.routine.block_at(now)[0].exertion]
    stocks = [
        StockSheet(name, UNITS[name], None if stock.due == NEVER else stock.due, stock.empty)
        for name, stock in world.supplies.stocks.items()
    ]
    progress = None
    if party.skipping and party.skip_to and sight.is_gm:
        progress = 100 * (now - party.skip_from) // max(1, party.skip_to - party.skip_from)
    return ClockSheet(
        party=party.key,
        name=sight.party_name(party.key),
        status=status,
        summary=summary,
        date=sight.dates.date(now),
        rate=rate,
        mark=(party.anchor_real, party.anchor_game) if rate else now,
        ends_at=party.ends_at,
        hold=hold,
        progress=progress,
        routine=routine or "",
        stocks=stocks,
    )


def stays_fresh_until(sight: Sight, world: World) -> datetime:
    """The real moment at which a page of this party could next change with nobody acting."""
    party, now = sight.parties[world.id], sight.real_now
    moments = [now + timedelta(minutes=10), sight.due_at]
    if party.pace and party.anchor_real:
        midnight = sight.dates.next_time_of_day(sight.game_time(world), datetime.min.time())
        moments += [party.pace.stretch(now).ends, party.real_time_of(midnight, now + _HORIZON)]
    return min(moment for moment in moments if moment)


def _hold(sight: Sight, world: World, party: Party, labels: Labels) -> Hold | None:
    """To a player, a hold for a reason that they may not know is no hold: it is a pause."""
    stops = known_stops(sight, party.stops) if party.held else []
    if not (stops or (party.held and sight.is_gm)):
        return None
    dangers = [
        Danger(say_stop(sight, stop, labels), stop.peril, stop.who, _target(world, stop))
        for stop in stops
    ]
    if not sight.is_gm:
        return Hold(dangers, "", 0, irreversible=False)
    remaining = (party.skip_to or 0) - world.now if party.skip_key else 0
    irreversible = not all(stop.holds_after for stop in stops)
    caveat = "" if dangers else _caveat(sight, world)
    return Hold(dangers, hold_stamp(party), max(0, remaining), irreversible, caveat)


def _caveat(sight: Sight, world: World) -> str:
    """It goes by a treatment's chance, and never by the die that has been rolled for it."""
    if not sight.campaign.safety_stop:
        return "The safety stop is off, and will not hold the clock for any danger."
    treatments = [each for each in world.treatments if each.patient in world.players]
    riskiest = min(treatments, key=lambda each: each.chance, default=None)
    if riskiest and riskiest.chance < 1:
        chance = riskiest.chance
        outlook = f"its chance is {as_percent(chance)}" if chance else "it cannot succeed"
        return f"{sight.name(riskiest.patient)} is being treated, but {outlook}."
    if foresee(world, world.now + DAY).stops:
        return "Nothing is about to happen, but there is still danger ahead."
    return ""


def _target(world: World, stop: Stop) -> str:
    body = world.bodies.get(stop.who)
    condition = stop.condition_in(body) if body else None
    return condition.id if condition else ""


def _status(sight: Sight, world: World, party: Party, hold: Hold | None) -> tuple[str, str]:
    if sight.campaign.archived_at:
        return "paused", "archived"
    if hold:
        return "held", "held by the safety stop"
    if party.skipping:
        return "skipping", "time is passing"
    if party.pace is None:
        return "manual", "moves when the GM moves it"
    reached = party.game_time_at(sight.real_now)
    if reached is None:
        return "paused", Party.Pause(party.paused_for).label if party.paused_for else "paused"
    if reached >= world.due:
        return "catching up", "catching up"
    return "running", f"running, {party.pace.describe()}"
