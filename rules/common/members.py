"""The members' own turn within a second, and the end of what was laid over them for a time."""

from collections.abc import Iterator

from rules.body import Body, Layer
from rules.description import Description, hedge
from rules.events import Event, Kind
from rules.facts import Fact, fact
from rules.parts import PartyPart
from rules.party import PartyState
from rules.refusal import Impossible
from rules.settings import Scores
from rules.simulation import Simulation
from rules.timers import NEVER, earliest

MOST_LAYERS = 100


class Members(PartyPart, tag="members"):
    """The bodies' turn: each that is due recovers, is harmed, is reckoned, and may
    infect others.
    """

    def due(self, party: PartyState) -> int:
        return earliest(party.bodies.values())

    def pass_second(self, sim: Simulation) -> None:
        now, turns = sim.now, []
        for body in sim.party.bodies.values():
            if body.due <= now:
                turns.append((body, [part for part in body.reckoned.active if part.due <= now]))
        sim.work += len(turns)
        # Bodies bear on each other only once they are reckoned, so each can take its turn whole.
        for body, parts in turns:
            for part in parts:
                part.recover(sim, body)
            for part in parts:
                if part.due <= now:
                    part.harm(sim, body)
        for body, _ in turns:
            sim.reckon(body)
        for body, parts in turns:
            for part in parts:
                part.spread(sim, body)

    def describe(self, description: Description, body: Body, party: PartyState) -> None:
        if description.in_full and body.alive:
            description.circumstances[:0] = _out_of_the_ordinary(body.scores)


class Layers(PartyPart, tag="layers"):
    """Ends the layers whose time is up."""

    def due(self, party: PartyState) -> int:
        bodies = party.bodies.values()
        ends = [
            layer.ends for body in bodies if body.layers and body.alive for layer in body.layers
        ]
        return min(ends) if ends else NEVER

    def pass_second(self, sim: Simulation) -> None:
        for body in [each for each in sim.party.bodies.values() if each.layers and each.alive]:
            over = [layer for layer in body.layers if layer.ends <= sim.now]
            if not over:
                continue
            body.keep_layers([layer for layer in body.layers if layer.ends > sim.now])
            for cause in dict.fromkeys(layer.cause for layer in over):
                laid = [each for layer in over if layer.cause == cause for each in facts_of(layer)]
                told = fact("layer.over", laid=laid)
                sim.emit(Event(Kind.CIRCUMSTANCE, body.id, cause=cause, fact=told))
            sim.work += 1
            sim.retune(body)
            sim.note_step()

    def describe(self, description: Description, body: Body, party: PartyState) -> None:
        """Mark the times on a card that the end of a layer may change."""
        ends = min([layer.ends for layer in body.layers], default=NEVER)
        for course in (description.outlook, *(each.course for each in description.ailments)):
            hedge([each for each in course if not each.proviso], ends, fact("proviso.layer"))


def lay(body: Body, layer: Layer) -> None:
    if len(body.layers) >= MOST_LAYERS:
        raise Impossible("too_many_layers", "lasts", most=MOST_LAYERS)
    body.lay(layer)


def facts_of(layer: Layer) -> list[Fact]:
    """What a layer lays over the standing values."""
    if layer.scores:
        return [layer.scores.fact_of(name) for name in layer.names]
    return [fact("exposed", type=layer.exposure)]


def _out_of_the_ordinary(scores: Scores) -> Iterator[Fact]:
    if scores.exertion != "rest":
        yield fact(f"activity.{scores.exertion}")
    for name, share in (("food", scores.food), ("water", scores.water)):
        if share < 1:
            yield fact("ration.short" if share else "ration.none", stock=name, share=str(share))
    if scores.workload != "active":
        yield fact(f"workload.{scores.workload}")
    if scores.climate != "mild":
        yield fact("climate", climate=scores.climate)
    yield from (fact(name) for name in ("isolated", "excused") if getattr(scores, name))
