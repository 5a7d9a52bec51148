"""Where forms, buttons and the API send an action, whoever sends it and for whatever time."""

from collections.abc import Callable

from django.db import transaction

from campaigns.models import Membership
from campaigns.services.actions import acting
from campaigns.services.actions.drafts import ActionDraft
from campaigns.services.errors import NotAllowed
from campaigns.services.history import corrections
from campaigns.services.requests import asking


def submit(
    member: Membership,
    draft: ActionDraft,
    party: str | None = None,
    *,
    at: int | None = None,
    confirmed: str | None = "",
    along_with: Callable[[bool], object] = lambda waiting: None,
) -> bool:
    """Enter a GM's action, now or at the game second `at`; or make a player's request.

    Returns whether it waits for a GM. `along_with` is told the same, in the transaction that
    stores it. `confirmed` is as for `acting.enter`.
    """
    if at is not None and not member.is_gm:
        raise NotAllowed("Only a GM can set this. Leave it out.", "at")
    waiting = False
    try:
        with transaction.atomic():
            if member.is_gm:
                acting.act(member, draft, party, at, confirmed)
            else:
                waiting = asking.ask(member, draft, party)
            along_with(waiting)
    except acting.NotThePresent as past:
        # Outside the transaction, in which its replay would hold the lock.
        late = draft.counted_from(past.at, member.campaign)
        corrections.enter_late(member, late, past.at, party, confirmed, lambda: along_with(waiting))
    return waiting
