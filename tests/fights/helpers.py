from campaigns.models.keys import new_key
from campaigns.services.actions.submitting import submit
from campaigns.services.fights.attacks import AttackDraft, blow_draft, save_attack
from rules.steps import read_step

# In each ruleset, a blow that a person can take several of.
LIGHT_BLOW = {
    "totte": {"kind": "open", "strength": 1, "combat": True},
    "cairn-hill": {"kind": "standard", "points": "1d2", "combat": True},
    "damage-points": {"points": "1d2", "combat": True},
    "hit-points": {"points": "1d2", "combat": True},
}


def attack(gm, name, lore=None, **fields):
    step = read_step(gm.campaign.ruleset, {"do": "wound", "who": "anyone", **fields})
    return AttackDraft(name, step, lore)


def arm(gm, who, name="Sword", **fields):
    """Save an attack, and return its key. By default it always does 2 pain in Totte."""
    return save_attack(gm, who, attack(gm, name, **(fields or {"kind": "open", "pain": 2})))


def strike(member, by, saved, *targets, rolled=""):
    """Strike or report a blow, and return its key."""
    draft = blow_draft(member, by, saved, targets, new_key(), rolled)
    submit(member, draft)
    return draft.key
