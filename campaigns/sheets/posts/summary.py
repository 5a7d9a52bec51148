"""The summary of a span for one viewer: for the board, a post, the digest and chat commands."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from django.db.models import Exists, OuterRef, Q, Value
from msgspec import Struct, json

from campaigns.models import JournalEntry
from campaigns.sheets.agenda import AgendaItem, agenda_causes, agenda_of
from campaigns.sheets.characters.cards import CharacterSheet, causes_on_cards
from campaigns.sheets.clock.situations import situation_causes
from campaigns.sheets.journal.lines import ROUTINE, Line, entries_for, lines_of
from campaigns.sheets.journal.passages import Passage
from campaigns.sheets.labels import Labels
from campaigns.sheets.posts.bookmarks import Bookmark, bookmark_here, entries_since
from campaigns.sheets.posts.changes import CharacterChange, change_of
from campaigns.sheets.posts.happenings import Happening, happenings_of
from campaigns.sheets.posts.status_lines import status_cards
from campaigns.sheets.stamps import stamp_of
from campaigns.sheets.visibility import Visibility
from rules.events import Audience, Event, Kind
from rules.party import PartyState

MOST_EVENTS = 1000
MOST_CORRECTIONS = 4
MOST_NOTES = 5
MOST_AHEAD = 3
DAYS_AHEAD = 7

_read_event = json.Decoder(Event).decode


class SummarySheet(Struct):
    party: str  # its name
    since: int
    now: int
    happenings: list[Happening]
    left_out: int  # of the happenings
    unread_before: int | None  # if the span has too many events, when the oldest that was read came
    corrections: list[str]
    notes: list[str]
    changes: list[CharacterChange]
    ahead: list[AgendaItem]
    skipped: bool  # the span holds a skip, or a scheduled step

    def __bool__(self) -> bool:
        """Say whether anything happened."""
        return any(self._news) or self.unread_before is not None

    @property
    def stamp(self) -> str:
        """A hash of the news, which the mere passing of time does not change."""
        return stamp_of(self._news)

    @property
    def _news(self) -> tuple[Sequence[object], ...]:
        return self.happenings, self.corrections, self.notes, self.changes


class Summary:
    """Reads a party's news for a viewer, in the same few queries however long the span.

    What the user whose id is `author` has entered or corrected is left out, and so are private
    notes if it is `for_a_post`.
    """

    def __init__(
        self,
        visibility: Visibility,
        party_state: PartyState,
        since: Bookmark | None = None,
        author: int | None = None,
        *,
        for_a_post: bool = False,
    ) -> None:
        self.visibility, self.party_state, self._since = visibility.disclosing(), party_state, since
        self._passages: list[Passage] = []
        self._notes: list[Passage] = []
        self._entered: list[Event] = []  # by the author
        self._unread_before: int | None = None
        self._read(author, for_a_post)
        causes = [
            *(each.event.cause for each in self._passages if each.event),
            *(each.action for each in self._passages if each.struck),
            *(each.action for each in self._notes[-MOST_NOTES:]),
            *causes_on_cards(party_state),
            *situation_causes(party_state),
            *agenda_causes(visibility, party_state),
        ]
        self.labels = Labels(visibility, causes)
        self.cards = status_cards(self.visibility, party_state, self.labels)

    @property
    def end(self) -> Bookmark:
        """Where the next summary takes up."""
        return bookmark_here(self.visibility, self.party_state, self._friends)

    @cached_property
    def sheet(self) -> SummarySheet:
        visibility, party_state = self.visibility, self.party_state
        events = [each.event for each in self._passages if each.event and not each.struck]
        happenings, left_out = happenings_of(visibility, events, self.labels)
        now, day = visibility.game_time(party_state), visibility.dates.day
        agenda = agenda_of(visibility, party_state, self.labels)[:MOST_AHEAD]
        return SummarySheet(
            party=visibility.party_name(party_state.id),
            since=min(self._since.at, now) if self._since else 0,
            now=now,
            happenings=happenings,
            left_out=left_out,
            unread_before=self._unread_before,
            corrections=self._corrections(),
            notes=self._say_notes(),
            changes=self._changes(events),
            ahead=[each for each in agenda if day(each.at) - day(now) <= DAYS_AHEAD],
            skipped=any(event.kind is Kind.TIME for event in events),
        )

    @property
    def _friends(self) -> list[CharacterSheet]:
        return [card for card in self.cards if not self.party_state.bodies[card.id].scores.foe]

    def _read(self, author: int | None, for_a_post: bool) -> None:
        """Sort the latest events, oldest first. Routine ones are left unread."""
        visibility, party_state = self.visibility, self.party_state
        rows = list(
            JournalEntry.objects.filter(entries_for(visibility, party_state))
            .filter(entries_since(visibility, party_state, self._since))
            .exclude(Q(kind=ROUTINE) | self._is_withheld(for_a_post))
            .order_by("-at", "-entry", "-id")
            .annotate(own=self._is_by(author))
            .values_list("event", "struck", "action", "own")[: MOST_EVENTS + 1]
        )
        if rows[MOST_EVENTS:]:
            self._unread_before = _read_event(rows[MOST_EVENTS - 1][0]).at
        for text, struck, action, own in reversed(rows[:MOST_EVENTS]):
            passage = Passage.of(event := _read_event(text))
            passage.struck, passage.action = struck, action
            if event.kind is Kind.NOTE:
                self._notes += [] if own or struck else [passage]
            elif own:
                self._entered.append(event)
            else:
                self._passages.append(passage)

    def _is_withheld(self, for_a_post: bool) -> Q:
        """Match what making a character's figures public does not make public.

        The database leaves it out, or it would count toward the most that are read.
        """
        disclosed = self.visibility.disclosed
        private = Q(kind=Kind.NOTE, audience__gt=Audience.PARTY)
        withheld = private if for_a_post else private & Q(who__in=list(disclosed))
        in_part = [who for who, everything in disclosed.items() if not everything]
        return withheld | Q(who__in=in_part, event__contains='"undiagnosed":true')

    def _is_by(self, author: int | None) -> Q | Value:
        """Match the journal's rows of what a user has entered or corrected in the span."""
        if not (author and self._since):
            return Value(False)
        entered = Q(author=author, corrections=None)
        corrected = Q(corrections__author=author, corrections__made_at__gt=self._since.made_at)
        actions = self.visibility.campaign.actions.filter(
            entered | corrected, key=OuterRef("action")
        )
        return Q(Exists(actions), entry__gt=0)  # what a plan does later is the clock's doing

    def _corrections(self) -> list[str]:
        struck = [each for each in self._passages if each.struck]
        said = dict.fromkeys(
            f"{line.sentence()} ({line.struck})"
            for line in lines_of(self.visibility, struck, self.labels)
        )
        rest = [f"And {len(said) - MOST_CORRECTIONS} more."] if len(said) > MOST_CORRECTIONS else []
        return [*list(said)[:MOST_CORRECTIONS], *rest]

    def _say_notes(self) -> list[str]:
        lines = lines_of(self.visibility, self._notes[-MOST_NOTES:], self.labels)
        earlier = ["Earlier notes are in the journal."] if self._notes[:-MOST_NOTES] else []
        return [*earlier, *(_say_note(line) for line in lines if line.note)]

    def _changes(self, events: Sequence[Event]) -> list[CharacterChange]:
        theirs = defaultdict(list)
        for event in events:
            if self._since or event.kind is not Kind.ROSTER:  # at the start, everyone joins
                theirs[event.who].append(event)
        before = self._since.health if self._since else {}
        changes = (
            change_of(
                self.visibility,
                card,
                before.get(card.id),
                theirs[card.id],
                self.labels,
                self._entered,
            )
            for card in self._friends
        )
        gone = (
            CharacterChange(who, self.visibility.name(who), ["is no longer with the party"])
            for who in before
            if who not in self.party_state.bodies and theirs[who]
        )
        return [*filter(None, changes), *gone]


def _say_note(line: Line) -> str:
    sort = "Private note" if line.private or line.secret else "Note"
    about = "".join(f" on {name}" for name in line.names)
    return f"{sort}{about}{line.signed and f' from {line.signed}'}: “{line.note}”"


def present(visibility: Visibility, party_state: PartyState) -> Bookmark:
    """Make a bookmark for a reader who starts now."""
    return Summary(visibility, party_state, bookmark_here(visibility, party_state, [])).end
