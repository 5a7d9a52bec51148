"""What one user's campaigns are called, wherever they are listed together."""

from collections.abc import Iterable
from itertools import count

from django.db.models import Q

from campaigns.models import Membership, Role


def campaign_names(user_id: int) -> dict[str, str]:
    """Name a user's campaigns, by id. Of two namesakes, the later is “The Long Pass (2)”."""
    listed = Q(campaign__deleted_at=None) | Q(role=Role.GM)  # who can restore it
    members = Membership.objects.filter(listed, user=user_id).order_by("joined_at", "pk")
    return _numbered(members.values_list("campaign", "campaign__name"))


def _numbered(campaigns: Iterable[tuple[str, str]]) -> dict[str, str]:
    names = dict(campaigns)
    taken, seen = set(map(_folded, names.values())), set()
    for key, name in names.items():
        if _folded(name) in seen:
            numbered = (f"{name} ({number})" for number in count(2))
            names[key] = next(each for each in numbered if _folded(each) not in taken)
            taken.add(_folded(names[key]))
        seen.add(_folded(name))
    return names


def _folded(name: str) -> str:
    return " ".join(name.casefold().split())
