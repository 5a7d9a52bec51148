"""Splitting a party, and joining two."""

from fractions import Fraction
from typing import Annotated, Literal

from msgspec.structs import replace
from pydantic import Field

from rules.action import Action
from rules.body import Body
from rules.events import Audience, Event, Kind
from rules.fields import Id
from rules.pain import orders
from rules.pain.treatment import break_off
from rules.refusal import Refusal
from rules.roster import MOST_CHARACTERS
from rules.scene import Scene
from rules.survival.routine import end_routine_exposure, follows_routine
from rules.survival.supplies import Stock, draws_on_stock
from rules.world import World


class Split(Action):
    """Those who go take the routine, their weather and their share of the stocks, by head."""

    do: Literal["split"] = "split"
    party: Id
    members: Annotated[tuple[Id, ...], Field(min_length=1, max_length=MOST_CHARACTERS)]

    def apply(self, scene: Scene) -> None:
        old = scene.world
        leaving = [body for who, body in old.bodies.items() if who in self.members]
        if not leaving or self.party in scene.parties:
            raise Refusal("Choose who goes, from this party.", "members")
        new = World(self.party, old.ruleset, old.rules, old.now, old.last_entry, split_off=True)
        new.routine = replace(old.routine) if old.routine else None
        new.heard = old.heard | {old.id: old.position}
        _share_stocks(old, new, leaving)
        for treatment in list(old.treatments):
            if (treatment.healer in self.members) != (treatment.patient in self.members):
                break_off(scene, treatment)
        new.treatments = [each for each in old.treatments if each.patient in self.members]
        old.treatments = [each for each in old.treatments if each.patient not in self.members]
        for body in leaving:
            text = "Parts from the others."
            scene.emit(Event(Kind.ROSTER, body.id, text=text, audience=Audience.PARTY))
            new.bodies[body.id] = old.bodies.pop(body.id)
        scene.parties[new.id] = new
        apart = scene.elsewhere(new)
        apart.retune_all()
        orders.remind(apart)
        scene.retune_all()


class Merge(Action):
    """Another party joins this one, and takes up its routine and house rules.

    If that party is behind, it catches up here in one go, with no budget and no safety stop.
    A caller who needs either advances it first.
    """

    do: Literal["merge"] = "merge"
    party: Id

    def apply(self, scene: Scene) -> None:
        here, other = scene.world, scene.parties.get(self.party)
        if other is None or other is here or other.merged:
            raise Refusal("That party is no longer apart.", "party")
        if other.now > here.now:
            raise Refusal("That party is ahead in time, and nobody goes back.", "party")
        if len(here.bodies) + len(other.bodies) > MOST_CHARACTERS:
            raise Refusal(f"A party can have {MOST_CHARACTERS} characters at most.", "party")
        apart = scene.elsewhere(other)
        apart.advance(here.now)
        scene.work += apart.work
        end_routine_exposure(apart)
        if other.routine and not here.routine:
            for body in filter(follows_routine, other.living):
                body.scores = body.scores.model_copy(update={"exertion": "rest"})
        # Hidden NPCs tell nobody what they saw of the parties that they were with.
        told = {} if other.unseen else other.heard | {other.id: here.position}
        for party, position in told.items():
            here.heard[party] = max(position, here.heard.get(party, position))
        here.bodies |= other.bodies
        here.retired |= other.retired
        here.treatments += other.treatments
        for name, stock in other.supplies.stocks.items():
            if left := stock.left(here.now):
                here.supplies.add(here.now, name, left)
        scene.parties[other.id] = World(
            other.id, other.ruleset, now=here.now, last_entry=here.last_entry, merged=True
        )
        for who in other.bodies:
            scene.emit(Event(Kind.ROSTER, who, text="Rejoins.", audience=Audience.PARTY))
        scene.retune_all()


def _share_stocks(old: World, new: World, leaving: list[Body]) -> None:
    mouths = [body.id for body in old.living if draws_on_stock(body)]
    if all(body.scores.hidden for body in leaving):
        return  # or they would bring an empty stock back to a party that has stopped counting
    share = Fraction(sum(body.id in mouths for body in leaving), len(mouths) or 1)
    for name, stock in old.supplies.stocks.items():
        left = stock.left(old.now)
        new.supplies.stocks[name] = Stock(left * share, old.now)
        old.supplies.stocks[name] = Stock(left * (1 - share), old.now)
