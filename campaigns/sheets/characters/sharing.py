"""Share links, from both ends."""

from datetime import tzinfo

from campaigns.models import Campaign, ShareLink
from campaigns.sheets.visibility import Viewer


def share_path(campaign: Campaign, who: str) -> str:
    """Of the link that is in force, if there is one."""
    links = ShareLink.objects.usable().filter(character__campaign=campaign, character__key=who)
    link = links.first()
    return link.get_absolute_url() if link else ""


def viewer_by_link(token: str, zone: tzinfo) -> Viewer | None:
    links = ShareLink.objects.usable().select_related("character__campaign")
    link = links.filter(token=token).first()
    return (
        Viewer(link.character.campaign, character=link.character.key, zone=zone) if link else None
    )
