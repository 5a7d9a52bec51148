"""The journal as a viewer may read it, newest first."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from django.db.models import Q
from msgspec import Struct

from campaigns.profiles import profile_of
from campaigns.sheets.journal.passages import Passage, read_passages
from campaigns.sheets.labels import Labels
from campaigns.sheets.visibility import Visibility
from rules.common.injuries import WOUND
from rules.events import Audience, Event, Kind
from rules.party import PartyState
from rules.wording import say_event, say_working

ROUTINE = "routine"
MOST_ABOUT = 12


_ALARMING = {Kind.HARMED, Kind.DAMAGED, Kind.WORSENED, Kind.DEEPENED, Kind.DOWN, Kind.DIED}
# These can be seen when the action behind them cannot, so they never carry its note.
_CONSEQUENCES = {Kind.DOWN, Kind.UP, Kind.DIED, Kind.TREATMENT_BROKEN}
# A plan's note is told when it happens, even if the players know that it is coming.
_WITHOUT_NOTE = {*_CONSEQUENCES, Kind.PLAN}


class SentencePart(NamedTuple):
    text: str
    is_name: bool = False  # it stands out, where there is markup


class Line(Struct):
    """One event, told once for all whom it befell alike; or a fold of routine events."""

    at: int
    kind: str
    names: list[str]
    text: str = ""
    blow: list[SentencePart] = []  # for a blow, `text` in parts. It has the names in it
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
    planned: bool = False  # it is a plan's doing, and was not entered then; for GMs only
    secret: bool = False
    alarming: bool = False
    folded: int = 0
    since: int = 0

    def parts(self, separator: str) -> list[SentencePart]:
        """Say who struck whom, or else whom it befell and then, after the separator, what."""
        if self.blow:
            return self.blow
        if not self.names:
            return [SentencePart(self.text)]
        what = SentencePart(self.text and separator + self.text)
        return [SentencePart(", ".join(self.names), is_name=True), what]

    def sentence(self) -> str:
        return "".join(part.text for part in self.parts(": "))


def entries_for(
    visibility: Visibility, party_state: PartyState | None = None, only: str | None = None
) -> Q:
    """All that the viewer may know or only what concerns one party or character."""
    entries = Q(campaign=visibility.campaign.pk) & visibility.journal_filter()
    if only:
        return entries & Q(who=only)
    if party_state and len(visibility.party_states) > 1:
        members = [body.id for body in visibility.bodies(party_state)]
        entries &= Q(party=party_state.id) | Q(who__in=members)
    return entries


def causes_in_lines(passages: Iterable[Passage]) -> Iterator[str]:
    for passage in passages:
        if passage.event:
            yield from (passage.action, passage.event.cause)


def lines_of(
    visibility: Visibility, passages: Sequence[Passage], labels: Labels | None = None
) -> list[Line]:
    """A caller that needs labels for more than these passes its own, to spare a query."""
    labels = labels or Labels(visibility, causes_in_lines(passages))
    return [_line(visibility, passage, labels) for passage in passages]


def told_by(visibility: Visibility, action: str) -> Q:
    """An action's standing entries, found by its place in the log, which is indexed."""
    logged = visibility.campaign.actions.filter(key=action).values_list("do", "at", "entry").first()
    if logged is None:
        return Q(pk__in=[])
    do, at, entry = logged
    # What a plan does later has no place in the log.
    place = Q(action=action, at__gte=at) if do == "plan" else Q(at=at, entry=entry)
    return entries_for(visibility) & Q(struck="") & place


def lines_about(visibility: Visibility, action: str) -> list[Line]:
    """What one action did, in the order in which it happened."""
    passages, _ = read_passages(told_by(visibility, action), MOST_ABOUT)
    return lines_of(visibility, passages[::-1])


def _line(visibility: Visibility, passage: Passage, labels: Labels) -> Line:
    names, event = [visibility.name(who) for who in passage.who], passage.event
    if event is None:
        return Line(passage.at, ROUTINE, sorted(names), folded=passage.folded, since=passage.since)
    if not names and (party := visibility.party_before_join(event)):
        names = [party]
    harm = labels.harm(event.what, event.cause, diagnosed=not event.undiagnosed)
    if event.kind is Kind.PLAN:  # a place's name is typed as it follows "in"
        harm = harm[:1].upper() + harm[1:]
    if event.attacker:
        harm = f"{harm} from {_attacker(visibility, event)}"
    text = say_event(event, harm, visibility.words, several=len(names) > 1)
    line = Line(passage.at, event.kind, names, text)
    line.struck, line.alarming = passage.struck, event.kind in _ALARMING
    label = labels[passage.action]
    if event.attacker and label.do == WOUND and line.text.startswith(f"{harm}: "):
        attacker = _attacker(visibility, event, unseen="Something")
        line.blow = _blow(attacker, names, label.name, line.text.removeprefix(f"{harm}: "))
        line.text = line.sentence()
    if visibility.is_gm:
        line.action, line.secret = passage.action, passage.audience == Audience.GM
        line.planned = bool(event.plan)
    elif event.undiagnosed:
        line.kind = Kind.WORSENED if event.kind is Kind.DEEPENED else event.kind
        line.note = label.note if label.requested else ""  # a GM's words might diagnose it
        return line
    if visibility.is_gm or event.kind not in _WITHOUT_NOTE:
        line.note, line.link, line.late = label.note, label.link, label.late and not event.plan
    if label.requested and event.kind not in _CONSEQUENCES:
        line.signed = label.signed
    if event.kind is Kind.NOTE:
        line.signed, line.note_key = label.signed, passage.action
        line.private, line.addressee = event.audience is Audience.OWNER, label.addressee
    if event.working and all(map(visibility.knows_fully, passage.who)):
        line.working, line.section = (
            say_working(event.working, visibility.words),
            profile_of(visibility.campaign.ruleset).section_of(event, label.do),
        )
    return line


def _blow(attacker: str, targets: list[str], weapon: str, outcome: str) -> list[SentencePart]:
    """Word a blow, as in “Ogre hits Brenna with Club: serious, open.”"""
    return [
        SentencePart(attacker, is_name=True),
        SentencePart(" hits "),
        SentencePart(", ".join(targets), is_name=True),
        SentencePart(f" with {weapon}: {outcome}" if weapon else f": {outcome}"),
    ]


def _attacker(visibility: Visibility, event: Event, unseen: str = "something") -> str:
    hidden = event.attacker_hidden or event.attacker in visibility.hidden
    return unseen if hidden and not visibility.is_gm else visibility.name(event.attacker)
