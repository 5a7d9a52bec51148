"""Whose a request, a remark or a private note is, and what a member last copied."""

from typing import Any

from django.db import migrations, models


def sign_requests(apps: Any, _: object) -> None:
    for request in apps.get_model("campaigns", "PlayerRequest").objects.all():
        request.signed = request.seat.user.username
        request.save(update_fields=["signed"])


def mark_players_actions(apps: Any, _: object) -> None:
    """Treatment is the one thing that a player could ask for an unknown ailment."""
    actions = apps.get_model("campaigns", "Action").objects
    for seat in apps.get_model("campaigns", "Membership").objects.filter(role="player"):
        theirs = models.Q(author=seat.user_id, do="treat")
        approved = models.Q(key__in=seat.requests.values("key"))
        actions.filter(theirs | approved, campaign=seat.campaign_id).update(requested=True)


def address_private_notes(apps: Any, _: object) -> None:
    """A player's note is for that player. A GM's is for whoever has the character now."""
    notes = apps.get_model("campaigns", "Action").objects.filter(do="note")
    for note in notes.filter(steps__0__audience="owner"):
        players = note.campaign.memberships.filter(role="player")
        owners = note.campaign.memberships.filter(characters__key=note.steps[0].get("who") or "")
        if seat := players.filter(user__username=note.signed).first() or owners.first():
            notes.filter(pk=note.pk).update(addressee=seat.user.username)


def delete_dead_links(apps: Any, _: object) -> None:
    for link in apps.get_model("campaigns", "ShareLink").objects.select_related("character"):
        if link.player_id != link.character.player_id:
            link.delete()


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0006_paces_without_dice")]

    operations = [
        migrations.AddField("action", "addressee", models.CharField(blank=True, max_length=150)),
        migrations.AddField("action", "requested", models.BooleanField(default=False)),
        migrations.AddField("membership", "copies", models.JSONField(default=dict, editable=False)),
        migrations.AddField(
            "playerrequest",
            "signed",
            models.CharField(default="", max_length=150),
            preserve_default=False,
        ),
        migrations.AlterField(
            "playerrequest",
            "seat",
            models.ForeignKey(
                "campaigns.membership", models.CASCADE, null=True, related_name="requests"
            ),
        ),
        migrations.RunPython(sign_requests),
        migrations.RunPython(mark_players_actions),
        migrations.RunPython(address_private_notes),
        migrations.RunPython(delete_dead_links),
    ]
