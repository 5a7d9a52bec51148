"""Apart from the change of rows before it, which PostgreSQL must commit first."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0003_facts_for_words")]

    operations = [migrations.RemoveField("playerrequest", "summary")]
