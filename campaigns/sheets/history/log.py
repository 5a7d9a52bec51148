"""One action of the log, for GMs: what it was, who entered it, and how it has been corrected."""

from collections.abc import Iterable
from datetime import datetime

from django.db.models import Q
from msgspec import Struct
from msgspec.structs import replace

from campaigns.models import Action
from campaigns.sheets.journal.lines import Line, causes_in_lines, entries_for, lines_of
from campaigns.sheets.journal.passages import Passage, read_passages
from campaigns.sheets.labels import Labels
from campaigns.sheets.visibility import Visibility
from rules.events import Event, Kind
from rules.facts import load_fact
from rules.quantities.durations import say_duration

_MOST_NAMED = 4
_MOST_LINES = 40
_TREATMENT_ENDS = {Kind.TREATMENT_WORKED, Kind.TREATMENT_FAILED, Kind.TREATMENT_BROKEN}
# The rest are called by their own names.
_SORTS = {
    "arrive": "Arrival",
    "breathe": "Air",
    "cancel": "Calling off a plan",
    "clean": "Cleaning a wound",
    "condition": "Harm",
    "diagnose": "Diagnosis",
    "dress": "Dressing a wound",
    "end_combat": "End of combat",
    "end_situation": "Leaving weather or a place",
    "expose": "Exposure",
    "extract": "Extraction",
    "heal": "Healing by magic",
    "magic": "Healing by magic",
    "mark": "Lasting injury",
    "merge": "Join",
    "narrow": "Narrowing a penalty",
    "order": "Standing order",
    "remove": "Removal",
    "retire": "Retirement",
    "return": "Return to play",
    "revive": "Return to life",
    "set": "Circumstances or scores",
    "situation": "Weather or place",
    "suffocate": "Suffocation",
    "supply": "Supplies",
    "treat": "Treatment",
}


class Mention(Struct):
    key: str
    title: str
    at: int
    dormant: str  # why it is impossible, if it is
    dormant_for: list[str]  # by name, if it still stands for others


class Revision(Struct):
    caption: str
    made_at: datetime
    moved_from: int | None


class EntrySheet(Struct):
    key: str
    title: str
    at: int
    party: str  # its name, if there has been more than one
    signed: str
    entered_at: datetime
    undone: bool
    dormant: str
    dormant_for: list[str]
    lines: list[Line]
    revisions: list[Revision]

    @property
    def can_be_hidden(self) -> bool:
        return any(line.struck and not line.secret for line in self.lines)


def sort_of(do: str) -> str:
    return _SORTS.get(do) or do.replace("_", " ").capitalize()


def title_of(visibility: Visibility, action: Action) -> str:
    """Give an action's title, as in: Wound “Wolf bite”: Ada, Bo."""
    first = action.steps[0]
    if action.do == "skip":
        sort = "Scheduled step" if action.scheduled else "Skip"
        return f"{sort} of {say_duration(action.at - first['since'])}"
    sort = sort_of(action.do)
    names = [visibility.name(who) for who in action.characters]
    if action.do == "merge":
        names = [visibility.party_name(key) for key in (action.party, first["party"])]
    listed = ", ".join(names[:_MOST_NAMED]) + (" and others" if names[_MOST_NAMED:] else "")
    title = f"{sort} “{action.name}”" if action.name else sort
    return f"{title}: {listed}" if names else title


def mention_of(
    visibility: Visibility, action: Action, dormant: str = "", dormant_for: Iterable[str] = ()
) -> Mention:
    names = [visibility.name(who) for who in dormant_for]
    return Mention(
        action.key,
        title_of(visibility, action),
        action.at,
        visibility.say(load_fact(dormant)),
        names,
    )


def outcome_of(visibility: Visibility, action: Action, events: Iterable[Event]) -> list[Line]:
    """What an action comes to among a replay's events, with the end of any treatment it begins."""
    own: list[Event] = []
    under_way: set[tuple[str, str]] = set()
    for event in events:
        treatment = (event.healer, event.who)
        ending = event.kind in _TREATMENT_ENDS and treatment in under_way
        if ending:
            under_way.remove(treatment)
        if event.entry == action.entry and event.kind is Kind.TREATMENT_BEGUN:
            under_way.add(treatment)
        if ending or event.entry == action.entry:
            own.append(event)
    passages = [
        replace(Passage.of(event), action=action.key)
        if event.entry == action.entry
        else Passage.of(event)
        for event in own[:_MOST_LINES]
        if not event.untold
    ]
    labels = Labels(visibility, causes_in_lines(passages))
    labels.assume(action)
    return lines_of(visibility, passages, labels)


def entry_sheet(visibility: Visibility, action: Action) -> EntrySheet:
    revisions = [
        Revision(each.caption, each.made_at, each.former and each.former["at"])
        for each in action.corrections.order_by("pk")
    ]
    told = entries_for(visibility) & Q(action=action.key)
    # An undone skip's line goes back with the clock, and a plan goes on telling.
    if action.do not in ("skip", "plan"):
        earlier = (each.moved_from for each in revisions if each.moved_from is not None)
        told &= Q(at__in=[action.at, *earlier])
    passages, _ = read_passages(told, _MOST_LINES)
    return EntrySheet(
        key=action.key,
        title=title_of(visibility, action),
        at=action.at,
        party=visibility.party_name(action.party)
        if len(visibility.campaign_state.parties) > 1
        else "",
        signed="the schedule" if action.scheduled else action.signed,
        entered_at=action.entered_at,
        undone=action.undone,
        dormant=visibility.say(load_fact(action.dormant)),
        dormant_for=[visibility.name(who) for who in action.dormant_for],
        lines=lines_of(visibility, passages),
        revisions=revisions,
    )
