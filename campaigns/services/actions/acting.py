"""Entering an action at the present game moment."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import IntegrityError

from campaigns.models import Action, Membership, Party
from campaigns.models.keys import derived_key, new_key
from campaigns.services.actions import guards
from campaigns.services.actions.drafts import ActionDraft
from campaigns.services.clock import running
from campaigns.services.clock.settling import check_not_skipping, open_campaign
from campaigns.services.errors import NotAllowed, Refusal
from campaigns.services.locked_campaign import LockedCampaign
from rules.common.fights import BeginCombat, Fight

# These change rows beside the log as well, so each has a service of its own.
NOT_ENTERED_DIRECTLY = frozenset({"arrive", "skip", "split", "merge", "house_rules"})


class NotThePresent(Exception):  # noqa: N818
    """An action is meant for another game second than the clock shows, so it takes a correction."""

    def __init__(self, at: int) -> None:
        self.at = at


def act(
    member: Membership,
    draft: ActionDraft,
    party: str | None = None,
    at: int | None = None,
    confirmed: str | None = None,
) -> None:
    """Enter a GM's action.

    `party` is needed only for an action that names no character, and defaults to the first.
    """
    check_direct(draft)
    with once(member, draft.key), open_campaign(member) as locked:
        concerned = locked.party(party, draft.who)
        now = locked.party_state(concerned).now
        if at is not None and at != now:
            raise NotThePresent(at)
        enter(locked, concerned, draft.counted_from(now, locked.campaign), confirmed)


def change_rules(member: Membership, changes: dict[str, Any], key: str | None = None) -> None:
    """The change enters each party at its own time."""
    key = key or new_key()
    with once(member, key), open_campaign(member) as locked:
        step = locked.campaign.read_step({**changes, "do": "house_rules"})
        for number, party in enumerate(locked.live_parties):
            enter(locked, party, ActionDraft([step], new_key() if number else key))


def enter(
    locked: LockedCampaign, party: Party, draft: ActionDraft, confirmed: str | None = None
) -> Action:
    """Perform an action and log it, for services that have checked the member themselves.

    `confirmed` is the stamp of the warning that the sender has accepted, or blank for none yet.
    It is None where there is nobody to ask, as for a script.
    """
    check_not_skipping(party)
    guards.refuse_plans_for_strangers(locked.party_state(party), draft.steps)
    guards.refuse_fatal_settings(locked.campaign, locked.party_state(party), draft.steps)
    if confirmed is not None:
        guards.ask_before_harm(locked.campaign, locked.party_state(party), draft.steps, confirmed)
    open_combat = party.running and _is_open_combat(locked, party, draft)
    if open_combat:
        begin_fight(locked, party, derived_key(draft.key, "fight"))
    was_fighting = Fight.of(locked.party_state(party)).under_way
    action = locked.record(party, draft)
    running.follow_fight(locked, party, was_fighting and not open_combat)
    running.review_hold(locked, party)
    return action


def begin_fight(locked: LockedCampaign, party: Party, key: str) -> None:
    """Begin a fight, unless one is under way."""
    if not Fight.of(locked.party_state(party)).under_way:
        enter(locked, party, ActionDraft([BeginCombat()], key))


def check_direct(draft: ActionDraft) -> None:
    if any(step.do in NOT_ENTERED_DIRECTLY for step in (*draft.steps, *draft.held_steps)):
        raise Refusal("That cannot be entered as a plain action.", "do")


@contextmanager
def once(member: Membership, key: str) -> Iterator[None]:
    """Pass over the failure of a repeat. Looking only then saves every first try a query."""
    try:
        yield
    except NotAllowed:
        raise
    except (IntegrityError, Refusal):
        if not member.campaign.has_logged(key):
            raise


def _is_open_combat(locked: LockedCampaign, party: Party, draft: ActionDraft) -> bool:
    """Say whether an action is combat that should pause a running clock.

    A fight takes real days. One that the players know nothing of must not stop their clock.
    """
    bodies = locked.party_state(party).bodies
    blows = (step.stored() for step in draft.steps if getattr(step, "combat", False))
    return any(blow["who"] in bodies and not bodies[blow["who"]].scores.hidden for blow in blows)
