"""The journal as a viewer may read it, newest first."""

from collections.abc import Iterable, Iterator, Sequence

from django.db.models import Q
from msgspec import Struct

from campaigns.sheets.labels import Labels
from campaigns.sheets.passages import Passage, read_passages
from campaigns.sheets.sight import Sight
from campaigns.sheets.units import in_imperial
from rules.events import Audience, Event, Kind
from rules.survival.exposure import HEALING_INTERVALS
from rules.telling import tell
from rules.world import World

ROUTINE = "routine"
MOST_ABOUT = 12


# Which section of the rules page explains a working.
_EVENT_SECTIONS = {
    Kind.TREATMENT_WORKED: "treatment",
    Kind.TREATMENT_FAILED: "treatment",
    Kind.INFECTION: "infection",
    Kind.RESTORED: "magic",
}
_ACTION_SECTIONS = {
    "fall": "fall",
    "stamina": "stamina",
    "suffocate": "suffocation",
    "clean": "infection",
    "dress": "infection",
    "extract": "infection",
}
_ALARMING = {Kind.HARMED, Kind.DAMAGED, Kind.WORSENED, Kind.DEEPENED, Kind.DOWN, Kind.DIED}
# These can be seen when the action behind them cannot, so they never carry its note.
_CONSEQUENCES = {Kind.DOWN, Kind.UP, Kind.DIED, Kind.TREATMENT_BROKEN}


class Line(Struct):
    """One event, told once for all whom it befell alike; or a fold of routine events."""

    at: int
    kind: str
    names: list[str]
    text: str = ""
    working: str = ""
    section: str = ""  # of the rules page, for the working
    action: str = ""  # the key of the action that it tells of; for GMs only
    note: str = ""
    link: str = ""
    signed: str = ""
    note_key: str = ""  # for a note, by which it can be changed
    private: bool = False  # a note for one player and the GMs
    addressee: str = ""
    struck: str = ""
    late: bool = False
    secret: bool = False
    alarming: bool = False
    folded: int = 0
    since: int = 0


def entries_for(sight: Sight, world: World | None = None, only: str | None = None) -> Q:
    """All that the viewer may know or only what concerns one party or character."""
    entries = Q(campaign=sight.campaign.pk) & sight.journal_filter()
    if only:
        return entries & Q(who=only)
    if world and len(sight.worlds) > 1:
        members = [body.id for body in sight.bodies(world)]
        entries &= Q(party=world.id) | Q(who__in=members)
    return entries


def causes_of(passages: Iterable[Passage]) -> Iterator[str]:
    for passage in passages:
        if passage.event:
            yield from (passage.action, passage.event.cause)


def lines_of(sight: Sight, passages: Sequence[Passage], labels: Labels | None = None) -> list[Line]:
    """A caller that needs labels for more than these passes its own, to spare a query."""
    labels = labels or Labels(sight, causes_of(passages))
    return [_line(sight, passage, labels) for passage in passages]


def told_by(sight: Sight, action: str) -> Q:
    """An action's standing entries, found by its place in the log, which is indexed."""
    place = sight.campaign.actions.filter(key=action).values("at", "entry").first()
    return entries_for(sight) & (Q(struck="", **place) if place else Q(pk__in=[]))


def lines_about(sight: Sight, action: str) -> list[Line]:
    """What one action did, in the order in which it happened."""
    passages, _ = read_passages(told_by(sight, action), MOST_ABOUT)
    return lines_of(sight, passages[::-1])


def _line(sight: Sight, passage: Passage, labels: Labels) -> Line:
    names, event = [sight.name(who) for who in passage.who], passage.event
    if event is None:
        return Line(passage.at, ROUTINE, sorted(names), folded=passage.folded, since=passage.since)
    if not names and (party := sight.party_before_join(event)):
        names = [party]
    harm = labels.harm(event.what, event.cause, diagnosed=not event.undiagnosed)
    line = Line(passage.at, event.kind, names, tell(event, harm, sight.name(event.healer)))
    line.struck, line.alarming = passage.struck, event.kind in _ALARMING
    label = labels[passage.action]
    if sight.is_gm:
        line.action, line.secret = passage.action, passage.audience == Audience.GM
    elif event.undiagnosed:
        line.kind = Kind.WORSENED if event.kind is Kind.DEEPENED else event.kind
        line.note = label.note if label.requested else ""  # a GM's words might diagnose it
        return line
    if sight.is_gm or event.kind not in _CONSEQUENCES:
        line.note, line.link, line.late = label.note, label.link, label.late
    if event.kind is Kind.NOTE:
        line.signed, line.note_key = label.signed, passage.action
        line.private, line.addressee = event.audience is Audience.OWNER, label.addressee
    if event.working and all(map(sight.knows_fully, passage.who)):
        line.working, line.section = event.working, _section(event, label.do)
    if sight.campaign.imperial:
        line.text = line.text.replace(event.text, in_imperial(event.text))
        line.working = in_imperial(line.working)
    return line


def _section(event: Event, do: str) -> str:
    if event.what in HEALING_INTERVALS and event.kind not in _EVENT_SECTIONS:
        return "exposure"
    return _EVENT_SECTIONS.get(event.kind) or _ACTION_SECTIONS.get(do) or event.what or "pain"
