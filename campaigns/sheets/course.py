"""What a condition or a track does next, and when, if nobody steps in."""

from collections.abc import Callable
from math import ceil

from msgspec import Struct

from rules.body import Body
from rules.pain.condition import Condition, Phase
from rules.pain.scale import CRITICAL, DEADLY, pain_name
from rules.survival.fatigue import Fatigue
from rules.survival.starvation import Starvation
from rules.survival.suffocation import Air, Suffocation
from rules.survival.supplies import draws_on_stock
from rules.survival.thirst import Thirst
from rules.survival.track import Track
from rules.timers import NEVER
from rules.world import World

WORSENING, HEALING, STEADY = "worsening", "healing", "steady"

_AT_THIS_PACE = "at this pace"
_STOCKS = {Starvation.name: "food", Thirst.name: "water"}


class Step(Struct):
    text: str
    at: int | None = None


Course = tuple[str, list[Step]]


def coming(*steps: tuple[str, int]) -> list[Step]:
    return [Step(text, at) for text, at in steps if at < NEVER]


def say_end(course: list[Step], show: Callable[[int], str]) -> str:
    """The last step that has a time, with its date."""
    timed = (f"{step.text} {show(step.at)}" for step in reversed(course) if step.at)
    return next(timed, "")


def _hedged(steps: list[Step], change: int, proviso: str) -> list[Step]:
    """What comes after circumstances change by themselves is no promise, and says so."""
    return [
        Step(f"{step.text} {proviso}", step.at) if step.at and step.at > change else step
        for step in steps
    ]


def course_in(world: World, body: Body, ailing: Condition | Track) -> Course:
    if isinstance(ailing, Condition):
        trend, steps = _condition_course(ailing)
        by_exertion = ailing.open and trend == WORSENING and world.rules.active_bleeding != 1
        # Going down ends exertion too, and that can come at any moment.
        return trend, _hedged(steps, world.now, _AT_THIS_PACE) if by_exertion else steps
    trend, steps = _track_course(ailing)
    if isinstance(ailing, Fatigue):
        next_block = world.routine.due if world.routine else NEVER
        return trend, _hedged(steps, next_block if trend == HEALING else world.now, _AT_THIS_PACE)
    name = _STOCKS.get(ailing.name, "")
    stock = world.supplies.stocks.get(name)
    if stock and draws_on_stock(body) and getattr(body.scores, name):
        return trend, _hedged(steps, stock.due, "on this ration")
    return trend, steps


def _condition_course(condition: Condition) -> Course:
    timer, pain = condition.timer, condition.pain
    match condition.phase:
        case Phase.INCUBATING:
            peak = "start at" if condition.progression and not condition.buildup else "reach"
            will = Step(f"will {peak} {pain_name(condition.peak)}")
            return STEADY, [Step("begins", timer.due), will]
        case Phase.STACKING:
            return WORSENING, [Step("builds up until they are in shelter")]
        case Phase.HEALING if timer.due == NEVER:
            return STEADY, [Step("does not heal by itself")]
        case Phase.HEALING:
            gone = ("gone", timer.firing(pain + 1))
            return HEALING, coming((pain_name(pain - 1), timer.due), gone) if pain else coming(gone)
        case _ if condition.healer:
            return STEADY, []
        case Phase.BUILDING:
            peak_at = timer.firing(min(condition.peak, DEADLY) - pain)
            steps = coming((_level(condition.peak, "peaks at "), peak_at))
            if condition.peak > pain + 1:
                steps.insert(0, Step(pain_name(pain + 1), timer.due))
            if condition.progression:
                steps.append(Step("then goes on worsening"))
            return WORSENING, steps
        case _:
            levels = sorted({pain + 1, max(pain + 1, CRITICAL), DEADLY})
            return WORSENING, coming(*((_level(n), timer.firing(n - pain)) for n in levels))


def _track_course(track: Track) -> Course:
    worse, better = _level(track.pain + 1), pain_name(track.pain - 1) if track.pain > 1 else "gone"
    match track:
        case Thirst() if track.quenched_at < NEVER:
            return HEALING, coming(("quenched", track.quenched_at))
        case Thirst() if track.due == NEVER:
            return STEADY, [Step("lasts until they drink deeply")]
        case Thirst():
            fatal = ("fatal", track.timer.firing(DEADLY - track.pain))
            last_point = track.pain + 1 >= DEADLY
            return WORSENING, coming(fatal) if last_point else coming((worse, track.due), fatal)
        case Starvation() if track.rate > 0:
            return WORSENING, coming((worse, track.due))
        case Suffocation(air=Air.HOLDING):
            fatal_at = track.due + DEADLY * track.interval
            return WORSENING, coming(("breath runs out", track.due), ("fatal", fatal_at))
        case Suffocation(air=Air.CHOKING):
            return WORSENING, coming(("fatal", track.timer.firing(DEADLY - track.pain)))
        case Suffocation():
            return HEALING, coming(("wakes", track.timer.firing(track.pain)))
        case Fatigue() if track.working_since is not None:
            return STEADY, coming((worse, track.due))
        case Fatigue():
            return HEALING, coming(("fully rested", _rested_at(track)))
        case _:
            return HEALING, coming((f"well fed, so {better}", track.due))


def _rested_at(fatigue: Fatigue) -> int:
    first, *rest = filter(None, [fatigue.unfinished, *reversed(fatigue.points)])
    pace = (first.recovery.interval or 0) / first.exerted
    waits = (ceil(point.exerted * pace * (1 - point.recovery.filled)) for point in rest)
    return first.recovery.due + sum(waits)


def _level(pain: int, lead: str = "") -> str:
    return "fatal" if pain >= DEADLY else f"{lead}{pain_name(pain)}"
