"""What a form's action is likely to do, exactly, and without touching the real dice."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from campaigns.sheets.sight import Sight
from rules.action import Action as Step
from rules.body import Body
from rules.dice import Dice
from rules.dice_text import read_dice
from rules.durations import say_duration
from rules.forecast.lasting import will_cripple
from rules.overrides import SetPain
from rules.pain.afflictions import Disease
from rules.pain.attack import UNHARMED, Harm
from rules.pain.condition import Phase
from rules.pain.falls import Fall
from rules.pain.scale import CRITICAL, DEADLY, pain_name
from rules.pain.treatment import Treat
from rules.parts import State
from rules.refusal import Refusal
from rules.roster import Set
from rules.rulesets.injuries import count_points, fall_points
from rules.scene import Scene
from rules.storage import copy_of
from rules.survival.exposure import Expose, Exposure
from rules.world import World

MOST_SHOWN = 6
_FATES = {
    State.UP: ("stays up", 1),
    State.DOWN: ("goes down", CRITICAL),
    State.DEAD: ("dies", DEADLY),
}


class Band(Struct):
    label: str
    percent: float
    level: int  # from UNHARMED to DEADLY, for its colour


class Odds(Struct):
    title: str
    bands: list[Band]
    remark: str = ""


class _WorstDice(Dice):
    """The hardest blow, after the shortest delay."""

    def roll(self, sides: int, who: str, purpose: str, cause: str) -> int:
        return 1 if purpose.startswith("delay") else sides


def odds_of(sight: Sight, world: World, steps: Iterable[Step]) -> list[Odds]:
    return list(islice(_each_odds(sight, world, steps), MOST_SHOWN))


def worst_case(world: World, steps: Iterable[Step]) -> World:
    """A copy of the party after these steps, with every die against it."""
    scene = Scene(copy_of(world), _WorstDice(""))
    with suppress(Refusal):
        for step in steps:
            scene.perform(step)
    return scene.world


def _each_odds(sight: Sight, world: World, steps: Iterable[Step]) -> Iterator[Odds]:
    for step in steps:
        body = world.bodies.get(getattr(step, "who", ""))
        if body is None or not body.alive:
            continue
        name, alone = sight.name(body.id), _alone(world, body)
        if isinstance(step, Set):  # furs put on in the same deed count against its weather
            world = replace(world, bodies=world.bodies | worst_case(alone, [step]).bodies)
        elif isinstance(step, Disease) and step.is_resisted_by(body, step.id):
            yield Odds(f"{name}: immune", _bands(_in_pain({UNHARMED: Fraction(1)})))
        elif isinstance(step, Harm):
            yield _attack_odds(name, alone, body, step)
        elif isinstance(step, Expose):
            attack = Exposure(step.type, step.strength).attack(body)
            title = f"{name}, {step.type} each {say_duration(world.rules.exposure_interval)}"
            yield Odds(title, _bands(_in_pain(attack.odds())))
        elif isinstance(step, Treat):
            with suppress(Refusal):
                yield _treatment_odds(world, body, step)
        elif isinstance(step, SetPain):
            if sequel := _sequel(worst_case(alone, [step]), body.id, step.target):
                yield Odds(f"{name}: {pain_name(step.pain)}", [], sequel)
        elif step.do == "wound":
            yield _damage_odds(name, alone, body, step)


def _alone(world: World, body: Body) -> World:
    """Cheap to copy, however large the party."""
    return World(world.id, world.ruleset, world.rules, world.now, bodies={body.id: body})


def _attack_odds(name: str, world: World, body: Body, harm: Harm) -> Odds:
    attack = harm.attack(body, world.rules)
    title, pool = f"{name}: {attack.sum_in_words}", body.injuries.pool(body.scores)
    if isinstance(harm, Fall) and pool:
        results, maximum = attack.results(), pool[1]
        share = Fraction(1, len(results))
        points = ((count_points(fall_points(r, maximum)), min(r, DEADLY), share) for r in results)
        return Odds(title, _bands(points))
    odds = attack.odds()
    cases = [harm.model_copy(update={"pain": pain}) for pain in odds if UNHARMED < pain < DEADLY]
    return Odds(title, _bands(_in_pain(odds)), _aftermath(world, body.id, cases))


def _damage_odds(name: str, world: World, body: Body, wound: Step) -> Odds:
    chances = read_dice(wound.stored()["points"]).odds()
    totals, fates = list(chances), list(_FATES)

    def blow(points: int) -> Step:
        return wound.model_copy(update={"points": str(points)})

    def fate(points: int) -> int:
        return fates.index(worst_case(world, [blow(points)]).bodies[body.id].state)

    # More points never do less harm, so a few trials find where each worse fate begins.
    starts = [bisect_left(totals, worse, key=fate) for worse in range(1, len(fates))]
    outcomes = (
        (*_FATES[fates[bisect_right(starts, place)]], chance)
        for place, chance in enumerate(chances.values())
    )
    most = count_points(totals[-1])
    span = f"{totals[0]} to {most}" if len(totals) > 1 else most
    return Odds(f"{name}: {span}", _bands(outcomes), _aftermath(world, body.id, [blow(totals[-1])]))


def _treatment_odds(world: World, body: Body, treat: Treat) -> Odds:
    condition, healer = treat.checked(Scene(world, _WorstDice("")), body)
    chance = treat.chance(condition, healer)
    bands = _bands([("succeeds", UNHARMED, chance), ("fails", CRITICAL, 1 - chance)])
    takes = say_duration(world.rules.treatment_times[condition.pain])
    return Odds(
        treat.feat(condition, healer).sum_in_words.capitalize(), bands, f"It takes {takes}."
    )


def _sequel(after: World, who: str, target: str) -> str:
    """What follows from a pain that the GM has set, where that may surprise them."""
    body, crippling = after.bodies[who], after.rules.crippling
    condition, track = body.condition(target), body.track(target)
    if not body.alive:
        return "That kills."
    if condition and will_cripple(condition, after.rules):
        unless = "" if condition.mended else ", unless it is treated with success"
        return f"Having been critical, it leaves a permanent −1 when it is gone{unless}."
    if condition and crippling and not condition.begun and condition.peak >= CRITICAL:
        return "Once critical, it leaves a permanent −1, unless it is treated with success."
    if track is body.suffocation and crippling and body.suffocation.was_critical:
        return "Having been critical, it leaves a permanent −1 to mental feats."
    if track is body.starvation and body.starvation.pain and body.starvation.rate < 0:
        return "They are well fed, so it eases at once. To make it last, cut their food first."
    return ""


def _aftermath(world: World, who: str, cases: Sequence[Step]) -> str:
    bodies = [worst_case(world, [case]).bodies[who] for case in cases]
    made = [body.condition(case.id) for body, case in zip(bodies, cases, strict=True)]
    waits = [
        say_duration(each.timer.firing(DEADLY - each.pain) - world.now)
        for each in reversed(made)
        if each and each.phase is Phase.WORSENING
    ]
    said = []
    if waits:
        said.append(f"Untreated, it kills in {' to '.join(dict.fromkeys([waits[0], waits[-1]]))}.")
    for wound in bodies[0].injuries.needing_care() if bodies else []:
        if wound.id == cases[0].id and wound.unchecked:
            said.append(f"Infection risk {wound.chance(world.rules)}%.")
    return " ".join(said)


def _in_pain(odds: dict[int, Fraction]) -> Iterator[tuple[str, int, Fraction]]:
    names = {UNHARMED: "no harm", DEADLY: "fatal"}
    return ((names.get(pain) or pain_name(pain), pain, chance) for pain, chance in odds.items())


def _bands(outcomes: Iterable[tuple[str, int, Fraction]]) -> list[Band]:
    chances: defaultdict[str, Fraction] = defaultdict(Fraction)
    levels = {}
    for label, level, chance in outcomes:
        chances[label] += chance
        levels[label] = max(level, UNHARMED)
    return [Band(label, float(100 * n), levels[label]) for label, n in chances.items() if n]
