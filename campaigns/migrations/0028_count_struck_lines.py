from typing import Any

from django.db import migrations, models


def count(apps: Any, schema_editor: Any) -> None:
    campaigns = apps.get_model("campaigns", "Campaign").objects
    struck = apps.get_model("campaigns", "JournalEntry").objects.exclude(struck="")
    for campaign, lines in struck.values_list("campaign").annotate(models.Count("pk")):
        campaigns.filter(pk=campaign).update(lines_struck=lines)


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0027_rounds_and_bindings")]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="lines_struck",
            field=models.BigIntegerField(default=0, editable=False),
        ),
        migrations.RunPython(count),
    ]
