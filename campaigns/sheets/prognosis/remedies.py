"""What a GM can do about a danger, best first."""

from collections.abc import Iterator
from itertools import islice

from msgspec import Struct

from campaigns.sheets.labels import Labels
from campaigns.sheets.sight import Sight
from rules.arithmetic import as_percent
from rules.body import Body
from rules.durations import say_duration
from rules.forecast.plans import can_drink_from_stock, healers_for, most_urgent
from rules.pain.afflictions import ANTIDOTE_FACTOR
from rules.pain.condition import Condition
from rules.pain.treatment import why_untreatable
from rules.rulesets.infection_check import INFECTION, care_needed
from rules.stops import Stop
from rules.survival.suffocation import Air
from rules.timers import NEVER
from rules.world import World

MOST_OFFERED = 2
_CARE = {"extract": "Extract what is stuck", "clean": "Clean the wound", "dress": "Dress the wound"}


class Remedy(Struct):
    """A button. It posts `fields` as a step, or opens the action's `form` with them filled in."""

    label: str
    fields: dict[str, str] = {}
    form: str = ""


def remedies_for(sight: Sight, world: World, stop: Stop, labels: Labels) -> list[Remedy]:
    body = world.bodies[stop.who]
    found = list(_relief(world, body, stop.what))
    if condition := stop.condition_in(body) if stop.what else most_urgent(body):
        found += _medicine(sight, world, body, condition, labels)
    if stop.what in (INFECTION, ""):
        found += _against_infection(body)
    return found[:MOST_OFFERED]


def _relief(world: World, body: Body, what: str) -> Iterator[Remedy]:
    who = body.id
    rest = {"do": "set", "who": who, "exertion": "rest"}
    if body.suffocation.air in (Air.HOLDING, Air.CHOKING):
        yield Remedy("Give air", {"do": "breathe", "who": who})
    if what == "thirst" and body.thirst.short and body.thirst.quenched_at == NEVER:
        if "water" not in world.supplies.stocks:
            yield Remedy("Give a drink", {"do": "drink", "who": who})
        elif can_drink_from_stock(world, body):
            yield Remedy("Give a drink", {"do": "drink", "who": who, "from_stock": "true"})
    if any(what in (exposure.type, "") for exposure in body.exposures):
        yield Remedy("Take shelter", {"do": "shelter", "who": who})
    if stock := {"thirst": "water", "starvation": "food"}.get(what):
        if stock in world.supplies.stocks and getattr(body.scores, stock) == 1:
            yield Remedy("Resupply…", form="supply")
        else:
            yield Remedy(f"Give a full ration of {stock}", {"do": "set", "who": who, stock: "1"})
    elif what == "fatigue" and world.routine and not body.scores.excused:
        yield Remedy("Excuse them from the routine", {**rest, "excused": "true"})
        yield Remedy("Change the routine…", form="routine")
    elif what == "fatigue":
        yield Remedy("Let them rest", rest)


def _medicine(
    sight: Sight, world: World, body: Body, condition: Condition, labels: Labels
) -> Iterator[Remedy]:
    lore, patient = labels.lore(condition.cause), {"who": body.id, "target": condition.id}
    if lore.get("antidote") and not condition.antidote:
        factor = lore.get("antidote_factor", ANTIDOTE_FACTOR)
        yield Remedy("Give the antidote", {"do": "antidote", **patient, "factor": str(factor)})
    if why_untreatable(condition):
        return
    for treat, chance in healers_for(world, body, condition)[:1]:
        takes = say_duration(world.rules.treatment_times[condition.pain])
        label = f"{sight.name(treat.healer)} treats it · {as_percent(chance)} · {takes}"
        if chance:
            yield Remedy(label, {"do": "treat", **patient, "healer": treat.healer})
        else:
            target = {"target": f"{body.id}:{condition.id}"}
            yield Remedy("Treat anyway, at 0%…", form="treat", fields=target)
            yield Remedy("Heal by magic…", form="heal", fields=target)


def _against_infection(body: Body) -> Iterator[Remedy]:
    for care in islice(care_needed(body), 1):
        yield Remedy(_CARE[care.do], {"do": care.do, "who": body.id, "target": care.target})
    if body.injuries.infected:
        yield Remedy("A healer cures the infection", {"do": "cure", "who": body.id})
