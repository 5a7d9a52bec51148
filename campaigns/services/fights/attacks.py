"""Saving attacks, and aiming them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db import transaction

from campaigns.models import Campaign, Membership, SavedAttack
from campaigns.services.actions.drafts import ActionDraft
from campaigns.services.errors import NotAllowed, Refusal
from campaigns.services.locking import lock, touch
from campaigns.sheets.fights.attacks import aimed, as_attack, attacks_of, savable_blows
from campaigns.sheets.visibility import Viewer, Visibility
from rules.common.attacks import ANYONE, AttackStep
from rules.common.roster import MOST_CHARACTERS
from rules.step import Step
from rules.steps import InvalidStep

MOST_ATTACKS = 12  # of one character or kind of foe


class AttackDraft(NamedTuple):
    """An attack before it is saved. Whom its step is aimed at makes no difference."""

    name: str
    step: Step
    lore: dict[str, Any] | None = None


@transaction.atomic
def save_attack(member: Membership, who: str, draft: AttackDraft) -> str:
    """Save an attack for a character, and return its key. A foe's is for all of its kind."""
    campaign = lock(member).campaign
    character = campaign.characters.filter(key=who).first()
    if character is None:
        raise Refusal("There is no such character in this campaign.", "who")
    attack = store_attack(campaign, character.foe_kind or character.key, draft)
    touch(campaign)
    return attack.key


def save_blow(member: Membership, who: str, action: str) -> str:
    """Save a blow that is in the log as one of a character's attacks."""
    ruleset, blow = (
        member.campaign.ruleset,
        savable_blows(member.campaign).filter(key=action).first(),
    )
    if blow is None:
        raise Refusal("That blow is no longer in the log.")
    attack = as_attack(ruleset, blow)
    return save_attack(member, who, AttackDraft(attack.name, aimed(ruleset, attack), attack.lore))


def store_attack(campaign: Campaign, owner: str, draft: AttackDraft) -> SavedAttack:
    """Store an attack in place of any that has its name, under the lock."""
    if not isinstance(draft.step, AttackStep):
        raise Refusal("That cannot be saved as an attack.", "do")
    theirs = list(campaign.attacks.filter(owner=owner))
    attack = next((each for each in theirs if each.name.casefold() == draft.name.casefold()), None)
    if attack is None and len(theirs) >= MOST_ATTACKS:
        raise Refusal(f"A character can have {MOST_ATTACKS} attacks. Remove one first.", "name")
    attack = attack or SavedAttack(campaign=campaign, owner=owner)
    attack.name, attack.step, attack.lore = draft.name, draft.step.unaimed(), draft.lore
    attack.save()
    return attack


@transaction.atomic
def remove_attack(member: Membership, key: str) -> None:
    campaign = lock(member).campaign
    campaign.attacks.filter(key=key).delete()
    touch(campaign)


def blow_draft(
    member: Membership, by: str, attack: str, targets: Sequence[str], key: str, rolled: str = ""
) -> ActionDraft:
    """The action in which a character uses one of their attacks, ready for `submit`.

    `rolled` is a result from elsewhere: the die or the damage, whichever the step takes.
    """
    campaign = member.campaign
    if not member.is_gm and by not in Visibility(Viewer.of(member)).own:
        raise NotAllowed("Choose a character of your own who is in play.", "by")
    if rolled and not member.is_gm:
        raise NotAllowed("Only a GM can set this. Leave it out.", "rolled")
    saved = next((each for each in attacks_of(campaign, [by])[by] if each.key == attack), None)
    if saved is None:
        raise Refusal("They no longer have that attack. Choose another.", "attack")
    if not 1 <= len(targets) <= MOST_CHARACTERS:
        raise Refusal(f"Choose from 1 to {MOST_CHARACTERS} targets.", "who")
    fields = {"by": by, **_rolled_elsewhere(campaign.ruleset, saved, rolled)}
    steps = [aimed(campaign.ruleset, saved, who, **fields) for who in dict.fromkeys(targets)]
    return ActionDraft(steps, key, saved.name, lore=saved.lore)


def _rolled_elsewhere(ruleset: str, attack: SavedAttack, rolled: str) -> dict[str, object]:
    if not rolled:
        return {}
    if not (rolled.isdecimal() and len(rolled) < 10):
        raise Refusal("Enter what was rolled as a whole number.", "rolled")
    fields: dict[str, object] = {aimed(ruleset, attack).rolled_field: int(rolled)}
    try:
        aimed(ruleset, attack, ANYONE, **fields)
    except InvalidStep as invalid:
        raise Refusal(f"That cannot have been rolled. {invalid}", "rolled") from None
    return fields
