"""Everything on a party's page that changes by itself."""

from msgspec import Struct

from campaigns.sheets.agenda import AgendaItem, agenda_causes, agenda_of
from campaigns.sheets.characters.buttons import MoveButton, move_buttons
from campaigns.sheets.characters.cards import CharacterSheet, causes_on_cards, character_sheets
from campaigns.sheets.characters.claiming import claimable
from campaigns.sheets.characters.parties import Meeting, meetings_of
from campaigns.sheets.clock.situations import SituationSheet, situation_causes, situation_sheets
from campaigns.sheets.clock.status import ClockSheet, clock_sheet
from campaigns.sheets.clock.stops import stop_causes
from campaigns.sheets.fights.fighters import FightSheet, fight_sheet
from campaigns.sheets.journal.lines import Line, causes_in_lines, entries_for, lines_of
from campaigns.sheets.journal.passages import read_passages
from campaigns.sheets.labels import Labels
from campaigns.sheets.visibility import Visibility
from rules.party import PartyState

JOURNAL_LINES = 10
_GRAVITY = {"down": 0, "badly hurt": 1}


class BoardSheet(Struct):
    clock: ClockSheet
    parties: list[tuple[str, str]]  # the key and name of each, once there is a second
    characters: list[CharacterSheet]
    journal: list[Line]
    more_journal: bool
    meetings: list[Meeting]
    fight: FightSheet | None  # none while there is neither a fight nor a foe
    situations: list[SituationSheet]
    claimable: dict[str, str]  # the names, by key, of the characters that a player may take
    agenda: list[AgendaItem]
    buttons: dict[str, MoveButton]  # by the name of the move

    @property
    def latest_action(self) -> Line | None:
        """The newest line of an action that still stands, as it was entered."""
        entered = (line for line in self.journal if line.action and not line.planned)
        return next((line for line in entered if not line.struck), None)

    @property
    def needy(self) -> list[CharacterSheet]:
        """Who is down, badly hurt or getting worse: player characters first, the worst first."""
        needy = [each for each in self.characters if each.worsening or each.word in _GRAVITY]
        return sorted(needy, key=lambda each: (each.npc, _GRAVITY.get(each.word, len(_GRAVITY))))


def board_sheet(
    visibility: Visibility,
    party_state: PartyState,
    journal_lines: int = JOURNAL_LINES,
    only: str | None = None,
) -> BoardSheet:
    """The same few queries however large the party."""
    entries = entries_for(visibility, party_state, only)
    passages, more = read_passages(entries, journal_lines) if journal_lines else ([], False)
    stops = stop_causes(visibility, party_state)
    labels = Labels(
        visibility,
        [
            *agenda_causes(visibility, party_state),
            *causes_on_cards(party_state),
            *situation_causes(party_state),
            *causes_in_lines(passages),
            *stops,
        ],
    )
    cards = character_sheets(visibility, party_state, labels)
    shown = [card for card in cards if only in (None, card.id)]
    fight = None if only else fight_sheet(visibility, party_state, cards)
    return BoardSheet(
        clock=clock_sheet(visibility, party_state, labels),
        parties=visibility.party_names,
        characters=[each.card for each in fight.party] if fight else shown,
        fight=fight,
        journal=lines_of(visibility, passages, labels),
        more_journal=more,
        situations=situation_sheets(visibility, party_state, labels),
        claimable=claimable(visibility),
        meetings=meetings_of(visibility, party_state),
        agenda=agenda_of(visibility, party_state, labels),
        buttons=move_buttons(visibility.campaign.ruleset),
    )
