"""Saved attacks: whose they are, and the step that each becomes when it is aimed."""

from collections import defaultdict
from collections.abc import Collection
from itertools import islice

from django.db.models import QuerySet
from msgspec import Struct

from campaigns.models import Action, Campaign, SavedAttack
from campaigns.sheets.visibility import Visibility
from rules.common.attacks import ANYONE, AttackStep
from rules.common.fights import Fight
from rules.party import PartyState
from rules.steps import read_step

BLOWS_OFFERED = 5


class AttackSheet(Struct):
    key: str
    name: str
    force: str  # its main figure, such as "6" or "1d8+3"
    carries: str  # the name of a poison or disease; for GMs only


def attacks_of(campaign: Campaign, characters: Collection[str]) -> dict[str, list[SavedAttack]]:
    """List each character's attacks, oldest first: those of their kind of foe, then their own."""
    kinds = dict(campaign.characters.filter(key__in=characters).values_list("key", "foe_kind"))
    by_owner = defaultdict(list)
    for attack in campaign.attacks.filter(owner__in={*kinds, *kinds.values()}).order_by("pk"):
        by_owner[attack.owner].append(attack)
    return {who: by_owner[kinds.get(who, "")] + by_owner[who] for who in characters}


def aimed(ruleset: str, attack: SavedAttack, who: str = ANYONE, **fields: object) -> AttackStep:
    """The attack as a step on one character."""
    step = read_step(ruleset, {**attack.step, **fields, "who": who})
    assert isinstance(step, AttackStep)
    return step


def attack_sheet(campaign: Campaign, attack: SavedAttack, *, for_gm: bool) -> AttackSheet:
    step_type = campaign.rules.steps[attack.step["do"]]
    assert issubclass(step_type, AttackStep)
    force = attack.step.get(step_type.force_field)
    carried = (attack.lore or {}).get("carried", {}) if for_gm else {}
    return AttackSheet(
        attack.key, attack.name, "" if force is None else str(force), carried.get("name", "")
    )


def as_attack(ruleset: str, blow: Action) -> SavedAttack:
    """A logged blow as an attack that is not saved yet. It has the action's key."""
    step = blow.read_steps(ruleset)[0]
    assert isinstance(step, AttackStep)
    name = blow.name or blow.do.capitalize()
    return SavedAttack(key=blow.key, name=name, step=step.unaimed(), lore=blow.lore)


def savable_blows(campaign: Campaign) -> QuerySet[Action]:
    """The actions that can be saved as attacks, newest first."""
    steps = campaign.rules.steps
    attacking = [do for do, step in steps.items() if issubclass(step, AttackStep)]
    return campaign.actions.filter(do__in=attacking, undone=False).order_by("-entry")


def blows_to_save(campaign: Campaign) -> list[AttackSheet]:
    """The latest blows that were entered by hand, for a GM."""
    typed = (each for each in savable_blows(campaign)[:50] if _was_struck_by_hand(each))
    attacks = (as_attack(campaign.ruleset, each) for each in islice(typed, BLOWS_OFFERED))
    return [attack_sheet(campaign, each, for_gm=True) for each in attacks]


def possible_attackers(
    visibility: Visibility, party_state: PartyState, action: str
) -> dict[str, str]:
    """Name, by key, those whose attack an action could become. Outside a fight there are none."""
    if not Fight.of(party_state).under_way:
        return {}
    blow = savable_blows(visibility.campaign).filter(key=action).first()
    if not (blow and _was_struck_by_hand(blow)):
        return {}
    return {body.id: visibility.name(body.id) for body in party_state.living}


def _was_struck_by_hand(blow: Action) -> bool:
    """Neither a saved attack, nor an old wound that someone brought along."""
    return not (blow.steps[0].get("by") or blow.steps[0].get("mending"))
