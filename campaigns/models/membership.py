from django.db import models
from django.utils import timezone

from campaigns.models.campaign import Campaign
from campaigns.models.keys import KEY_LENGTH, new_key
from campaigns.models.user import User


class Role(models.TextChoices):
    GM = "gm", "GM"
    CO_GM = "co-gm", "Co-GM"
    PLAYER = "player", "Player"


class Markup(models.TextChoices):
    PLAIN = "plain", "Plain text"
    MARKDOWN = "markdown", "Markdown"
    BBCODE = "bbcode", "BBCode"
    RPOL = "rpol", "RPoL"


class Membership(models.Model):
    id = models.CharField(primary_key=True, max_length=KEY_LENGTH, default=new_key, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role, default=Role.PLAYER)
    joined_at = models.DateTimeField(default=timezone.now, editable=False)
    # Rises when a request that concerns them changes, so that a poll need not ask after those.
    inbox_version = models.PositiveIntegerField(default=0, editable=False)

    markup = models.CharField(max_length=10, choices=Markup, default=Markup.PLAIN)
    full_detail = models.BooleanField(default=False)
    # By party, where their last forum post left off: a `sheets.posts.bookmarks.Bookmark`.
    bookmarks = models.JSONField(default=dict, editable=False)
    # And where the news that they last copied leaves off; null if it was already out of date.
    copies = models.JSONField(default=dict, editable=False)
    # By party, what they had seen of the board before this visit, and by its last page.
    looks = models.JSONField(default=dict, editable=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "user"], name="one_seat_each"),
            models.UniqueConstraint(
                fields=["campaign"], condition=models.Q(role=Role.GM), name="one_gm"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.user} in {self.campaign}"

    @property
    def is_gm(self) -> bool:
        """True of co-GMs too: they differ only in what they may do to people and the campaign."""
        return self.role != Role.PLAYER

    @property
    def is_the_gm(self) -> bool:
        return self.role == Role.GM


def username_of(member: str | None) -> models.Subquery:
    """A member's username, to compare in a query with a name that has outlasted an export."""
    return models.Subquery(Membership.objects.filter(pk=member).values("user__username"))
