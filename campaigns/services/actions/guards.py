"""What is refused, or asked about first, before an action does harm that nobody meant."""

from collections.abc import Sequence

from campaigns.models import Campaign
from campaigns.services.errors import Refusal
from campaigns.sheets.stamps import stamp_of
from campaigns.sheets.visibility import Viewer, Visibility
from rules.common.plans import EVERYONE, Plan, as_if_now
from rules.common.roster import Retire
from rules.forecast.dice import worst_case
from rules.party import CampaignState, PartyState
from rules.step import Step

SETTINGS = frozenset({"set", "situation", "house_rules"})


class NeedsConfirmation(Refusal):
    """A refusal that asks the GM whether they mean it.

    Nothing was done. Send the same again, with `stamp` as `confirmed`, to go ahead.
    """

    def __init__(self, warning: str, stamp: str) -> None:
        super().__init__(warning)
        self.stamp = stamp


def may_kill(party_state: PartyState, steps: Sequence[Step]) -> list[str]:
    """The player characters whom these steps could kill outright."""
    after = worst_case(party_state, steps).bodies
    killed = (body for body in party_state.living if body.id in after and not after[body.id].alive)
    return [body.id for body in killed if not (body.scores.npc and after[body.id].scores.npc)]


def refuse_plans_for_strangers(party_state: PartyState, steps: Sequence[Step]) -> None:
    """A plan acts only on its own party, so a step for anyone else would be passed over."""
    members = {None, EVERYONE, *party_state.bodies, *party_state.retired}
    for plan in (step for step in steps if isinstance(step, Plan)):
        if any(getattr(step, "who", None) not in members for step in plan.steps):
            raise Refusal("A plan can name only those who are with its party.", "who")


def refuse_fatal_settings(
    campaign: Campaign, party_state: PartyState, steps: Sequence[Step]
) -> None:
    """Refuse scores or house rules that would kill a player character: nobody expects them to."""
    settings = [step for step in as_if_now(party_state, steps) if step.do in SETTINGS]
    if settings and (killed := may_kill(party_state, settings)):
        names = _names(campaign, killed)
        raise Refusal(f"That would kill {names} at once, hurt as they are. Heal them first.")


def ask_before_harm(
    campaign: Campaign, party_state: PartyState, steps: Sequence[Step], confirmed: str
) -> None:
    """Ask before steps that may kill a player character, or that wipe a character's wounds.

    A plan is judged by what it would do to the party as it is now.
    """
    steps = as_if_now(party_state, steps)
    living = {body.id for body in party_state.living}
    warnings = []
    if doomed := may_kill(party_state, [step for step in steps if not step.openly_fatal]):
        warnings.append(f"This may kill {_names(campaign, doomed)}.")
    if leaving := [step.who for step in steps if isinstance(step, Retire) and step.who in living]:
        warnings.append(f"{_names(campaign, leaving)} will get over every wound and ailment.")
    require_confirmation(warnings, steps, confirmed)


def ask_before_deaths_since(
    campaign: Campaign,
    before: CampaignState,
    after: CampaignState,
    steps: Sequence[Step],
    confirmed: str | None,
) -> None:
    """Ask before late steps by which a player character would be dead by now.

    Nobody expects that of scores, so for them even a sender who wants no questions is asked.
    """
    if confirmed is None and not any(step.do in SETTINGS for step in steps):
        return
    players = {who for party_state in before.live for who in party_state.players}
    if killed := sorted(players & after.dead - before.dead):
        warning = f"{_names(campaign, killed)} would be dead by now."
        require_confirmation([warning], steps, confirmed or "")


def require_confirmation(warnings: Sequence[str], steps: Sequence[Step], confirmed: str) -> None:
    """A confirmation holds only for the warnings and the steps that it was given for."""
    stamp = stamp_of((warnings, [step.stored() for step in steps]))
    if warnings and confirmed != stamp:
        raise NeedsConfirmation(" ".join(warnings), stamp)


def _names(campaign: Campaign, keys: Sequence[str]) -> str:
    return " and ".join(map(Visibility(Viewer(campaign, is_gm=True)).name, keys))
