"""What happened to a party as a whole: weather, places, supplies and fights."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from campaigns.sheets.labels import Labels
from campaigns.sheets.visibility import Visibility
from rules.common.situations import SITUATION
from rules.events import Event, Kind
from rules.wording import say_event

MOST_HAPPENINGS = 8
_OF_THE_PARTY = (Kind.CIRCUMSTANCE, Kind.SUPPLIES_OUT, Kind.RULING)
_ROUTINE_TURNS = "block.begins"
# By the code of its ending, how to tell what both began and ended within the span.
_WHOLE = {"situation.ends": "{}.", "place.left": "In {}.", "fight.ends": "A fight."}


class Happening(Struct):
    text: str
    at: int
    until: int | None = None  # when it ended, or happened last
    times: int = 1
    weighty: bool = False  # it is kept when there are too many


def happenings_of(
    visibility: Visibility, events: Sequence[Event], labels: Labels
) -> tuple[list[Happening], int]:
    """Give them oldest first, with repeats told once, and count those that are left out."""
    alike: dict[str, Happening] = {}
    for each in _each_happening(visibility, events, labels):
        first = alike.setdefault(each.text, each)
        if first is not each:
            first.times, first.until = first.times + 1, each.until or each.at
    by_weight = sorted(alike.values(), key=lambda each: (each.weighty, each.at))
    kept = {each.text for each in by_weight[-MOST_HAPPENINGS:]}
    return [each for each in alike.values() if each.text in kept], len(alike) - len(kept)


def _each_happening(
    visibility: Visibility, events: Sequence[Event], labels: Labels
) -> list[Happening]:
    happenings: list[Happening] = []
    begun: dict[str, Happening] = {}  # by cause, which a fight has none of
    for event in _once_for_all(events):
        code, name = event.fact.code if event.fact else "", labels.harm(event.what, event.cause)
        if code == _ROUTINE_TURNS:
            continue
        if code in _WHOLE and (start := begun.pop(event.cause, None)):
            start.text, start.until = _WHOLE[code].format(name), event.at
            continue
        lasting = event.what == SITUATION or code.startswith("fight.")
        weighty = lasting or event.kind is Kind.SUPPLIES_OUT
        text = say_event(event, name, visibility.words)
        happenings.append(Happening(text, event.at, weighty=weighty))
        if lasting and code not in _WHOLE:
            begun[event.cause] = happenings[-1]
    return happenings


def _once_for_all(events: Iterable[Event]) -> Iterable[Event]:
    """Weather and places have an event for each who is in them."""
    found: dict[object, Event] = {}
    for event in events:
        if event.kind in _OF_THE_PARTY and (not event.who or event.what == SITUATION):
            found.setdefault((event.at, event.entry, event.cause, repr(event.fact)), event)
    return found.values()
