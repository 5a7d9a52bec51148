from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from campaigns.models.catalog_text import PACE_COLUMNS, without_dice


def spell_out_days(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """A pace that looks like dice is refused from now on, so it is written as it was played."""
    for kind in ("Disease", "Poison"):
        entries = apps.get_model("campaigns", kind).objects.using(schema_editor.connection.alias)
        for column in PACE_COLUMNS:
            for pace in set(entries.values_list(column, flat=True)):
                if (spelt := without_dice(pace)) != pace:
                    entries.filter(**{column: pace}).update(**{column: spelt})


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0005_corrections_follow_characters")]

    operations = [migrations.RunPython(spell_out_days, migrations.RunPython.noop)]
