"""“Copy to my campaign”, as one bulk action for each campaign that the user runs."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.admin.access import access_of
from campaigns.catalog.importing import copy_entries
from campaigns.catalog.problems import BadEntries
from campaigns.models import Entry


def copy_actions(request: HttpRequest) -> dict[str, tuple[Callable[..., Any], str, str]]:
    actions: dict[str, tuple[Callable[..., Any], str, str]] = {}
    for key, campaign_name in access_of(request).open_campaigns.items():
        name = f"copy_to_{key}"
        # The admin treats a label as a %-format.
        label = f"Copy to {campaign_name}".replace("%", "%%")
        actions[name] = (partial(_copy, key), name, label)
    return actions


@transaction.atomic
def _copy(
    key: str, admin: object, request: HttpRequest, chosen: QuerySet[Entry]
) -> HttpResponse | None:
    access = access_of(request)
    campaign, name = access.lock(key), access.names[key]
    assert campaign is not None
    try:
        copies = copy_entries(chosen, campaign)
    except BadEntries as error:
        messages.error(request, str(error))
        return None
    if passed_over := len(chosen) - len(copies):
        messages.warning(
            request, f"{passed_over} not copied: {name} has an entry of the same name."
        )
    if copies:
        messages.success(request, f"{len(copies)} copied to {name}, for you to change.")
    if len(copies) == len(chosen) == 1:
        return redirect(f"admin:campaigns_{chosen.model._meta.model_name}_change", copies[0].pk)
    return None
