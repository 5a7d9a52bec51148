import django.db.models.deletion
from django.db import migrations, models

COLUMNS = "campaign_id, address, muted, trouble, reported, dead"


class Migration(migrations.Migration):
    """A campaign can have several webhooks, so they move to a table with a key of its own."""

    dependencies = [("campaigns", "0019_slash_commands")]

    operations = [
        migrations.RenameModel("Webhook", "OnlyWebhook"),
        migrations.CreateModel(
            name="Webhook",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="webhooks",
                        to="campaigns.campaign",
                    ),
                ),
                ("party", models.CharField(blank=True, max_length=12)),
                ("address", models.CharField(max_length=500)),
                ("muted", models.JSONField(default=list)),
                ("trouble", models.CharField(blank=True, max_length=200)),
                ("reported", models.BooleanField(default=False)),
                ("dead", models.BooleanField(default=False)),
            ],
        ),
        migrations.RunSQL(
            f"INSERT INTO campaigns_webhook (party, {COLUMNS})"
            f" SELECT '', {COLUMNS} FROM campaigns_onlywebhook",
            f"INSERT INTO campaigns_onlywebhook ({COLUMNS})"
            f" SELECT {COLUMNS} FROM campaigns_webhook WHERE party = ''",
        ),
        migrations.DeleteModel("OnlyWebhook"),
    ]
