import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from campaigns.catalog.cells import KINDS, cells_of
from campaigns.catalog.formats import read_file
from campaigns.catalog.formats.text import ENCODINGS
from campaigns.catalog.importing import import_rows, plan_import, summarize
from campaigns.catalog.problems import LIMITS, BadEntries
from campaigns.models import Campaign


class Command(BaseCommand):
    help = f"Import diseases, poisons or effects from CSV, XLSX or JSON, up to {LIMITS}."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--kind", choices=KINDS, required=True)
        parser.add_argument("--campaign", metavar="ID", help="without it, into the library")
        parser.add_argument("--encoding", choices=ENCODINGS, help="without it, the likeliest")
        parser.add_argument(
            "--dry-run", action="store_true", help="print the entries as read, and write nothing"
        )

    def handle(self, *, file: Path, kind: str, campaign: str | None, **options: Any) -> None:
        run = plan_import if options["dry_run"] else import_rows
        try:
            with file.open("rb") as stream:
                table = read_file(KINDS[kind], file.name, stream, options["encoding"] or "")
            changes = run(KINDS[kind], _find_campaign(campaign), table.rows)
        except OSError as error:
            raise CommandError(f"{file} cannot be opened: {error.strerror}.") from None
        except BadEntries as error:
            raise CommandError(f"Nothing was imported.\n{error}") from None
        if table.encoding and not table.encoding.startswith("utf") and not options["encoding"]:
            self.stderr.write(f"Read as {ENCODINGS[table.encoding]}. If not, give --encoding.")
        if table.left_out:
            self.stderr.write(f"Unknown columns were left out: {', '.join(table.left_out)}.")
        if options["dry_run"]:
            entries = [cells_of(change.entry) for change in changes]
            self.stdout.write(json.dumps(entries, ensure_ascii=False, indent=2))
        else:
            self.stdout.write(f"Imported: {summarize(changes)}.")


def _find_campaign(key: str | None) -> Campaign | None:
    try:
        return None if key is None else Campaign.objects.get(pk=key, deleted_at=None)
    except Campaign.DoesNotExist:
        raise CommandError(f"There is no campaign “{key}”. Its id is in its address.") from None
