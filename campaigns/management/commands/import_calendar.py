from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from campaigns.models import Membership, Role
from campaigns.services.campaign.calendars import read_calendar, set_calendar
from campaigns.services.errors import Refusal
from campaigns.sheets.campaign.calendar import calendar_sheet


class Command(BaseCommand):
    help = "Give a campaign the calendar and present date of a Simple or Fantasy-Calendar file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--campaign", metavar="ID", required=True)
        parser.add_argument("--name", default="", help="of a calendar other than the file's first")
        parser.add_argument("--dry-run", action="store_true", help="save nothing")

    def handle(self, *, file: Path, campaign: str, name: str, **options: Any) -> None:
        gm = _find_gm(campaign)
        try:
            with file.open("rb") as stream:
                spec, left_out = read_calendar(gm.campaign, stream, name)
            if not options["dry_run"]:
                set_calendar(gm, spec)
        except OSError as error:
            raise CommandError(f"{file} cannot be opened: {error.strerror}.") from None
        except Refusal as refusal:
            raise CommandError(f"Nothing was imported. {refusal}") from None
        outcome = "Nothing was saved. Today would be" if options["dry_run"] else "Today is"
        self.stdout.write(f"{outcome} {calendar_sheet(gm.campaign, spec).today}.")
        if left_out:
            self.stdout.write(f"Left out: {', '.join(left_out)}.")


def _find_gm(key: str) -> Membership:
    try:
        return Membership.objects.get(campaign=key, campaign__deleted_at=None, role=Role.GM)
    except Membership.DoesNotExist:
        raise CommandError(f"There is no campaign “{key}”. Its id is in its address.") from None
