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
from campaigns.sheets.journal.lines import ROUTINE, entries_for, lines_of
from campaigns.sheets.journal.passages import Passage
from campaigns.sheets.labels import Labels
from campaigns.sheets.posts.bookmarks import Bookmark, bookmark_here, entries_since
from campaigns.sheets.posts.changes import CharacterChange, change_of
from campaigns.sheets.posts.happenings import Happening, happenings_of
from campaigns.sheets.posts.status_lines import status_cards
from campaigns.sheets.stamps import stamp_of
from campaigns.sheets.visibility import Visibility
from rules.events import Event, Kind
from rules.party import PartyState

MOST_EVENTS = 1000
MOST_CORRECTIONS = 4
MOST_AHEAD = 3

_read_event = json.Decoder(Event).decode


class SummarySheet(Struct):
    party: str  # its name
    since: int
    now: int
    happenings: list[Happening]
    left_out: int  # of the happenings
    corrections: list[str]
    changes: list[CharacterChange]
    ahead: list[AgendaItem]
    skipped: bool  # the span holds a skip, or a scheduled step

    def __bool__(self) -> bool:
        """Say whether anything happened."""
        return bool(self.happenings or self.corrections or self.changes)

    @property
    def stamp(self) -> str:
        """A hash of the news, which the mere passing of time does not change."""
        return stamp_of((self.happenings, self.corrections, self.changes))


class Summary:
    """Reads a party's news for a viewer, in the same few queries however long the span.

    What the user whose id is `author` has entered or corrected is left out.
    """

    def __init__(
        self,
        visibility: Visibility,
        party_state: PartyState,
        since: Bookmark | None = None,
        author: int | None = None,
    ) -> None:
        self.visibility, self.party_state, self._since = visibility.disclosing(), party_state, since
        self._passages, self._entered = self._read(author)
        causes = [
            *(each.event.cause for each in self._passages if each.event),
            *(each.action for each in self._passages if each.struck),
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
        now = visibility.game_time(party_state)
        return SummarySheet(
            party=visibility.party_name(party_state.id),
            since=min(self._since.at, now) if self._since else 0,
            now=now,
            happenings=happenings,
            left_out=left_out,
            corrections=self._corrections(),
            changes=self._changes(events),
            ahead=agenda_of(visibility, party_state, self.labels)[:MOST_AHEAD],
            skipped=any(event.kind is Kind.TIME for event in events),
        )

    @property
    def _friends(self) -> list[CharacterSheet]:
        return [card for card in self.cards if not self.party_state.bodies[card.id].scores.foe]

    def _read(self, author: int | None) -> tuple[list[Passage], list[Event]]:
        """The told events, oldest first, with the author's apart. Routine ones are left unread."""
        visibility, party_state = self.visibility, self.party_state
        rows = (
            JournalEntry.objects.filter(entries_for(visibility, party_state))
            .filter(entries_since(visibility, party_state, self._since))
            .exclude(kind__in=[ROUTINE, Kind.NOTE])
            .order_by("-at", "-entry", "-id")
            .annotate(own=self._is_by(author))
            .values_list("event", "struck", "action", "own")[:MOST_EVENTS]
        )
        passages, entered = [], []
        for text, struck, action, own in reversed(list(rows)):
            event = _read_event(text)
            if own:
                entered.append(event)
            elif not (event.undiagnosed and visibility.disclosed.get(event.who) is False):
                passages.append(Passage.of(event))
                passages[-1].struck, passages[-1].action = struck, action
        return passages, entered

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


def present(visibility: Visibility, party_state: PartyState) -> Bookmark:
    """Make a bookmark for a reader who starts now."""
    return Summary(visibility, party_state, bookmark_here(visibility, party_state, [])).end
