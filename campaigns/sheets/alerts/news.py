"""What a write brought that is worth an alert."""

from collections.abc import Iterator

from msgspec import Struct

from campaigns.models import Topic
from campaigns.sheets.alerts.facts import AlertFact, ClockPaused, ClockStopped, Happened
from campaigns.sheets.clock.stops import known_stops
from campaigns.sheets.visibility import Visibility
from rules.events import Event, Kind
from rules.stops import Peril, Stop

_AILMENTS = ("disease", "poison")


class News(Struct, omit_defaults=True):
    stops: list[Stop] = []
    pauses: dict[str, str] = {}  # by party; only those with a reason that everyone is shown
    events: list[Event] = []

    def __bool__(self) -> bool:
        return bool(self.stops or self.pauses or self.events)

    def __add__(self, later: "News") -> "News":
        return News(
            self.stops + later.stops, self.pauses | later.pauses, self.events + later.events
        )


def topic_of(event: Event) -> Topic | None:
    """The topic that an event is news under, if any.

    A fall under the GM's own blow is told in the story. One under the clock's is not.
    """
    kind, by_the_clock = event.kind, not event.entry
    if event.untold:
        return None
    if event.onset and (by_the_clock or event.undiagnosed):
        return Topic.SYMPTOMS
    if kind is Kind.HARMED:
        delayed = event.what == "condition" and by_the_clock
        return Topic.SYMPTOMS if event.undiagnosed or event.what in _AILMENTS or delayed else None
    if kind is Kind.REMINDER:
        return Topic.STOP
    if kind is Kind.INFECTION and event.value:
        return Topic.SYMPTOMS
    if kind is Kind.DOWN or kind is Kind.DIED:
        return Topic.DANGER if by_the_clock else None
    return Topic.SUPPLIES if kind is Kind.SUPPLIES_OUT else None


def facts_of(visibility: Visibility, news: News) -> Iterator[AlertFact]:
    """The news as facts. A fall that stopped the clock is told once, as the stop's reason."""
    stops = known_stops(visibility, news.stops)
    falls = {(stop.who, stop.at) for stop in stops if stop.peril is Peril.DOWN}
    yield from map(ClockStopped, stops)
    yield from (ClockPaused(party, reason) for party, reason in news.pauses.items() if reason)
    for event in news.events:
        told = event.kind is Kind.DOWN and (event.who, event.at) in falls
        if not told and (topic := topic_of(event)):
            yield Happened(event, topic)
