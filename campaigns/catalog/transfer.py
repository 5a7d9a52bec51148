"""A campaign's own entries as plain data, for the campaign's export and import."""

from django.db import transaction

from campaigns.catalog.cells import KINDS, Cells, cells_of
from campaigns.catalog.formats.json_file import read_records
from campaigns.catalog.importing import import_rows
from campaigns.catalog.problems import BadEntries
from campaigns.models import Campaign
from campaigns.models.catalog_text import PACE_COLUMNS, without_dice
from rules.quantities.dice_text import respelled


def dump_catalogs(campaign: Campaign) -> dict[str, list[Cells]]:
    return {
        name: [cells_of(entry) for entry in kind._default_manager.filter(campaign=campaign)]
        for name, kind in KINDS.items()
    }


@transaction.atomic
def load_catalogs(campaign: Campaign, data: object) -> None:
    """Take in what `dump_catalogs` gave, or raise BadEntries and take in nothing."""
    if not isinstance(data, dict) or not data.keys() <= KINDS.keys():
        raise BadEntries(
            f"The catalogs must be an object with a list for each of: {', '.join(KINDS)}."
        )
    for name, records in data.items():
        try:
            rows = read_records(KINDS[name], records).rows
            for typed in (row.typed for row in rows):
                typed |= {n: without_dice(typed[n]) for n in PACE_COLUMNS if n in typed}
                typed |= {"delay": respelled(typed["delay"])} if "delay" in typed else {}
            import_rows(KINDS[name], campaign, rows)
        except BadEntries as error:
            raise BadEntries(f"The {name} catalog cannot be read.", *error.problems) from None
