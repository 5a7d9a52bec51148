"""The whole journal, filtered and a page at a time."""

from collections.abc import Sequence

from msgspec import Struct

from campaigns.sheets.journal.lines import Line, entries_for, lines_of
from campaigns.sheets.journal.passages import Passage, read_passages, unfold
from campaigns.sheets.visibility import Visibility
from rules.events import Kind
from rules.party import PartyState
from rules.timers import END_OF_TIME

PAGE_LINES = 50
FOLD_LINES = 100
_HARM = (Kind.HARMED, Kind.SPARED, Kind.INCUBATING, Kind.DAMAGED, Kind.INFECTION, Kind.CRIPPLED)
_TREATMENT = [kind for kind in Kind if kind.startswith("treatment")]
# Both sorts of worsening are one kind here: telling them apart would diagnose an illness.
KINDS: dict[str, Sequence[str]] = {
    "Harm": (*_HARM, Kind.WORSENED, Kind.DEEPENED, Kind.EFFECT, Kind.DOWN, Kind.DIED),
    "Healing": (Kind.EASED, Kind.GONE, Kind.RESTORED, Kind.UP),
    "Treatment": (*_TREATMENT, Kind.TENDED),
    "Circumstances": (Kind.CIRCUMSTANCE, Kind.SUPPLIES_OUT),
    "Notes": (Kind.NOTE,),
    "Rulings and the clock": (Kind.RULING, Kind.ROSTER, Kind.TIME, Kind.PLAN, Kind.REMINDER),
}


class Page(Struct):
    lines: list[Line]
    # Where the next page begins: a game second, and how many of its lines have been shown.
    until: int | None = None
    passed: int = 0


def journal_page(
    visibility: Visibility, who: str = "", kind: str = "", until: int | None = None, passed: int = 0
) -> Page:
    """Give one page. It is found by game time, since a row's id would count hidden rows too."""
    entries = entries_for(visibility, only=who)
    passages, _ = read_passages(entries, passed + PAGE_LINES + 1, until, KINDS.get(kind, ()))
    shown, following = passages[passed:][:PAGE_LINES], passages[passed + PAGE_LINES :]
    page = Page(_worded(visibility, shown))
    if following:
        page.until = following[0].at
        page.passed = sum(each.at == page.until for each in passages[:-1])
    return page


def fold_page(
    visibility: Visibility,
    party_state: PartyState | None,
    only: str | None,
    since: int = 0,
    until: int = END_OF_TIME,
    kind: str = "",
) -> Page:
    """Give the routine events that one folded line stands for."""
    entries = entries_for(visibility, party_state, only)
    passages, more = unfold(entries, since, until, FOLD_LINES, KINDS.get(kind, ()))
    return Page(_worded(visibility, passages), passages[-1].at - 1 if more else None)


def _worded(visibility: Visibility, passages: list[Passage]) -> list[Line]:
    lines = lines_of(visibility, passages)
    parties = dict(visibility.party_names)
    for line, passage in zip(lines, passages, strict=True):
        if passage.event and not line.names and passage.event.party in parties:
            line.names = [parties[passage.event.party]]
    return lines
