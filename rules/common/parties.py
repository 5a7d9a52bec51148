"""Splitting a party, and joining two."""

from typing import Annotated, Literal

from pydantic import Field

from rules.common.roster import MOST_CHARACTERS
from rules.events import Audience, Event, Kind
from rules.facts import fact
from rules.party import PartyState
from rules.quantities.fields import Id
from rules.refusal import Impossible
from rules.retirees import Retirees
from rules.simulation import Simulation
from rules.step import Step


class Split(Step):
    """Split a new party off from this one.

    Those who go take the routine, their weather, the plans and their share of the stocks.
    """

    do: Literal["split"] = "split"
    party: Id
    members: Annotated[tuple[Id, ...], Field(min_length=1, max_length=MOST_CHARACTERS)]

    can_be_planned = False

    def apply(self, sim: Simulation) -> None:
        old = sim.party
        leaving = [who for who in old.bodies if who in self.members]
        if not leaving or self.party in sim.parties:
            raise Impossible("nobody_leaves", "members")
        parts = [part.split(sim, leaving) for part in old.parts]
        new = PartyState(
            self.party,
            old.ruleset,
            old.rules,
            parts,
            Retirees(old.ruleset),
            old.now,
            old.last_entry,
        )
        new.split_off, new.heard = True, old.heard | {old.id: old.position}
        for who in leaving:
            sim.emit(Event(Kind.ROSTER, who, fact=fact("parts"), audience=Audience.PARTY))
            new.bodies[who] = old.bodies.pop(who)
        sim.parties[new.id] = new
        apart = sim.elsewhere(new)
        apart.retune_all()
        apart.note_step()
        sim.retune_all()


class Merge(Step):
    """Another party joins this one, and takes up its routine and house rules.

    If that party is behind, it catches up here in one go, with no budget and no safety stop.
    A caller who needs either advances it first.
    """

    do: Literal["merge"] = "merge"
    party: Id

    can_be_planned = False

    def apply(self, sim: Simulation) -> None:
        here, other = sim.party, sim.parties.get(self.party)
        if other is None or other is here or other.merged:
            raise Impossible("not_apart", "party")
        if other.now > here.now:
            raise Impossible("ahead_in_time", "party")
        if len(here.bodies) + len(other.bodies) > MOST_CHARACTERS:
            raise Impossible("party_full", "party", most=MOST_CHARACTERS)
        apart = sim.elsewhere(other)
        apart.advance(here.now)
        sim.work += apart.work
        for part in here.parts:
            part.absorb(sim, apart)
        # Hidden NPCs tell nobody what they saw of the parties that they were with.
        told = {} if other.unseen else other.heard | {other.id: here.position}
        for party, position in told.items():
            here.heard[party] = max(position, here.heard.get(party, position))
        here.bodies |= other.bodies
        here.retired.take_in(other.retired)
        ended = sim.parties[other.id] = PartyState.begin(other.id, other.ruleset, now=here.now)
        ended.last_entry, ended.merged = here.last_entry, True
        for who in other.bodies:
            sim.emit(Event(Kind.ROSTER, who, fact=fact("rejoins"), audience=Audience.PARTY))
        sim.retune_all()
