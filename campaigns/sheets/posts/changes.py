"""One character's net change over a span."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from campaigns.sheets.characters.cards import CharacterSheet
from campaigns.sheets.characters.conditions import ConditionSheet, UpcomingSheet
from campaigns.sheets.characters.scores import pool_labels
from campaigns.sheets.labels import Labels
from campaigns.sheets.posts.bookmarks import PENALTY, NotedHealth, key_of, noteworthy
from campaigns.sheets.posts.status_lines import standing_with_cause
from campaigns.sheets.visibility import Visibility
from rules.common.marks import AILMENT
from rules.events import Event, Kind
from rules.parts import State
from rules.quantities.arithmetic import plain, signed
from rules.wording import say_event

MOST_NAMED = 4
_ONSETS = (Kind.HARMED, Kind.DAMAGED, Kind.EFFECT, Kind.INFECTION)
_UNHARMED = {"fit", "tired"}


class CharacterChange(Struct):
    who: str
    name: str
    parts: list[str]  # such as "hurt → down from frostbite", or "over: Dysentery"
    next: UpcomingSheet | None = None


def change_of(
    visibility: Visibility,
    card: CharacterSheet,
    before: NotedHealth | None,
    events: Sequence[Event],
    labels: Labels,
    entered: Sequence[Event] = (),
) -> CharacterChange | None:
    """Compare a card with what its reader last saw. Events add what came and went between.

    What the reader has `entered` themselves is no news.
    """
    own = [event for event in entered if event.who == card.id]
    now, was = NotedHealth.of(card), before.standing if before else "fit"
    moved = was != now.standing and not {was, now.standing} <= _UNHARMED
    standing = standing_with_cause(card)
    parts = [f"{was} → {standing}" if moved and before else standing]
    if card.state == State.DEAD:
        return CharacterChange(card.id, card.name, parts) if moved and (events or not own) else None
    comparable = before if before and before.full == now.full else None
    if comparable and own:
        touched = {f"{event.what}/{event.cause}" for event in own}
        known = {key: weight for key, weight in now.conditions.items() if key in touched}
        comparable = replace(comparable, conditions=comparable.conditions | known)
    figures = _figures(visibility, comparable, now) if comparable else {}
    news = [*_conditions(card, comparable, events, labels), *_turns(visibility, card, events)]
    if own and not (events or news):
        return None
    # A penalty that moves with nothing else to tell is tiredness.
    if not (moved or news or figures.keys() - {PENALTY}):
        return None
    return CharacterChange(card.id, card.name, [*parts, *figures.values(), *news], _next(card))


def _figures(visibility: Visibility, before: NotedHealth, now: NotedHealth) -> dict[str, str]:
    said = {}
    for name, figure in now.figures.items():
        if (was := before.figures.get(name, figure)) == figure:
            continue
        if name == PENALTY:
            said[name] = f"penalty {signed(was)} → {signed(figure)}"
        else:
            said[name] = f"{pool_labels(visibility.campaign)[name]} {plain(was)} → {plain(figure)}"
    return said


def _conditions(
    card: CharacterSheet, before: NotedHealth | None, events: Sequence[Event], labels: Labels
) -> list[str]:
    def told(*kinds: Kind) -> list[str]:
        return [
            labels.harm(event.what, event.cause, diagnosed=not event.undiagnosed)
            for event in events
            if event.kind in kinds and event.what
        ]

    now, weights = noteworthy(card), NotedHealth.of(card).conditions
    earlier = before.conditions if before else {}
    begun, declined, eased = told(*_ONSETS), told(Kind.WORSENED, Kind.DEEPENED), told(Kind.EASED)
    groups: dict[str, list[str]] = {"new": [], "worse": [], "better": []}
    for each in now:
        key = key_of(each)
        shift = weights[key] - earlier.get(key, weights[key])
        if key not in earlier and (before or each.name in begun or not each.cause):
            groups["new"].append(_with_severity(each))
        elif shift := shift or (each.name in declined) - (each.name in eased):
            groups["worse" if shift > 0 else "better"].append(_with_severity(each))
    # The elements act by routine events, so only the earlier card tells that they have let go.
    keys = (key.partition("/") for key in earlier)
    elements = [labels.harm(what, "") for what, _, cause in keys if not cause and what != AILMENT]
    remaining = {each.name for each in now}
    over = [name for name in [*told(Kind.GONE), *elements] if name not in remaining]
    groups["treated"] = [name for name in told(Kind.TREATMENT_WORKED) if name not in over]
    groups["over"] = over
    groups["lasting harm"] = told(Kind.CRIPPLED)
    return [f"{word}: {_listed(names)}" for word, names in groups.items() if names]


def _turns(visibility: Visibility, card: CharacterSheet, events: Sequence[Event]) -> Iterator[str]:
    """What a card does not keep: a fall that is over, and coming or going."""
    if card.state == State.UP and any(event.kind is Kind.DOWN for event in events):
        yield "went down, and is up again"
    if moves := [event for event in events if event.kind is Kind.ROSTER]:
        yield say_event(moves[-1], "", visibility.words).lower().removesuffix(".")


def _next(card: CharacterSheet) -> UpcomingSheet | None:
    _, step = card.next_step
    owner = next((each for each in card.conditions if any(s is step for s in each.course)), None)
    if step is None or (owner and (owner.tiring or owner.looming)):
        return None
    joint = ", " if "," in step.text else " "  # as in "Frostbite, with shelter, gone"
    return UpcomingSheet(f"{owner.name}{joint}{step.text}" if owner else step.text, step.at)


def _with_severity(condition: ConditionSheet) -> str:
    return f"{condition.name} ({condition.severity})" if condition.severity else condition.name


def _listed(names: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(names))
    rest = f" and {len(distinct) - MOST_NAMED} more" if distinct[MOST_NAMED:] else ""
    return ", ".join(distinct[:MOST_NAMED]) + rest
