"""Courses of action to compare, each as the steps that a GM would enter."""

from collections.abc import Iterable
from fractions import Fraction

from msgspec.structs import replace

from rules.action import Action
from rules.body import Body
from rules.durations import DAY, HOUR
from rules.forecast.dice import KindDice
from rules.pain.condition import Condition, Phase
from rules.pain.orders import GiveOrder
from rules.pain.treatment import Treat, why_untreatable
from rules.parts import State
from rules.refusal import Refusal
from rules.roster import Set
from rules.rulesets.damage_points import Cure
from rules.rulesets.infection_check import care_needed
from rules.scene import Scene
from rules.scores import RESTFUL, Exertion
from rules.storage import copy_of
from rules.survival.exposure import Shelter
from rules.survival.routine import Block, SetRoutine
from rules.survival.supplies import Supplies
from rules.survival.thirst import Drink
from rules.world import World

_MARCHING_DAY: tuple[Exertion, ...] = ("moderate", "rest", "sleep")


def following(world: World, steps: Iterable[Action]) -> World:
    """A copy on which the steps have been taken. Each run rolls any treatment afresh."""
    scene = Scene(copy_of(world), KindDice())
    for step in steps:
        scene.perform(step)
    return scene.world


def kept_supplied(world: World) -> World:
    """As if each stock that has not run out yet were refilled in time."""
    empty = {name: stock for name, stock in world.supplies.stocks.items() if stock.empty}
    return replace(world, supplies=Supplies(empty))


def most_urgent(body: Body) -> Condition | None:
    treatable = [each for each in body.conditions if not why_untreatable(each)]
    return max(treatable, key=lambda c: (c.phase is Phase.WORSENING, c.pain), default=None)


def healers_for(world: World, patient: Body, condition: Condition) -> list[tuple[Treat, Fraction]]:
    """Everyone who could begin on it now, with their chance, best first."""
    options = []
    for healer in sorted(world.living, key=lambda body: (body is patient, -body.scores.healing)):
        unseen = healer.scores.hidden and not patient.scores.hidden
        if healer.state is State.UP and not world.is_busy(healer.id) and not unseen:
            treat = Treat(who=patient.id, target=condition.id, healer=healer.id)
            options.append((treat, treat.chance(condition, healer)))
    return sorted(options, key=lambda option: -option[1])


def treatment(body: Body, treat: Treat | None) -> Iterable[Action]:
    """The healer begins now, and then goes on with whatever else can be treated."""
    yield from care_needed(body)
    if body.injuries.infected:
        yield Cure(who=body.id)
    if treat:
        yield treat
        yield GiveOrder(who=treat.healer, tends="anything")


def bed_rest(world: World, body: Body) -> Iterable[Action]:
    """Only the steps that would change something."""
    if (world.routine and not body.scores.excused) or body.scores.exertion not in RESTFUL:
        yield Set(who=body.id, exertion="sleep", excused=True)
    if body.exposures:
        yield Shelter(who=body.id)
    if body.thirst.short and body.scores.workload != "resting":
        yield Set(who=body.id, workload="resting")


def march(world: World, body: Body) -> Iterable[Action]:
    """Eight hours a day, from now. One who is excused from a routine takes it up again."""
    if body.scores.excused:
        yield Set(who=body.id, excused=False)
    if not world.routine:
        blocks = tuple(Block(length=8 * HOUR, exertion=each) for each in _MARCHING_DAY)
        yield SetRoutine(blocks=blocks, starts=world.now % DAY)


def can_drink_from_stock(world: World, body: Body) -> bool:
    try:
        following(world, [Drink(who=body.id, from_stock=True)])
    except Refusal:
        return False
    return True
