"""Which catalogs a user keeps. Every door of the admin asks here, afresh on each request."""

from dataclasses import dataclass

from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.http import HttpRequest

from campaigns.models import Campaign, Entry, Membership, Role, User
from campaigns.services.errors import Refusal
from campaigns.services.locking import lock
from campaigns.sheets.campaign.names import campaign_names

LIBRARY = "library"


@dataclass(frozen=True)
class CatalogAccess:
    members: dict[str, Membership]
    names: dict[str, str]  # of the same campaigns, no two alike
    owns_site: bool

    @property
    def open_campaigns(self) -> dict[str, str]:
        """The names of those that are not archived, by their keys."""
        names = self.names.items()
        return {key: name for key, name in names if not self.members[key].campaign.archived_at}

    @property
    def readable(self) -> dict[str, str]:
        """The names of catalogs, by their keys."""
        return self.names | {LIBRARY: "Library"}

    @property
    def writable(self) -> dict[str, str]:
        return self.open_campaigns | ({LIBRARY: "Library"} if self.owns_site else {})

    @property
    def scope(self) -> Q:
        return Q(campaign=None) | Q(campaign__in=list(self.members))

    def may_change(self, entry: Entry) -> bool:
        return catalog_key(entry) in self.writable

    def campaign(self, key: str) -> Campaign | None:
        return None if key == LIBRARY else self.members[key].campaign

    def lock(self, key: str) -> Campaign | None:
        """Hold a catalog until the transaction ends, so that two saves cannot take one name."""
        try:
            return None if key == LIBRARY else lock(self.members[key]).campaign
        except Refusal as refusal:
            raise PermissionDenied(str(refusal)) from None


def catalog_key(entry: Entry) -> str:
    return entry.campaign_id or LIBRARY


def access_of(request: HttpRequest) -> CatalogAccess:
    """Kept on the request, because the admin asks about permissions dozens of times a page."""
    if "access" not in vars(request):
        vars(request)["access"] = _find_access(request.user)
    access: CatalogAccess = vars(request)["access"]
    return access


def _find_access(user: object) -> CatalogAccess:
    assert isinstance(user, User)
    members = (
        user.memberships.exclude(role=Role.PLAYER)
        .filter(campaign__deleted_at=None)
        .select_related("campaign")
        .only("user", "campaign__name", "campaign__archived_at")
        .order_by("campaign__name", "joined_at")
    )
    by_key, names = {member.campaign_id: member for member in members}, campaign_names(user.pk)
    labels = {key: _unlike_the_library(names[key]) for key in by_key}
    return CatalogAccess(by_key, labels, user.is_superuser)


def _unlike_the_library(name: str) -> str:
    return f"{name} (campaign)" if name.casefold() == LIBRARY else name
