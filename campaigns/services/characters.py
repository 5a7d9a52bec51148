"""Making, editing and retiring characters."""

from typing import Any

from campaigns.models import Character, Membership, ShareLink
from campaigns.models.keys import derived_key, new_key
from campaigns.services.acting import enter, once
from campaigns.services.deeds import Deed
from campaigns.services.errors import NotAllowed, Refusal
from campaigns.services.founding import play_has_begun
from campaigns.services.ledger import Ledger
from campaigns.services.notes import address_waiting_notes
from campaigns.services.settling import open_ledger
from campaigns.sheets.sight import Sight, Viewer
from rules.roster import Arrive, Set
from rules.scores import Scores

MOST_IN_A_BATCH = 30
MOST_PER_PLAYER = 10
MOST_IN_A_CAMPAIGN = 2000
# A player who joins late still makes their own character, but only within a person's range.
MOST_FOR_A_LATECOMER = {"health": 6, "dexterity": 6, "healing": 18, "appetite": 2}


def add_characters(
    actor: Membership,
    name: str,
    scores: Scores,
    *,
    count: int = 1,
    player: Membership | None = None,
    gm_notes: str = "",
    party: str | None = None,
    key: str | None = None,
) -> list[str]:
    """Returns their keys. A batch is numbered: "Goblin 1", "Goblin 2"."""
    key = key or new_key()
    keys = [derived_key(key, number) for number in range(count)]
    with once(actor, key), open_ledger(actor, gm_only=False) as ledger:
        cast = ledger.campaign.characters
        if not ledger.by_gm:
            _check_players_own(ledger, actor, scores, count)
            player, gm_notes, party = actor, "", _own_party(ledger, actor, party)
        if cast.count() + count > MOST_IN_A_CAMPAIGN:
            raise Refusal(f"A campaign can have {MOST_IN_A_CAMPAIGN:,} characters in all.", "name")
        _check_player(ledger, player)
        names = _numbered(ledger, name, count) if count > 1 else [name]
        Character.objects.bulk_create(
            Character(campaign=ledger.campaign, key=who, name=own, player=player, gm_notes=gm_notes)
            for who, own in zip(keys, names, strict=True)
        )
        arrivals = [Arrive(who=who, scores=scores) for who in keys]
        enter(ledger, ledger.party(party), Deed(arrivals, key))
    return keys


def edit_character(
    actor: Membership, who: str, scores: dict[str, Any], *, key: str | None = None, **details: Any
) -> None:
    """`scores` and `details` (name, player, gm_notes) hold only what is to change."""
    key = key or new_key()
    with once(actor, key), open_ledger(actor, gm_only=False) as ledger:
        character = ledger.campaign.characters.filter(key=who)
        if not ledger.by_gm:
            if details.keys() - {"name"} or not character.filter(player=actor).exists():
                raise NotAllowed("Only a GM can do this.")
            if scores and (scores.keys() & {"npc", "hidden"} or play_has_begun(ledger.campaign)):
                raise Refusal("Play has begun, so only a GM can change scores. Ask yours.")
        _check_player(ledger, details.get("player"))
        if "player" in details and character.exclude(player=details["player"]).exists():
            _change_hands(ledger, who, details["player"])
        character.update(**details)
        if scores:
            enter(ledger, ledger.party(who=who), Deed([Set(who=who, **scores)], key))


def _change_hands(ledger: Ledger, who: str, player: Membership | None) -> None:
    """End its share link for good, or giving the character back would revive it."""
    ShareLink.objects.filter(character__campaign=ledger.campaign, character__key=who).delete()
    if player:
        address_waiting_notes(who, player)


def _check_players_own(ledger: Ledger, actor: Membership, scores: Scores, count: int) -> None:
    if scores.npc or scores.hidden or count > 1:
        raise NotAllowed("Only a GM can add NPCs.")
    if ledger.campaign.characters.filter(player=actor).count() >= MOST_PER_PLAYER:
        raise Refusal(f"You can make {MOST_PER_PLAYER} characters. Ask the GM for more.", "name")
    for score, most in MOST_FOR_A_LATECOMER.items():
        if getattr(scores, score) > most and play_has_begun(ledger.campaign):
            raise Refusal(f"Play has begun. Enter {most} or less, and ask a GM to raise it.", score)


def _own_party(ledger: Ledger, actor: Membership, party: str | None) -> str:
    """A character placed with any other would let its player watch that party."""
    return Sight(Viewer(ledger.campaign, seat=actor.pk)).world(party).id


def _check_player(ledger: Ledger, player: Membership | None) -> None:
    if player and not ledger.campaign.memberships.filter(pk=player.pk).exists():
        raise Refusal("That player has left the campaign. Choose another.", "player")


def _numbered(ledger: Ledger, name: str, count: int) -> list[str]:
    """Numbers go on from an earlier batch, but not from hidden ones: a gap would betray them."""
    hidden = ledger.saga.hidden
    namesakes = ledger.campaign.characters.filter(name__startswith=f"{name} ")
    endings = [each.name.removeprefix(f"{name} ") for each in namesakes if each.key not in hidden]
    last = max((int(ending) for ending in endings if ending.isdecimal()), default=0)
    return [f"{name} {last + number}"[-60:] for number in range(1, count + 1)]
