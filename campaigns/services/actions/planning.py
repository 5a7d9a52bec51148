"""Making, changing and ending plans for a named game second. The rules count from the present."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace

from campaigns.models import Action, Membership, Party
from campaigns.models.keys import derived_key
from campaigns.services.actions.acting import check_direct, enter, once
from campaigns.services.actions.drafts import ActionDraft
from campaigns.services.clock.settling import open_campaign
from campaigns.services.errors import Refusal
from campaigns.services.locked_campaign import LockedCampaign
from rules.common.plans import EVERYONE, Cancel, Planned, Plans, for_each_character
from rules.party import PartyState
from rules.step import Step


@dataclass(frozen=True)
class PlanTerms:
    """When a plan first falls due, and the rest of what the rules' `plan` step takes."""

    at: int
    every: int | None = None
    times: int | None = None
    chance: int | None = None
    chance_each: int | None = None
    known: bool = False
    stops: bool = False


def make_plan(
    member: Membership,
    draft: ActionDraft,
    terms: PlanTerms,
    party: str | None = None,
    confirmed: str | None = None,
) -> None:
    """Hold an action for later. With no steps, it is a reminder and has to stop the clock."""
    with once(member, draft.key), open_campaign(member) as locked:
        _enter_plan(locked, locked.party(party, draft.who), draft, terms, confirmed)


def change_plan(
    member: Membership,
    key: str,
    draft: ActionDraft,
    terms: PlanTerms,
    party: str | None = None,
    confirmed: str | None = None,
) -> None:
    """Call off a plan and make another in its place. What it has done already stands."""
    with once(member, draft.key), open_campaign(member) as locked:
        concerned = locked.party(party)
        _call_off(locked, concerned, key, calling_off_key(draft.key))
        _enter_plan(locked, concerned, draft, terms, confirmed)


def cancel_plan(member: Membership, key: str, party: str | None, action_key: str) -> None:
    with once(member, action_key), open_campaign(member) as locked:
        _call_off(locked, locked.party(party), key, action_key)


def do_now(
    member: Membership, key: str, party: str | None, action_key: str, confirmed: str | None = None
) -> None:
    """Enter a plan's steps at once, whatever its chance. That ends it, unless it repeats."""
    with once(member, action_key), open_campaign(member) as locked:
        concerned = locked.party(party)
        party_state = locked.party_state(concerned)
        plan, words = _planned(party_state, key), locked.campaign.actions.get(key=key)
        steps = _possible_now(party_state, plan)
        if not steps:
            raise Refusal("There is nobody here whom it could befall just now.")
        if not plan.every:
            _call_off(locked, concerned, key, calling_off_key(action_key))
        enter(locked, concerned, worded_as(words, steps, action_key), confirmed)


def calling_off_key(key: str) -> str:
    """The key under which a plan is called off, when the action with this key takes its place."""
    return derived_key(key, "cancel")


def worded_as(action: Action, steps: Sequence[Step], key: str) -> ActionDraft:
    """A new action with the words of another."""
    return ActionDraft(steps, key, action.name, action.note, action.link, action.lore)


def _enter_plan(
    locked: LockedCampaign,
    party: Party,
    draft: ActionDraft,
    terms: PlanTerms,
    confirmed: str | None,
) -> None:
    party_state = locked.party_state(party)
    fields = {name: value for name, value in asdict(terms).items() if value}
    if (ahead := fields.pop("at", 0) - party_state.now) <= 0:
        raise Refusal("The clock has passed that moment. Choose a later one.", "when")
    steps = [step.stored() for step in _each_once(party_state, draft.steps)]
    if terms.chance_each and not any(step.get("who") for step in steps):
        raise Refusal("This befalls no single character. Roll once for all.", "rolled")
    plan = locked.campaign.read_step({"do": "plan", "in": ahead, "steps": steps, **fields})
    check_direct(planned := replace(draft, steps=[plan]))
    enter(locked, party, planned, confirmed)


def _each_once(party_state: PartyState, steps: Sequence[Step]) -> list[Step]:
    """Drop the steps that would happen twice.

    Those whom "everyone" takes in need no step of their own.
    """
    if not any(getattr(step, "who", None) == EVERYONE for step in steps):
        return list(steps)
    taken_in = {who for who, body in party_state.bodies.items() if body.scores.of_the_party}
    return [step for step in steps if getattr(step, "who", None) not in taken_in]


def _planned(party_state: PartyState, key: str) -> Planned:
    if plan := Plans.of(party_state).get(key):
        return plan
    raise Refusal("That plan is over, or has been called off.")


def _call_off(locked: LockedCampaign, party: Party, key: str, action_key: str) -> None:
    enter(locked, party, ActionDraft([Cancel(target=key)], action_key))


def _possible_now(party_state: PartyState, plan: Planned) -> list[Step]:
    here = {None, *party_state.bodies, *party_state.retired}
    return [
        step
        for planned in plan.read_steps(party_state.ruleset)
        for step in for_each_character(party_state, planned)
        if getattr(step, "who", None) in here
    ]
