from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0023_pack_history")]

    operations = [
        migrations.RemoveField("checkpoint", "state"),
        migrations.RemoveField("rollbatch", "results"),
    ]
