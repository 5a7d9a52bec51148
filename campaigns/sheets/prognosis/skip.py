"""What moving a party's clock on is likely to do."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from campaigns.sheets.labels import Labels
from campaigns.sheets.prognosis.forecaster import Forecaster, Shallow
from campaigns.sheets.prognosis.wording import (
    Likelihood,
    likelihood,
    say_basis,
    say_lasting,
    say_peril,
    say_what_spares,
)
from campaigns.sheets.visibility import Visibility
from campaigns.sheets.wound_names import in_sentence
from rules.body import Body
from rules.forecast.odds import courses_of, fate_of, lasting_of, odds_of, spread_of
from rules.forecast.runs import Forecast
from rules.parts import State
from rules.party import PartyState
from rules.quantities.arithmetic import plain

MOST_NAMED = 8
_GRAVITY = ("danger", "warning", "good")


class LikelyChange(Struct):
    text: str
    tone: str
    odds: Likelihood | None = None


class CharacterOutlook(Struct):
    name: str
    turns: list[LikelyChange]  # the gravest first


class SkipOutlook(Struct):
    now: int
    until: int
    basis: str
    planned_stop: bool  # a plan ends the skip at `until`, sooner than was asked
    cut_short: bool  # the forecast did not get as far as `until`
    hold: LikelyChange | None
    shortages: list[LikelyChange]
    characters: list[CharacterOutlook]
    unnamed: int  # how many more change, less gravely
    shallow: list[Shallow]


def skip_outlook(visibility: Visibility, party_state: PartyState, until: int) -> SkipOutlook:
    """Past a hold, it tells what comes if the GM lets everything happen."""
    forecaster = Forecaster(visibility, party_state, fight_goes_on=True)
    known = forecaster.known
    now, asked = known.now, max(until, known.now)
    until = min(asked, visibility.next_planned_stop(party_state))
    ahead, shallow = forecaster.skip(until)
    farings = [
        CharacterOutlook(visibility.name(body.id), list(_turns(visibility, ahead, body, now)))
        for body in forecaster.friends
    ]
    changing = [faring for faring in farings if faring.turns]
    changing.sort(key=lambda faring: _GRAVITY.index(faring.turns[0].tone))
    return SkipOutlook(
        now=now,
        until=until,
        basis=say_basis(ahead, now),
        planned_stop=until < asked,
        cut_short=ahead.horizon < until,
        hold=_hold(visibility, known, ahead) if visibility.campaign.safety_stop else None,
        shortages=list(_shortages(ahead, now)),
        characters=changing[:MOST_NAMED],
        unnamed=len(changing[MOST_NAMED:]),
        shallow=shallow,
    )


def _hold(visibility: Visibility, known: PartyState, ahead: Forecast) -> LikelyChange | None:
    firsts = [run.stops[0] for run in ahead.runs if run.stops]
    odds = odds_of([stop.at for stop in firsts], ahead)
    if odds is None:
        return None
    sorts = Counter(replace(stop, at=0) for stop in firsts if stop.at <= ahead.horizon)
    stop, when = sorts.most_common(1)[0][0], likelihood(odds, ahead, known.now)
    labels, varied = Labels(visibility, [stop.cause]), len(sorts) > 1
    text = say_peril(visibility, known, stop, labels, certain=varied or not when.chance)
    return LikelyChange(f"most likely, {text}" if varied else text, "danger", when)


def _shortages(ahead: Forecast, now: int) -> Iterator[LikelyChange]:
    for name in sorted({name for run in ahead.runs for name in run.shortages}):
        if odds := odds_of([run.shortages.get(name) for run in ahead.runs], ahead):
            yield LikelyChange(f"The {name} runs out", "warning", likelihood(odds, ahead, now))


def _turns(visibility: Visibility, ahead: Forecast, body: Body, now: int) -> Iterator[LikelyChange]:
    fate = fate_of(ahead, body.id)
    falls = "comes round, but goes down again" if body.state is State.DOWN else "goes down"
    for text, odds in ((falls, fate.down), ("dies", fate.dead)):
        if odds:
            yield LikelyChange(text, "danger", likelihood(odds, ahead, now))
    if lasting := lasting_of(ahead, body):
        spared = (
            f", which {say_what_spares(visibility, body)} would spare"
            if lasting.can_be_spared
            else ""
        )
        yield LikelyChange(f"is left with {say_lasting(lasting, ahead, now)}{spared}", "danger")
    labels = Labels(visibility, dict(fate.caught))
    for cause, risk in fate.caught:
        disease = in_sentence(labels.harm("disease", cause))
        yield LikelyChange(f"may catch {disease}", "warning", likelihood(risk, ahead, now))
    if odds := fate.infected or (None if fate.caught else fate.unfit_by_chance):
        text = "is infected" if fate.infected else "is unfit"
        yield LikelyChange(text, "warning", likelihood(odds, ahead, now))
    if not (fate.fit and fate.fit.chance == 1):
        yield from _drift(ahead, body)
    if recovery := fate.fit or (None if fate.down else fate.up):
        text = "is fit again" if fate.fit else "is up again"
        yield LikelyChange(text, "good", likelihood(recovery, ahead, now))


def _drift(ahead: Forecast, body: Body) -> Iterator[LikelyChange]:
    """Where the middle run ends, among those that they live through."""
    ends = [course[-1][1] for course in courses_of(ahead, body.id)]
    alive = [health for health in ends if health.state is not State.DEAD]
    if not alive:
        return
    gauges = [("penalty", 0, body.burden, [health.burden for health in alive])]
    if pool := body.pool:
        gauges.append(("points", pool[1], body.missing, [each.missing for each in alive]))
    for name, full, before, afters in gauges:
        after = spread_of(afters).middle
        if after != before:
            trend, tone = ("worsens", "warning") if after > before else ("mends", "good")
            about = "" if len(set(afters)) == 1 else "about "
            change = f"{plain(full - before)} to {about}{plain(full - after)}"
            yield LikelyChange(f"{trend}: {name} {change}", tone)
