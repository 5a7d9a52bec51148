"""The remedies that every ruleset has: food, water, shelter and rest."""

from collections.abc import Iterator

from rules.advice import Remedy
from rules.body import Body
from rules.common.routine import Routine
from rules.common.supplies import Supplies, half_a_days_water
from rules.facts import fact
from rules.party import PartyState


def one_click(do: str, body: Body, **fields: str) -> Remedy:
    return Remedy(fact(f"remedy.{do}"), {"do": do, "who": body.id, **fields})


def a_drink(party: PartyState, body: Body) -> Iterator[Remedy]:
    water = Supplies.of(party).stocks.get("water")
    if water is None:
        yield one_click("drink", body)
    elif water.left(party.now) >= half_a_days_water(body):
        yield one_click("drink", body, from_stock="true")


def full_ration(party: PartyState, body: Body, stock: str) -> Remedy:
    if stock in Supplies.of(party).stocks and getattr(body.scores, stock) == 1:
        return Remedy(fact("remedy.supply"), {}, "supply")
    return Remedy(fact("remedy.ration", stock=stock), {"do": "set", "who": body.id, stock: "1"})


def rest(party: PartyState, body: Body) -> Iterator[Remedy]:
    resting = {"do": "set", "who": body.id, "exertion": "rest"}
    if Routine.of(party).blocks and not body.scores.excused:
        yield Remedy(fact("remedy.excuse"), {**resting, "excused": "true"})
        yield Remedy(fact("remedy.routine"), {}, "routine")
    else:
        yield Remedy(fact("remedy.rest"), resting)
