from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0021_status_and_digests")]

    operations = [
        migrations.AddField("campaign", "size", models.BigIntegerField(default=0, editable=False)),
        migrations.AddField(
            "campaign", "rolls_recorded", models.BigIntegerField(default=0, editable=False)
        ),
        migrations.AddField(
            "checkpoint", "packed_state", models.BinaryField(default=b""), preserve_default=False
        ),
        migrations.AddField(
            "rollbatch", "packed_results", models.BinaryField(default=b""), preserve_default=False
        ),
        migrations.AddField("rollbatch", "party", models.CharField(blank=True, max_length=12)),
        migrations.AddField("rollbatch", "from_seed", models.BooleanField(default=False)),
        migrations.AddField("rollbatch", "count", models.PositiveIntegerField(default=0)),
        migrations.AlterField(
            "party",
            "paused_for",
            models.CharField(
                blank=True,
                choices=[
                    ("fight", "paused for the fight"),
                    ("idle", "paused after 30 days without a visit"),
                    ("end", "paused at its set end"),
                    ("full", "paused at the campaign's storage limit"),
                ],
                max_length=10,
            ),
        ),
        migrations.AddIndex(
            "action", models.Index(fields=["campaign", "party", "at", "entry"], name="log_of_party")
        ),
        migrations.AddIndex(
            "journalentry",
            models.Index(fields=["campaign", "party", "at", "entry"], name="journal_of_party"),
        ),
        migrations.AddIndex(
            "rollbatch",
            models.Index(fields=["campaign", "party", "after_checkpoint"], name="rolls_of_party"),
        ),
    ]
