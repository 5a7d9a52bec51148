"""Read-only links to a character's view. Its player and the GMs make and revoke them."""

from django.db import transaction

from campaigns.models import Character, Membership, ShareLink
from campaigns.services.errors import NotAllowed
from campaigns.services.locking import lock


@transaction.atomic
def share(member: Membership, who: str) -> ShareLink:
    """The link that is in force, made now if there is none."""
    character = _character(member, who)
    if link := ShareLink.objects.usable().filter(character=character).first():
        return link
    ShareLink.objects.filter(character=character).delete()
    return ShareLink.objects.create(character=character, player_id=character.player_id)


@transaction.atomic
def stop_sharing(member: Membership, who: str) -> None:
    ShareLink.objects.filter(character=_character(member, who)).delete()


def _character(member: Membership, who: str) -> Character:
    member = lock(member, gm_only=False, archived_too=True)
    characters = member.campaign.characters if member.is_gm else member.characters
    character = characters.filter(key=who).first()
    if character is None:
        raise NotAllowed("Only a character’s player or a GM can do this.")
    return character
