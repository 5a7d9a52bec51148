"""Rows into a catalog, all or nothing. A row with the name of an entry there updates it."""

from collections import Counter
from copy import copy
from dataclasses import dataclass

from django.db import transaction
from django.db.models import QuerySet

from campaigns.catalog.cells import COLUMNS, Cells, cells_of, field_of, fill, say_cell
from campaigns.catalog.problems import MOST_ENTRIES, BadEntries
from campaigns.catalog.table import Row
from campaigns.models import Campaign, Entry
from campaigns.models.catalog_text import fold
from campaigns.sheets.stamps import stamp_of

FULL = f"A catalog holds {MOST_ENTRIES:,} entries at most. Delete some first."


class StalePreviewError(Exception):
    """The catalog has changed, so the import would not do what its preview showed."""


@dataclass(frozen=True)
class EntryChange:
    entry: Entry
    before: Cells | None

    @property
    def outcome(self) -> str:
        if self.before is None:
            return "new"
        return "unchanged" if self.before == cells_of(self.entry) else "changed"

    @property
    def details(self) -> str:
        """The figures of a new entry, or what changes in an old one."""
        old = self.before or cells_of(type(self.entry)(name=self.entry.name))
        new = {column: cell for column, cell in cells_of(self.entry).items() if cell != old[column]}
        if self.before is None:
            return "; ".join(f"{column}: {say_cell(cell)}" for column, cell in new.items())
        return "; ".join(
            f"{column}: {say_cell(old[column]) or 'blank'} → {say_cell(cell) or 'blank'}"
            for column, cell in new.items()
        )


def plan_import(kind: type[Entry], campaign: Campaign | None, rows: list[Row]) -> list[EntryChange]:
    """What the rows would do to the campaign's catalog, or to the library. Writes nothing."""
    present = {each.folded_name: each for each in kind._default_manager.filter(campaign=campaign)}
    first_rows: dict[str, Row] = {}
    changes, problems = [], []
    for row in rows:
        name = fold(row.typed.get("name", ""))
        old = present.get(name)
        entry = copy(old) if old else kind(campaign=campaign)
        faults = fill(entry, row.typed)
        if name and (first := first_rows.setdefault(name, row)) is not row:
            faults["name"] = f"{first.label} has this name too. Rename or remove one."
        problems += [f"{row.place(column)}: {fault}" for column, fault in faults.items()]
        changes.append(EntryChange(entry, cells_of(old) if old else None))
    if problems:
        raise BadEntries(*problems)
    if len(present.keys() | first_rows.keys()) > MOST_ENTRIES:
        raise BadEntries(FULL)
    return changes


def stamp_of_plan(changes: list[EntryChange]) -> str:
    return stamp_of([(change.before, cells_of(change.entry)) for change in changes])


@transaction.atomic
def import_rows(
    kind: type[Entry], campaign: Campaign | None, rows: list[Row], previewed: str | None = None
) -> list[EntryChange]:
    """Write the rows. `previewed` is the stamp of the plan that someone has agreed to."""
    changes = plan_import(kind, campaign, rows)
    if previewed not in (None, stamp_of_plan(changes)):
        raise StalePreviewError
    kind._default_manager.bulk_create(
        [change.entry for change in changes if change.outcome != "unchanged"],
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=[field_of(column) for column in COLUMNS[kind]],
    )
    return changes


def copy_entries(entries: QuerySet[Entry], campaign: Campaign) -> list[Entry]:
    """Copy into the campaign's catalog those entries that it has no namesake for."""
    kind = entries.model
    own = kind._default_manager.filter(campaign=campaign)
    taken = set(own.values_list("folded_name", flat=True))
    copies = {
        entry.folded_name: _copy_for(campaign, entry)
        for entry in entries
        if entry.folded_name not in taken
    }
    if len(taken) + len(copies) > MOST_ENTRIES:
        raise BadEntries(FULL)
    return own.bulk_create(copies.values())


def _copy_for(campaign: Campaign, entry: Entry) -> Entry:
    fields = {field_of(column): cell for column, cell in cells_of(entry).items()}
    return type(entry)(campaign=campaign, folded_name=entry.folded_name, **fields)


def summarize(changes: list[EntryChange]) -> str:
    counts = Counter(change.outcome for change in changes)
    return ", ".join(f"{counts[outcome]} {outcome}" for outcome in ("new", "changed", "unchanged"))
