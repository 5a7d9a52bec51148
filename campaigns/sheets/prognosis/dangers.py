"""The nearest danger to each player character."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from campaigns.sheets.labels import Labels
from campaigns.sheets.prognosis.footing import footing
from campaigns.sheets.prognosis.remedies import Remedy, remedies_for
from campaigns.sheets.prognosis.wording import Likelihood, likelihood, say_chance, say_peril
from campaigns.sheets.sight import Sight
from campaigns.sheets.stops import harm_of
from rules.durations import DAY, WEEK, say_duration
from rules.forecast import foresee
from rules.forecast.lasting import will_cripple
from rules.forecast.odds import risks_of, whole_risk
from rules.forecast.runs import Forecast, forecast
from rules.pain.condition import Phase
from rules.pain.treatment import why_untreatable
from rules.stops import Peril, Stop
from rules.survival.suffocation import Suffocation
from rules.world import World

REACH = 2 * WEEK
BUDGET = 2500
WORTH_A_WARNING = 0.1
URGENT_WITHIN = DAY
MOST_SHOWN = 3


class Threat(NamedTuple):
    stop: Stop
    odds: Likelihood
    overall: str = ""  # the chance from every cause together, if that is higher
    last_chance: bool = False  # it is critical already, and this is when it passes treating


class DangerSheet(Struct):
    name: str
    text: str
    odds: Likelihood
    overall: str
    lasting: str  # what it leaves for good, unless it kills
    held: bool  # the safety stop is holding for it, and says so itself
    death: Likelihood | None  # if that is what it leads to
    remedies: list[Remedy]


class Dangers(Struct):
    nearest: list[DangerSheet]
    urgent: bool  # distant dangers wait until there is no urgent one
    unnamed: int  # how many more characters are in danger
    blind_from: int | None  # where the forecast gave out, if that was too soon to rely on it
    unseen_from: int | None  # where even certain dangers could be followed no further


def dangers_ahead(sight: Sight, world: World, only: str | None = None) -> Dangers:
    known, party = footing(sight, world), sight.parties[world.id]
    held = party.stops if party.held and sight.is_gm else []
    coming, horizon, sure_until = _threats(known)
    threats: dict[str, list[Threat]] = {}
    for threat in [*(Threat(stop, Likelihood(stop.at)) for stop in held), *coming]:
        if only in (None, who := threat.stop.who) and who in known.bodies:
            threats.setdefault(who, []).append(threat)
    everyone = list(threats.values())
    urgent = [theirs for theirs in everyone if theirs[0].stop.at - known.now <= URGENT_WITHIN]
    shown = urgent[:MOST_SHOWN] or everyone[:1]
    labels = Labels(sight, [threat.stop.cause for theirs in shown for threat in theirs])
    sheets = [_sheet(sight, known, theirs, labels, held=theirs[0].stop in held) for theirs in shown]
    return Dangers(
        nearest=sheets,
        urgent=bool(urgent),
        unnamed=len(urgent or everyone) - len(shown),
        blind_from=horizon if horizon - known.now < URGENT_WITHIN and not urgent else None,
        unseen_from=sure_until if sure_until < known.now + REACH and not shown else None,
    )


def _sheet(
    sight: Sight, known: World, threats: list[Threat], labels: Labels, *, held: bool
) -> DangerSheet:
    stop, odds, overall, last_chance = threats[0]
    deaths = (each.odds for each in threats if each.stop.peril is Peril.DEATH)
    death = None if stop.peril is Peril.DEATH else next(deaths, None)
    to_avert = next((each.stop for each in threats if each.stop.what), stop)
    if last_chance:
        text = f"{sight.name(stop.who)}’s {harm_of(stop, labels)} is past treating"
    else:
        text = say_peril(sight, known.bodies[stop.who], stop, labels, certain=not odds.chance)
    return DangerSheet(
        name=sight.name(stop.who),
        text=text,
        odds=odds,
        overall=overall,
        lasting="" if death else _lasting(known, stop),
        held=held,
        death=death,
        remedies=remedies_for(sight, known, to_avert, labels) if sight.is_gm else [],
    )


def _lasting(known: World, stop: Stop) -> str:
    if stop.peril is not Peril.CRITICAL or not known.rules.crippling:
        return ""
    if stop.what == Suffocation.name:
        return "That leaves a permanent −1 to mental feats, which air in time would spare."
    return "Unless it is treated with success, it leaves a permanent −1."


def _threats(known: World) -> tuple[list[Threat], int, int]:
    """What is bound to come or the dice may well bring; and how far dice and certainty reach."""
    players = [body.id for body in known.living if not body.scores.npc]
    until = known.now + REACH
    if not players:
        return [], until, until
    ahead = forecast(known, players, until, BUDGET)
    whole = ahead.exact and ahead.horizon == until
    bound, sure_until = (ahead.runs[0].stops, until) if whole else foresee(known, until)
    threats = [Threat(stop, Likelihood(stop.at)) for stop in bound]
    threats += [each for each in _risks(known, ahead) if each.stop not in bound]
    threats += [each for each in _last_chances(known) if each.stop.at <= until]
    return sorted(threats, key=lambda threat: threat.stop.at), ahead.horizon, sure_until


def _risks(known: World, ahead: Forecast) -> Iterator[Threat]:
    """Many slight risks can add up to a grave one, so the likeliest then stands for them all."""
    risks, reach = risks_of(ahead), say_duration(ahead.horizon - known.now, 1)
    for risk, odds in risks:
        fatal = risk.peril is Peril.DEATH
        whole = whole_risk(ahead, risk.who, Peril.DEATH if fatal else None) or odds
        likeliest = max(each.chance for stop, each in risks if stop.who == risk.who)
        if whole.chance < WORTH_A_WARNING or odds.chance < min(likeliest, WORTH_A_WARNING):
            continue
        shown = likelihood(whole if fatal else odds, ahead, known.now)
        higher = shown.chance not in ("", say_chance(whole.chance))
        overall = f"{say_chance(whole.chance)} within {reach}" if higher else ""
        yield Threat(replace(risk, at=shown.at), shown, overall)


def _last_chances(known: World) -> Iterator[Threat]:
    """What is critical already can be treated only until it begins to mend."""
    for body in (each for each in known.living if not each.scores.npc):
        for each in body.conditions:
            treatable = each.phase is Phase.HEALING and not why_untreatable(each)
            if treatable and will_cripple(each, known.rules):
                stop = Stop(Peril.CRITICAL, body.id, each.timer.due, each.what, each.cause)
                yield Threat(stop, Likelihood(stop.at), last_chance=True)
