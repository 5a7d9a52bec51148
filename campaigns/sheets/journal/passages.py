"""The journal's rows, gathered into what will be one line each. `lines` puts them into words."""

from collections.abc import Collection
from typing import Self

from django.db.models import Q
from msgspec import Struct, json

from campaigns.models import JournalEntry
from campaigns.sheets.journal.rows import JournalRow, newest_first, read_run
from rules.common.injuries import WOUND
from rules.events import Event, Kind
from rules.facts import Fact

_read_event = json.Decoder(Event).decode


class Passage(Struct):
    """What will become one line."""

    at: int
    who: list[str]
    event: Event | None = None
    action: str = ""
    struck: str = ""
    audience: int = 0
    folded: int = 0
    since: int = 0

    @classmethod
    def of(cls, event: Event) -> Self:
        who = [event.who] if event.who else []
        return cls(event.at, who, event, event.plan, audience=event.audience)


def read_passages(
    entries: Q, count: int, until: int | None = None, kinds: Collection[str] = ()
) -> tuple[list[Passage], bool]:
    """The newest `count`, and whether there are more. Rows are never counted: their number
    depends on how time was sliced, and so on events that a player may not know of."""
    passages: list[Passage] = []
    for row in newest_first(entries, count, until, kinds):
        if passages and _absorbs(passages[-1], row):
            continue
        if len(passages) == count:
            return passages, True
        passages.append(_passage(row))
    return passages, False


def unfold(
    entries: Q, since: int, until: int, count: int, kinds: Collection[str] = ()
) -> tuple[list[Passage], bool]:
    """The newest routine events between two game seconds, ending on a whole second."""
    events: list[Event] = []
    runs = JournalEntry.objects.filter(
        entries, run_length__gt=0, at__gte=since, run_since__lte=until
    ).order_by("-at")
    for at, run in runs.values_list("at", "run").iterator(chunk_size=50):
        if len(events) > count and at < events[count].at:
            break
        within = (event for event in reversed(read_run(run)) if since <= event.at <= until)
        events += [event for event in within if not kinds or event.kind in kinds]
        events.sort(key=lambda event: (-event.at, event.who, event.party, event.audience))
    shown = [event for event in events if len(events) <= count or event.at >= events[count - 1].at]
    passages = [Passage.of(event) for event in shown]
    return passages, bool(shown) and shown[-1].at > since


def _passage(row: JournalRow) -> Passage:
    return Passage(
        at=row.at,
        who=[row.who] if row.who else [],
        event=_read_event(row.event) if row.event else None,
        action=row.action,
        struck=row.struck,
        audience=row.audience,
        folded=row.run_length,
        since=row.run_since,
    )


def _absorbs(passage: Passage, row: JournalRow) -> bool:
    if passage.folded and row.run_length:
        passage.folded += row.run_length
        passage.since, passage.at = min(passage.since, row.run_since), max(passage.at, row.at)
    elif passage.event and (working := _secret_working(passage.event, row)):
        passage.event.working = working
    elif (wound := passage.event) and (blame := _blame(passage, wound, row)):
        wound.what, wound.cause, wound.undiagnosed = blame.what, blame.cause, blame.undiagnosed
        wound.working, passage.audience = [*blame.working, *wound.working], row.audience
    elif not (passage.event and row.event and _befell_alike(passage, passage.event, row)):
        return False
    if row.who and row.who not in passage.who:
        passage.who.insert(0, row.who)
    return True


def _secret_working(onset: Event, row: JournalRow) -> list[Fact]:
    """Find the secret working that belongs to an onset.

    An undiagnosed ailment's working is an event of its own, which only GMs get. If the ailment
    begins at once, one line tells both.
    """
    if not (onset.undiagnosed and onset.kind is Kind.HARMED and row.at == onset.at and row.event):
        return []
    event = _read_event(row.event)
    same = (event.kind, event.who, event.cause) == (Kind.INCUBATING, onset.who, onset.cause)
    return event.working if same and not onset.working else []


def _blame(passage: Passage, wound: Event, row: JournalRow) -> Event | None:
    """Find the effect that dealt a nameless wound.

    The whole party sees the wound, and fewer may know its cause. They get one line for both.
    """
    nameless = (wound.kind, wound.what, wound.cause) == (Kind.DAMAGED, WOUND, "")
    together = (row.at, [row.who], row.struck) == (passage.at, passage.who, passage.struck)
    if not (nameless and together and row.event):
        return None
    event = _read_event(row.event)
    return event if event.fact and event.fact.code == "effect.deals" else None


def _befell_alike(passage: Passage, told: Event, row: JournalRow) -> bool:
    if (row.action, row.struck, row.audience) != (passage.action, passage.struck, passage.audience):
        return False
    if not (row.action or told.kind is Kind.CIRCUMSTANCE):  # the clock's other lines stay apart
        return False
    event = _read_event(row.event)
    event.who = told.who
    return bool(row.who) and row.who not in passage.who and event == told
