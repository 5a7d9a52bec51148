"""Entering an action at the present game moment."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import IntegrityError

from campaigns.models import Action, Membership, Party
from campaigns.models.keys import new_key
from campaigns.services import guards, running
from campaigns.services.deeds import Deed
from campaigns.services.errors import NotAllowed, Refusal
from campaigns.services.ledger import Ledger
from campaigns.services.settling import check_not_skipping, open_ledger
from rules.actions import read_action

# These change rows beside the log as well, so each has a service of its own.
NOT_ENTERED_DIRECTLY = frozenset({"arrive", "skip", "split", "merge", "house_rules"})


class NotThePresent(Exception):  # noqa: N818
    """A deed is meant for another game second than the clock shows, so it takes a correction."""

    def __init__(self, at: int) -> None:
        self.at = at


def act(
    actor: Membership,
    deed: Deed,
    party: str | None = None,
    at: int | None = None,
    confirmed: str | None = None,
) -> None:
    """`party` is needed only for a deed that names no character, and defaults to the first."""
    check_direct(deed)
    with once(actor, deed.key), open_ledger(actor) as ledger:
        concerned = ledger.party(party, deed.who)
        if at is not None and at != ledger.world(concerned).now:
            raise NotThePresent(at)
        enter(ledger, concerned, deed, confirmed)


def change_rules(actor: Membership, changes: dict[str, Any], key: str | None = None) -> None:
    """The change enters each party at its own time."""
    key = key or new_key()
    with once(actor, key), open_ledger(actor) as ledger:
        step = read_action(ledger.campaign.ruleset, {**changes, "do": "house_rules"})
        for number, party in enumerate(ledger.live_parties):
            enter(ledger, party, Deed([step], new_key() if number else key))


def enter(ledger: Ledger, party: Party, deed: Deed, confirmed: str | None = None) -> Action:
    """Perform a deed and log it, for services that have checked the actor themselves.

    `confirmed` is the stamp of the warning that the sender has accepted, or blank for none yet.
    It is None where there is nobody to ask, as for a script.
    """
    check_not_skipping(party)
    guards.refuse_fatal_settings(ledger.campaign, ledger.world(party), deed.steps)
    if confirmed is not None:
        guards.ask_before_harm(ledger.campaign, ledger.world(party), deed.steps, confirmed)
    action = ledger.record(party, deed)
    if party.running and _is_open_combat(ledger, party, deed):
        if party.held:
            party.running = False  # the hold stands, but must not give way to a running clock
        else:
            running.pause(ledger, party, Party.Pause.FIGHT)
    running.review_hold(ledger, party)
    return action


def check_direct(deed: Deed) -> None:
    if any(step.do in NOT_ENTERED_DIRECTLY for step in deed.steps):
        raise Refusal("That cannot be entered as a plain action.", "do")


@contextmanager
def once(actor: Membership, key: str) -> Iterator[None]:
    """Pass over the failure of a repeat. Looking only then saves every first try a query."""
    try:
        yield
    except NotAllowed:
        raise
    except (IntegrityError, Refusal):
        if not actor.campaign.has_logged(key):
            raise


def _is_open_combat(ledger: Ledger, party: Party, deed: Deed) -> bool:
    """A fight takes real days. One that the players know nothing of must not stop their clock."""
    bodies = ledger.world(party).bodies
    blows = (step.stored() for step in deed.steps if getattr(step, "combat", False))
    return any(not bodies[blow["who"]].scores.hidden for blow in blows)
