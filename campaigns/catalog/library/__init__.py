"""The entries that come with Woundclock, installed and upgraded after each `migrate`."""

from importlib.resources import files

from django.db import transaction

from campaigns.catalog.cells import KINDS, cells_of, fill
from campaigns.catalog.formats import csv_file
from campaigns.catalog.table import Row
from campaigns.models import ShippedEntry


@transaction.atomic
def install_library() -> None:
    for name, kind in KINDS.items():
        data = files(__name__).joinpath(f"{name}s.csv").read_bytes()
        install_entries(name, csv_file.read(kind, data, "utf-8").rows)


def install_entries(kind_name: str, rows: list[Row]) -> None:
    """Add what is new and update the rest, but leave alone what the owner changed or deleted."""
    kind = KINDS[kind_name]
    present = {entry.folded_name: entry for entry in kind._default_manager.filter(campaign=None)}
    records = ShippedEntry.objects.filter(kind=kind_name)
    shipped = dict(records.values_list("folded_name", "cells"))
    for row in rows:
        entry = kind()
        fill(entry, row.typed)
        name, cells = entry.folded_name, cells_of(entry)
        old = present.get(name)
        untouched = (cells_of(old) if old else None) == shipped.get(name)
        if untouched and cells != shipped.get(name):
            entry.pk = old.pk if old else entry.pk
            entry.save(force_update=bool(old))
            records.update_or_create(kind=kind_name, folded_name=name, defaults={"cells": cells})
