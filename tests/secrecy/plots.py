"""The secrets that the stories keep, under keys that a prying player can then name."""

from campaigns.models.keys import derived_key
from campaigns.profiles import profile_of
from campaigns.services.characters import parties
from campaigns.services.characters.editing import add_characters
from campaigns.services.history import changes, corrections
from tests.support.table import act

LURKER = derived_key("lurker", 0)
LAIR = derived_key("lair", "party")
ROT = "rot"
KEYS = dict.fromkeys(["who", "only", "patient", "healer"], LURKER) | {"party": LAIR, "target": ROT}

COLD_MARCH = [
    {"length": "8h", "exertion": "moderate"},
    {"length": "8h", "exertion": "rest"},
    {"length": "8h", "exertion": "sleep", "exposure": "hypothermia", "strength": 3},
]
_WOUNDS = {
    "totte": {"kind": "closed", "pain": 2},
    "cairn-hill": {"kind": "critical", "points": 5},
    "damage-points": {"points": 6, "tags": ["dirty"]},
    "hit-points": {"points": 6},
}


def wound(gm, who, name="Bruise", **more):
    """A fair one, in the campaign's ruleset."""
    return act(gm, "wound", who=who, name=name, **_WOUNDS[gm.campaign.ruleset] | more)


def cut(gm, who, name="Cut", **more):
    """In Totte it turns critical in 2 hours, fells in 3 and kills in 4."""
    return wound(gm, who, name, kind="open", **more)


def cold_march(ruleset):
    *day, night = COLD_MARCH
    return [*day, night | {"exposure": profile_of(ruleset).cold}]


def infect(gm, who, progression=None, **more):
    if "disease" not in gm.campaign.rules.steps:
        fields = {"name": "Marsh rot", "level": 2, "delay": "400d", "lasts": "4d"} | more
        return act(gm, "effect", who=who, diagnosed=False, **fields)
    more |= {"progression": progression} if progression else {}
    fields = {"name": "Marsh rot", "pain": 2, "delay": "400d", "healing": "2d"} | more
    return act(gm, "disease", who=who, **fields)


def add_lurker(gm, name="Lurker", **more):
    add_characters(gm, name, {"npc": True, "hidden": True, "healing": 18}, key="lurker", **more)


def send_lurker_off(gm, name="The lair"):
    parties.split(gm, [LURKER], name, key="lair")


def undo(gm, key, reason="", **more):
    corrections.commit(gm, changes.undoing(key, reason, **more))
