from typing import Any

import django_stubs_ext
from django.apps import AppConfig
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models.signals import post_migrate

django_stubs_ext.monkeypatch()  # lets ModelForm[Entry] and its like be written as they are typed


class CampaignsConfig(AppConfig):
    name = "campaigns"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        import campaigns.config.celery  # noqa: F401  (tasks are sent through its app)
        from campaigns.discord.channels import channels_to_alert
        from campaigns.services.alerts.outbox import add_recipients

        add_recipients(channels_to_alert)
        post_migrate.connect(_install_library, sender=self)


def _install_library(**kwargs: Any) -> None:
    from campaigns.catalog.library import install_library

    executor = MigrationExecutor(connection)
    # After a migration backward, the tables are not those of today's models.
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        install_library()
