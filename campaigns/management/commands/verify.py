from typing import Any

from django.core.management import BaseCommand, CommandError

from campaigns.management import running
from campaigns.models import Campaign
from campaigns.services.history.verifying import verify


class Command(BaseCommand):
    help = "Replay every campaign, and exit 1 if a stored state differs."

    def handle(self, *args: Any, **options: Any) -> None:
        running.require_sound_database()
        ids = list(Campaign.objects.values_list("id", flat=True))
        faults = {campaign_id: found for campaign_id in ids if (found := verify(campaign_id))}
        for campaign_id, found in faults.items():
            self.stderr.write(f"Campaign {campaign_id} differs in {', '.join(found)}.")
        if faults:
            raise CommandError(f"{len(faults)} of {len(ids)} campaigns differ from their logs.")
        self.stdout.write(f"Every campaign matches its log ({len(ids)} replayed).")
