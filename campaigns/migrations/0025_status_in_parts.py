from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


def keep_status_messages(apps: Any, schema_editor: Any) -> None:
    """With no stamp, each is edited once."""
    for webhook in apps.get_model("campaigns", "Webhook").objects.exclude(status_message=""):
        webhook.status_messages.create(discord_id=webhook.status_message)


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0024_drop_unpacked_history"),
    ]

    operations = [
        migrations.AddField(
            model_name="webhook",
            name="apart",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="webhook",
            name="shares_splits",
            field=models.BooleanField(default=False),
        ),
        migrations.CreateModel(
            name="StatusMessage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("discord_id", models.CharField(blank=True, max_length=20)),
                ("stamp", models.CharField(blank=True, max_length=64)),
                ("seen_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "webhook",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="status_messages",
                        to="campaigns.webhook",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.RunPython(keep_status_messages, migrations.RunPython.noop),
        migrations.RemoveField(
            model_name="webhook",
            name="status_message",
        ),
        migrations.RemoveField(
            model_name="webhook",
            name="status_stamp",
        ),
    ]
