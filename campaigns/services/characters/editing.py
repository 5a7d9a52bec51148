"""Making, editing and retiring characters."""

from collections.abc import Mapping
from typing import Any

from campaigns.models import Character, Membership, ShareLink
from campaigns.models.keys import derived_key, new_key
from campaigns.services.actions.acting import enter, once
from campaigns.services.actions.drafts import ActionDraft
from campaigns.services.actions.notes import address_waiting_notes
from campaigns.services.campaign.founding import play_has_begun
from campaigns.services.clock.settling import open_campaign
from campaigns.services.errors import NotAllowed, Refusal
from campaigns.services.locked_campaign import LockedCampaign
from campaigns.sheets.visibility import Viewer, Visibility
from rules.settings import Scores

MOST_IN_A_BATCH = 30
MOST_PER_PLAYER = 10
MOST_IN_A_CAMPAIGN = 2000
MOST_EVER = 20_000  # with the foes that were cleared away, whose names the journal needs


def add_characters(
    member: Membership,
    name: str,
    scores: Mapping[str, Any],
    *,
    count: int = 1,
    player: Membership | None = None,
    gm_notes: str = "",
    party: str | None = None,
    key: str | None = None,
) -> list[str]:
    """Add characters, and return their keys. A batch is numbered: "Goblin 1", "Goblin 2"."""
    key = key or new_key()
    keys = [derived_key(key, number) for number in range(count)]
    with once(member, key), open_campaign(member, gm_only=False) as locked:
        campaign = locked.campaign
        arrivals = [
            campaign.read_step({"do": "arrive", "who": who, "scores": scores}) for who in keys
        ]
        if not locked.by_gm:
            _check_players_own(
                locked,
                member,
                campaign.rules.scores.model_validate(scores, context=campaign.units),
                count,
            )
            player, gm_notes, party = member, "", _own_party(locked, member, party)
        _check_room(locked, count)
        _check_player(locked, player)
        names = _numbered(locked, name, count) if count > 1 else [name]
        Character.objects.bulk_create(
            Character(campaign=locked.campaign, key=who, name=own, player=player, gm_notes=gm_notes)
            for who, own in zip(keys, names, strict=True)
        )
        enter(locked, locked.party(party), ActionDraft(arrivals, key))
    return keys


def edit_character(
    member: Membership, who: str, scores: dict[str, Any], *, key: str | None = None, **details: Any
) -> None:
    """Change a character.

    `scores` and `details` (name, player, gm_notes) hold only what is to change.
    """
    key = key or new_key()
    with once(member, key), open_campaign(member, gm_only=False) as locked:
        character = locked.campaign.characters.filter(key=who)
        if not locked.by_gm:
            if details.keys() - {"name"} or not character.filter(player=member).exists():
                raise NotAllowed("Only a GM can do this.")
            if scores and (
                scores.keys() & {"npc", "foe", "hidden"} or play_has_begun(locked.campaign)
            ):
                raise Refusal("Play has begun, so only a GM can change scores. Ask yours.")
        _check_player(locked, details.get("player"))
        if "player" in details and character.exclude(player=details["player"]).exists():
            change_hands(locked, who, details["player"])
        character.update(**details)
        if scores:
            enter(
                locked,
                locked.party(who=who),
                ActionDraft([locked.campaign.read_step({**scores, "do": "set", "who": who})], key),
            )


def _check_room(locked: LockedCampaign, count: int) -> None:
    if len(locked.campaign_state.present) + count > MOST_IN_A_CAMPAIGN:
        raise Refusal(f"A campaign can have {MOST_IN_A_CAMPAIGN:,} characters in all.", "name")
    if locked.campaign.characters.count() + count > MOST_EVER:
        raise Refusal(f"A campaign can have {MOST_EVER:,} characters, past foes included.", "name")


def change_hands(locked: LockedCampaign, who: str, player: Membership | None) -> None:
    """End its share link for good, or giving the character back would revive it."""
    ShareLink.objects.filter(character__campaign=locked.campaign, character__key=who).delete()
    if player:
        address_waiting_notes(who, player)


def _check_players_own(
    locked: LockedCampaign, member: Membership, scores: Scores, count: int
) -> None:
    if scores.npc or scores.foe or scores.hidden or count > 1:
        raise NotAllowed("Only a GM can add NPCs.")
    if locked.campaign.characters.filter(player=member).count() >= MOST_PER_PLAYER:
        raise Refusal(f"You can make {MOST_PER_PLAYER} characters. Ask the GM for more.", "name")
    for score, most in scores.most_for_a_latecomer.items():
        if getattr(scores, score) > most and play_has_begun(locked.campaign):
            raise Refusal(f"Play has begun. Enter {most} or less, and ask a GM to raise it.", score)


def _own_party(locked: LockedCampaign, member: Membership, party: str | None) -> str:
    """A character placed with any other would let its player watch that party."""
    return Visibility(Viewer(locked.campaign, member=member.pk)).party_state(party).id


def _check_player(locked: LockedCampaign, player: Membership | None) -> None:
    if player and not locked.campaign.memberships.filter(pk=player.pk).exists():
        raise Refusal("That player has left the campaign. Choose another.", "player")


def _numbered(locked: LockedCampaign, name: str, count: int) -> list[str]:
    """Numbers go on from an earlier batch, but not from hidden ones: a gap would betray them."""
    known = locked.campaign_state.present - locked.campaign_state.hidden
    namesakes = locked.campaign.characters.filter(name__startswith=f"{name} ")
    endings = [each.name.removeprefix(f"{name} ") for each in namesakes if each.key in known]
    last = max((int(ending) for ending in endings if ending.isdecimal()), default=0)
    return [f"{name} {last + number}"[-60:] for number in range(1, count + 1)]
