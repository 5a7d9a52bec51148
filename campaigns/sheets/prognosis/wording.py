"""Odds in words, no finer than a few hundred runs can bear out."""

from msgspec import Struct

from campaigns.sheets.clock.stops import cause_of, harm_of, in_own_words
from campaigns.sheets.labels import Labels
from campaigns.sheets.visibility import Visibility
from rules.body import Body
from rules.forecast.dice import BATCH
from rules.forecast.odds import Lasting, Odds
from rules.forecast.runs import Forecast
from rules.parts import State
from rules.party import PartyState
from rules.quantities.arithmetic import signed
from rules.quantities.durations import DAY, say_duration
from rules.stops import Peril, Stop

_PERILS = {
    Peril.CRITICAL: ("turns critical", "may turn critical"),
    Peril.DOWN: ("goes down", "may go down"),
    Peril.DEATH: ("dies", "may die"),
}
_SUDDEN = ("is critical from its onset", "may be critical from its onset")
# By the sort of harm, how someone comes by it.
_COMING_BY = {"disease": "catch", "poison": "suffer", "wound": "suffer", "condition": "suffer"}


class Likelihood(Struct):
    at: int  # the middle run's game second
    chance: str = ""  # none if it is certain
    span: str = ""  # how soon to how late, if the runs differ
    share: float = 1  # of the runs, unrounded


def likelihood(odds: Odds, forecast: Forecast, now: int) -> Likelihood:
    if odds.chance == 1 and odds.when.high < forecast.first_roll:
        return Likelihood(odds.when.middle)
    soonest, latest = (_roughly(at - now) for at in (odds.when.low, odds.when.high))
    span = f"{soonest} to {latest}" if soonest != latest else ""
    return Likelihood(odds.when.middle, say_chance(odds.chance), span, odds.chance)


def _roughly(seconds: int) -> str:
    return say_duration(seconds + DAY // 2, 1) if seconds > 2 * DAY else say_duration(seconds)


def say_chance(chance: float) -> str:
    if chance < 0.05:
        return "under 5%"
    return "over 95%" if chance > 0.95 else f"about {5 * int(chance * 20 + 0.5)}%"


def is_rough(forecast: Forecast) -> bool:
    return not forecast.exact and len(forecast.runs) < BATCH


def say_basis(forecast: Forecast, now: int) -> str:
    reach, runs = say_duration(forecast.horizon - now, 1), len(forecast.runs)
    if forecast.exact:
        return f"Exact, {reach} ahead."
    return f"{'Rough: only ' if is_rough(forecast) else ''}{runs} trial runs, {reach} ahead."


def say_peril(
    visibility: Visibility, known: PartyState, stop: Stop, labels: Labels, *, certain: bool
) -> str:
    name, harm = visibility.name(stop.who), harm_of(stop, labels)
    if own := in_own_words(visibility, stop, labels, "certain" if certain else "possible"):
        return own
    verb = (_SUDDEN if stop.sudden else _PERILS[stop.peril])[not certain]
    if stop.peril is Peril.CRITICAL:
        if stop.what in _COMING_BY and not stop.ailments_in(known):
            onset = f"{'will' if certain else 'may'} {_COMING_BY[stop.what]}"
            return f"{name} {onset} {harm}, which {'' if stop.sudden else 'then '}{verb}"
        return f"{name}’s {harm} {verb}"
    if stop.peril is Peril.DOWN and known.bodies[stop.who].state is State.DOWN:
        verb = f"comes round, but {verb} again"
    cause = cause_of(stop, labels)
    return f"{name} {verb} from {cause}" if stop.what else f"{name} {verb}"


def say_lasting(lasting: Lasting, forecast: Forecast, now: int) -> str:
    chance = likelihood(lasting.odds, forecast, now).chance
    return f"a permanent {signed(-lasting.penalty)}{f' ({chance})' if chance else ''}"


def say_what_spares(visibility: Visibility, body: Body) -> str:
    return visibility.say(visibility.campaign.rules.advisor.what_spares(body))
