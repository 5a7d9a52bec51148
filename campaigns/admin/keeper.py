"""Which catalogs a user keeps. Every door of the admin asks here, afresh on each request."""

from dataclasses import dataclass

from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.http import HttpRequest

from campaigns.models import Campaign, Entry, Membership, Role, User
from campaigns.services.errors import Refusal
from campaigns.services.locking import lock
from campaigns.sheets.campaign_names import campaign_names

LIBRARY = "library"


@dataclass(frozen=True)
class Keeper:
    seats: dict[str, Membership]
    names: dict[str, str]  # of the same campaigns, no two alike
    owns_site: bool

    @property
    def open_campaigns(self) -> dict[str, str]:
        """The names of those that are not archived, by their keys."""
        names = self.names.items()
        return {key: name for key, name in names if not self.seats[key].campaign.archived_at}

    @property
    def readable(self) -> dict[str, str]:
        """The names of catalogs, by their keys."""
        return self.names | {LIBRARY: "Library"}

    @property
    def writable(self) -> dict[str, str]:
        return self.open_campaigns | ({LIBRARY: "Library"} if self.owns_site else {})

    @property
    def scope(self) -> Q:
        return Q(campaign=None) | Q(campaign__in=list(self.seats))

    def may_change(self, entry: Entry) -> bool:
        return catalog_key(entry) in self.writable

    def campaign(self, key: str) -> Campaign | None:
        return None if key == LIBRARY else self.seats[key].campaign

    def lock(self, key: str) -> Campaign | None:
        """Hold a catalog until the transaction ends, so that two saves cannot take one name."""
        try:
            return None if key == LIBRARY else lock(self.seats[key]).campaign
        except Refusal as refusal:
            raise PermissionDenied(str(refusal)) from None


def catalog_key(entry: Entry) -> str:
    return entry.campaign_id or LIBRARY


def keeper_of(request: HttpRequest) -> Keeper:
    """Kept on the request, because the admin asks about permissions dozens of times a page."""
    if "keeper" not in vars(request):
        vars(request)["keeper"] = _find_keeper(request.user)
    keeper: Keeper = vars(request)["keeper"]
    return keeper


def _find_keeper(user: object) -> Keeper:
    assert isinstance(user, User)
    seats = (
        user.memberships.exclude(role=Role.PLAYER)
        .filter(campaign__deleted_at=None)
        .select_related("campaign")
        .only("user", "campaign__name", "campaign__archived_at")
        .order_by("campaign__name", "joined_at")
    )
    by_key, names = {seat.campaign_id: seat for seat in seats}, campaign_names(user.pk)
    labels = {key: _unlike_the_library(names[key]) for key in by_key}
    return Keeper(by_key, labels, user.is_superuser)


def _unlike_the_library(name: str) -> str:
    return f"{name} (campaign)" if name.casefold() == LIBRARY else name
