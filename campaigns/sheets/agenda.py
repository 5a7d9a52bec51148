"""What lies ahead of a party: what is planned, what will end and what will run out."""

from collections.abc import Iterator, Sequence
from textwrap import shorten
from typing import Literal

from msgspec import Struct

from campaigns.sheets.characters.listing import say_whom
from campaigns.sheets.clock.situations import situation_causes, situation_sheets
from campaigns.sheets.history.log import sort_of
from campaigns.sheets.labels import UNKNOWN, Labels
from campaigns.sheets.visibility import Visibility
from rules.body import Body, Layer
from rules.common.members import facts_of
from rules.common.plans import EVERYONE, Planned, is_in_view, is_undiagnosed
from rules.common.situations import BeginSituation
from rules.common.supplies import Supplies
from rules.party import PartyState
from rules.quantities.durations import spell_duration
from rules.step import Step
from rules.timers import NEVER

_LONGEST_NOTE = 80
# The fields of a step whose words say what sort of thing it is.
_TELLING = ("type", "kind", "exertion", "climate", "workload")


class AgendaItem(Struct):
    kind: Literal["plan", "end", "shortage"]
    at: int
    text: str
    details: str = ""
    id: str = ""  # of a plan, for GMs
    last: int | None = None  # when a repeat falls due for the last time, if it has an end
    known: bool = False
    stops: bool = False


def agenda_causes(visibility: Visibility, party_state: PartyState) -> Iterator[str]:
    """The actions whose labels the agenda needs."""
    yield from (plan.id for plan in visibility.plans(party_state))
    yield from situation_causes(party_state)
    yield from (layer.cause for _, layer in _layers(visibility, party_state))


def agenda_of(visibility: Visibility, party_state: PartyState, labels: Labels) -> list[AgendaItem]:
    """Soonest first."""
    plans = visibility.plans(party_state)
    items = [
        *_ends(visibility, party_state, labels),
        *(plan_item(visibility, party_state, plan, labels) for plan in plans),
        *(
            AgendaItem("shortage", stock.due, f"The {name} runs out")
            for name, stock in Supplies.of(party_state).stocks.items()
            if stock.due != NEVER and not stock.empty
        ),
    ]
    return sorted(items, key=lambda item: item.at)


def plan_item(
    visibility: Visibility, party_state: PartyState, plan: Planned, labels: Labels
) -> AgendaItem:
    steps = plan.read_steps(party_state.ruleset)
    if not visibility.is_gm:
        steps = [step for step in steps if is_in_view(party_state, step)]
    named = [who for step in steps if (who := getattr(step, "who", None))]
    others = _names(visibility, party_state, [who for who in named if who != EVERYONE])
    whom = [EVERYONE if EVERYONE in named else "", others]
    return AgendaItem(
        kind="plan",
        at=plan.due,
        text=_title(visibility, plan, steps, labels),
        details=", ".join(
            filter(None, [*whom, *_terms(plan), *_stay(visibility, plan, steps, labels)])
        ),
        id=plan.id if visibility.is_gm else "",
        last=plan.last_due if plan.due < plan.last_due < NEVER else None,
        known=plan.is_public(party_state),
        stops=plan.stops,
    )


def _title(visibility: Visibility, plan: Planned, steps: Sequence[Step], labels: Labels) -> str:
    label = labels[plan.id]
    if not visibility.is_gm and is_undiagnosed(steps):
        return UNKNOWN
    if label.name:
        return label.name[:1].upper() + label.name[1:]
    if visibility.is_gm and label.note:
        return shorten(label.note, _LONGEST_NOTE, placeholder="…")
    if not steps:
        return "A pause"
    first = steps[0].stored()
    said = ", ".join(str(first[name]) for name in _TELLING if first.get(name))
    return f"{sort_of(steps[0].do)}: {said}" if said else sort_of(steps[0].do)


def _terms(plan: Planned) -> Iterator[str]:
    if plan.chance:
        yield f"{plan.chance}% chance"
    if plan.chance_each:
        yield f"{plan.chance_each}% each"
    if plan.every and plan.last_due > plan.due:
        yield f"every {spell_duration(plan.every)}"


def _stay(
    visibility: Visibility, plan: Planned, steps: Sequence[Step], labels: Labels
) -> Iterator[str]:
    """How long planned weather or a place lasts, and its hazard, as far as the viewer may know."""
    if not (step := next((each for each in steps if isinstance(each, BeginSituation)), None)):
        return
    if step.lasts and (visibility.is_gm or step.end_known):
        yield f"for {spell_duration(step.lasts)}"
    if visibility.is_gm and (hazard := step.hazard):
        harm = labels.harm(hazard.step["do"], plan.id)
        yield f"{harm}: {hazard.chance}% each, every {spell_duration(hazard.every)}"


def _party(party_state: PartyState) -> list[str]:
    return [body.id for body in party_state.living if body.scores.of_the_party]


def _names(visibility: Visibility, party_state: PartyState, keys: Sequence[str]) -> str:
    return say_whom(visibility, list(dict.fromkeys(keys)), _party(party_state))


def _whom(visibility: Visibility, party_state: PartyState, keys: Sequence[str]) -> str:
    """Name those whom it concerns, or nobody if it holds for the whole party."""
    return "" if set(_party(party_state)) <= set(keys) else _names(visibility, party_state, keys)


def _layers(visibility: Visibility, party_state: PartyState) -> Iterator[tuple[Body, Layer]]:
    for body in visibility.bodies(party_state):
        if body.alive and visibility.knows_fully(body.id):
            yield from ((body, layer) for layer in body.layers if layer.ends != NEVER)


def _ends(visibility: Visibility, party_state: PartyState, labels: Labels) -> Iterator[AgendaItem]:
    """One line for all that one action has laid on anyone."""
    for each in situation_sheets(visibility, party_state, labels):
        if each.ends:
            text = f"Leaving {each.name}" if each.place else f"{each.name} ends"
            yield AgendaItem("end", each.ends, text, each.whom)
    laid: dict[tuple[int, str], list[tuple[Body, Layer]]] = {}
    for body, layer in _layers(visibility, party_state):
        laid.setdefault((layer.ends, layer.cause), []).append((body, layer))
    for (ends, cause), layers in laid.items():
        said = (visibility.say(fact) for _, layer in layers for fact in facts_of(layer))
        name = labels[cause].name
        text = f"{name} ends" if name else f"No longer: {', '.join(dict.fromkeys(said))}"
        yield AgendaItem(
            "end", ends, text, _whom(visibility, party_state, [body.id for body, _ in layers])
        )
