"""The nearest danger to each player character."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from campaigns.sheets.clock.stops import harm_of
from campaigns.sheets.labels import Labels
from campaigns.sheets.prognosis.forecaster import PARTY_REACH, Forecaster, Shallow
from campaigns.sheets.prognosis.remedies import RemedySheet, remedies_for
from campaigns.sheets.prognosis.wording import Likelihood, likelihood, say_chance, say_peril
from campaigns.sheets.visibility import Visibility
from rules.advice import Harmful
from rules.facts import Fact
from rules.forecast.odds import risks_of, whole_risk
from rules.forecast.runs import Forecast
from rules.party import PartyState
from rules.quantities.durations import DAY, say_duration
from rules.stops import Peril, Stop

WORTH_A_WARNING = 0.1
URGENT_WITHIN = DAY
MOST_SHOWN = 3


class Threat(NamedTuple):
    stop: Stop
    odds: Likelihood
    overall: str = ""  # the chance from every cause together, if that is higher
    last_chance: bool = False  # it is critical already, and this is when it passes treating
    any_death: Likelihood | None = None  # for a death, the odds of one from any cause


class DangerSheet(Struct):
    who: str
    peril: Peril
    name: str
    text: str
    odds: Likelihood
    overall: str
    lasting: str  # what it leaves for good, unless it kills
    held: bool  # the safety stop is holding for it, and says so itself
    death: Likelihood | None  # if that is what it leads to
    remedies: list[RemedySheet]


class Dangers(Struct):
    nearest: list[DangerSheet]
    urgent: bool  # distant dangers wait until there is no urgent one
    unnamed: int  # how many more characters are in danger
    blind_from: int | None  # where the forecast gave out, if that was too soon to rely on it
    unseen_from: int | None  # where even certain dangers could be followed no further
    runs: int
    reach: int  # in game seconds from now
    shallow: list[Shallow]
    minders: list[str]  # healers whom a player's forecast takes to be free and well

    @property
    def told(self) -> list[DangerSheet]:
        """The dangers of which there is more to say than the safety stop says itself."""
        return [d for d in self.nearest if d.remedies or d.death or d.lasting or not d.held]


def dangers_ahead(
    visibility: Visibility,
    party_state: PartyState,
    only: str | None = None,
    *,
    everyone: bool = False,
) -> Dangers:
    """The nearest dangers, for a banner; or with `everyone`, that of each character in any."""
    forecaster, party = Forecaster(visibility, party_state), visibility.parties[party_state.id]
    held = party.stops if party.held and visibility.is_gm else []
    known, (ahead, shallow) = forecaster.known, forecaster.party()
    coming, sure_until = _threats(forecaster, ahead)
    threats: dict[str, list[Threat]] = {}
    for threat in [*(Threat(stop, Likelihood(stop.at)) for stop in held), *coming]:
        if only in (None, who := threat.stop.who) and who in known.bodies:
            threats.setdefault(who, []).append(threat)
    imperilled = list(threats.values())
    urgent = [theirs for theirs in imperilled if theirs[0].stop.at - known.now <= URGENT_WITHIN]
    shown = imperilled if everyone else urgent[:MOST_SHOWN] or imperilled[:1]
    labels = Labels(visibility, [threat.stop.cause for theirs in shown for threat in theirs])
    sheets = [
        _sheet(visibility, known, theirs, labels, held=theirs[0].stop in held) for theirs in shown
    ]
    return Dangers(
        nearest=sheets,
        urgent=bool(urgent),
        unnamed=0 if everyone else len(urgent or imperilled) - len(shown),
        blind_from=ahead.horizon
        if ahead.horizon - known.now < URGENT_WITHIN and not urgent
        else None,
        unseen_from=sure_until if sure_until < known.now + PARTY_REACH and not shown else None,
        runs=len(ahead.runs),
        reach=ahead.horizon - known.now,
        shallow=shallow,
        minders=[] if visibility.is_gm else _minders(visibility, known),
    )


def _minders(visibility: Visibility, known: PartyState) -> list[str]:
    """A player's forecast knows neither these healers' own troubles nor their other patients."""
    own = (body for body in known.living if body.id in visibility.own)
    minders = (who for body in own for who in known.ruleset.advisor.minders(known, body))
    return [visibility.name(who) for who in dict.fromkeys(minders) if who not in visibility.own]


def _sheet(
    visibility: Visibility, known: PartyState, threats: list[Threat], labels: Labels, *, held: bool
) -> DangerSheet:
    stop, odds, overall, last_chance, _ = threats[0]
    deaths = (each.any_death or each.odds for each in threats if each.stop.peril is Peril.DEATH)
    death = None if stop.peril is Peril.DEATH else next(deaths, None)
    to_avert = next((each.stop for each in threats if each.stop.what), stop)
    if last_chance:
        text = f"{visibility.name(stop.who)}’s {harm_of(stop, labels)} is past treating"
    else:
        text = say_peril(visibility, known, stop, labels, certain=not odds.chance)
    return DangerSheet(
        who=stop.who,
        peril=stop.peril,
        name=visibility.name(stop.who),
        text=text,
        odds=odds,
        overall=overall,
        lasting="" if death else visibility.say(_lasting(known, stop)),
        held=held,
        death=death,
        remedies=remedies_for(visibility, known, to_avert, labels) if visibility.is_gm else [],
    )


def _lasting(known: PartyState, stop: Stop) -> Fact | None:
    if stop.peril is not Peril.CRITICAL:
        return None
    return known.ruleset.advisor.lasting_harm(known, Harmful(stop.what, stop.cause))


def _threats(forecaster: Forecaster, ahead: Forecast) -> tuple[list[Threat], int]:
    """What is bound to come or the dice may well bring; and how far certainty reaches."""
    known, until = forecaster.known, forecaster.known.now + PARTY_REACH
    if ahead.exact and ahead.horizon == until:
        bound, sure_until = [stop for stop in ahead.runs[0].stops if stop.at <= until], until
    else:
        bound, sure_until = forecaster.certainties()
    threats = [Threat(stop, Likelihood(stop.at)) for stop in bound]
    threats += [each for each in _risks(known, ahead) if each.stop not in bound]
    threats += [each for each in _last_chances(known) if each.stop.at <= until]
    return sorted(threats, key=lambda threat: threat.stop.at), sure_until


def _risks(known: PartyState, ahead: Forecast) -> Iterator[Threat]:
    """Many slight risks can add up to a grave one, so the likeliest then stands for them all."""
    risks, reach = risks_of(ahead), say_duration(ahead.horizon - known.now, 1)
    for risk, odds in risks:
        fatal = risk.peril is Peril.DEATH
        whole = whole_risk(ahead, risk.who, Peril.DEATH if fatal else None) or odds
        likeliest = max(each.chance for stop, each in risks if stop.who == risk.who)
        if whole.chance < WORTH_A_WARNING or odds.chance < min(likeliest, WORTH_A_WARNING):
            continue
        death = likelihood(whole, ahead, known.now) if fatal else None
        slight = odds.chance < WORTH_A_WARNING
        shown = death if death and slight else likelihood(odds, ahead, known.now)
        higher = shown.chance not in ("", say_chance(whole.chance))
        overall = f"{say_chance(whole.chance)} within {reach}" if higher else ""
        yield Threat(replace(risk, at=shown.at), shown, overall, any_death=death)


def _last_chances(known: PartyState) -> Iterator[Threat]:
    for body in (each for each in known.living if not each.scores.npc):
        for harm, at in known.ruleset.advisor.last_chances(known, body):
            yield Threat(Stop(Peril.CRITICAL, body.id, at, *harm), Likelihood(at), last_chance=True)
