"""A fight as a viewer may know it: the round, and a row for each fighter."""

from collections.abc import Sequence

from msgspec import Struct

from campaigns.sheets.characters.cards import CharacterSheet, causes_on_cards, character_sheets
from campaigns.sheets.fights.attacks import AttackSheet, attack_sheet, attacks_of
from campaigns.sheets.labels import Labels
from campaigns.sheets.visibility import Visibility
from rules.common.fights import Fight
from rules.party import PartyState


class Fighter(Struct):
    card: CharacterSheet
    attacks: list[AttackSheet]  # none unless the viewer may use them


class FightSheet(Struct):
    round: int | None  # none while there are foes but no fight
    round_began: int
    party: list[Fighter]
    foes: list[Fighter]


def read_fight(visibility: Visibility, party_state: PartyState) -> FightSheet | None:
    """Describe the fight as `fight_sheet` does, for a caller that has no cards at hand."""
    labels = Labels(visibility, causes_on_cards(party_state))
    return fight_sheet(visibility, party_state, character_sheets(visibility, party_state, labels))


def fight_sheet(
    visibility: Visibility, party_state: PartyState, cards: Sequence[CharacterSheet]
) -> FightSheet | None:
    """Describe the fight and its foes.

    It is None, and costs no query, where there is neither a fight nor a foe.
    """
    fight, campaign = Fight.of(party_state), visibility.campaign
    foes = {card.id for card in cards if party_state.bodies[card.id].scores.foe}
    if not (fight.under_way or foes):
        return None
    attacks = attacks_of(campaign, [card.id for card in cards if card.full])
    # As they were added: the rules' own order changes when parties split and join.
    places = {who: place for place, who in enumerate(visibility.cast)}
    fighters = [
        Fighter(
            card,
            [attack_sheet(campaign, a, for_gm=visibility.is_gm) for a in attacks.get(card.id, ())],
        )
        for card in cards
    ]
    number, began = None, party_state.now
    if fight.since is not None:
        number = fight.round_at(party_state.now, campaign.round_length)
        began = fight.since + (number - 1) * campaign.round_length
    return FightSheet(
        round=number,
        round_began=began,
        party=[each for each in fighters if each.card.id not in foes],
        foes=sorted((f for f in fighters if f.card.id in foes), key=lambda f: places[f.card.id]),
    )
