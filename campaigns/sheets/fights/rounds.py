"""What the GM's fight screen tells of the round: its blows, and the text to post."""

from collections import defaultdict

from django.db.models import Q

from campaigns.models import Campaign
from campaigns.sheets.characters.cards import CharacterSheet
from campaigns.sheets.fights.fighters import Fighter, FightSheet, read_fight
from campaigns.sheets.journal.lines import ROUTINE, Line, entries_for, lines_of
from campaigns.sheets.journal.passages import read_passages
from campaigns.sheets.posts.markup import DIALECTS
from campaigns.sheets.posts.status_lines import figures_of
from campaigns.sheets.records import CampaignRecords
from campaigns.sheets.visibility import Viewer, Visibility
from rules.events import Kind
from rules.facts import fact
from rules.party import PartyState

MOST_LINES = 60
_BEGINS = fact("fight.begins")


def round_lines(visibility: Visibility, party_state: PartyState, fight: FightSheet) -> list[Line]:
    """What has happened in this round and still stands, newest first."""
    standing = Q(at__gte=fight.round_began, struck="") & ~Q(kind__in=[ROUTINE, Kind.ROSTER])
    passages, _ = read_passages(entries_for(visibility, party_state) & standing, MOST_LINES)
    # What led up to the fight may lie in its first second.
    start = (n for n, each in enumerate(passages, 1) if each.event and each.event.fact == _BEGINS)
    return lines_of(visibility, passages[: next(start, None)])


def round_texts(records: CampaignRecords, party: str) -> dict[str, str]:
    """How both sides stand, in each markup. It holds only what every player may know."""
    campaign = records.campaign
    public = Visibility(Viewer(campaign, party=party), records).disclosing()
    fight = read_fight(public, public.party_state(party))
    if not (fight and fight.round):
        return dict.fromkeys(DIALECTS, "")
    sides = [
        " · ".join(_standing(each.card, campaign) for each in fight.party),
        _by_word(fight.foes),
    ]
    return {
        markup: "\n".join(
            [each.strong(f"Round {fight.round}"), *map(each.text, filter(None, sides))]
        )
        for markup, each in DIALECTS.items()
    }


def _standing(card: CharacterSheet, campaign: Campaign) -> str:
    seen = dict.fromkeys(word for each in card.conditions for word, _ in each.tags)
    return ", ".join([f"{card.name} {card.standing}", *figures_of(card, campaign), *seen])


def _by_word(foes: list[Fighter]) -> str:
    names = defaultdict(list)
    for foe in foes:
        names[foe.card.standing].append(foe.card.name)
    return " · ".join(f"{', '.join(alike)} {word}" for word, alike in names.items())
