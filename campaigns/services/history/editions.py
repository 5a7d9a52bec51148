"""Replacing years of journal and rolls without holding SQLite's one write lock for long.

A long correction writes a *draft* in many short transactions: it adds rows to a new edition of the
campaign's history, and marks others as dropped from it. Readers see none of that until one last
transaction makes it the campaign's edition. What no edition shows any more is then cleared away.

An edition's number is the revision of the campaign that it was worked out from. So no two drafts
share one, and any other write to the campaign ends a draft for good.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from django.db import transaction
from django.db.models import F, Q

from campaigns.models import Campaign, JournalEntry, RollBatch
from campaigns.models.editions import InEditions
from campaigns.services.clock.sweeping import giving_way
from campaigns.services.site import slices

Row = TypeVar("Row", bound=InEditions)


class Overtaken(Exception):  # noqa: N818
    """The campaign has changed since the draft was worked out."""


class DraftEdition:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign_id, self.number = campaign.pk, campaign.revision
        # Or the rows of an abandoned draft would show along with this one's.
        clear_away(campaign.pk)

    def add(self, rows: list[Row]) -> None:
        for row in rows:
            row.added_in = self.number
        with self._slice():
            type(rows[0]).all_editions.bulk_create(rows)

    def drop(self, model: type[InEditions], keys: Iterable[int]) -> None:
        with self._slice():
            model.all_editions.filter(pk__in=keys).update(dropped_in=self.number)

    def publish(self) -> None:
        """Call it under the campaign's lock."""
        self._update_campaign(edition=self.number)

    @contextmanager
    def _slice(self) -> Iterator[None]:
        with giving_way(), transaction.atomic():
            self._update_campaign(last_draft=self.number)  # which also locks it
            yield

    def _update_campaign(self, **values: int) -> None:
        if not Campaign.objects.filter(pk=self._campaign_id, revision=self.number).update(**values):
            raise Overtaken


def clear_away(campaign_id: str | None = None) -> None:
    """Delete what finished and abandoned drafts have left, in one campaign or in all.

    It needs no lock, since it touches nothing that a draft under way or to come has written.
    """
    over = Campaign.objects.filter(last_draft__lt=F("revision"))
    found = over.filter(pk=campaign_id) if campaign_id else over
    for key, edition, last_draft in found.values_list("pk", "edition", "last_draft"):
        abandoned = (edition + 1, last_draft)
        for model in (JournalEntry, RollBatch):
            rows = model.all_editions.filter(campaign=key)
            slices.delete_in_slices(
                rows.filter(Q(dropped_in__lte=edition) | Q(added_in__range=abandoned))
            )
            slices.update_in_slices(rows.filter(dropped_in__range=abandoned), dropped_in=None)
        Campaign.objects.filter(pk=key, last_draft=last_draft).update(last_draft=None)
