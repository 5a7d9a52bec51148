"""The rulesets, by name. A new one is a package beside these, and a place in this list."""

from rules import wording
from rules.ruleset import Ruleset
from rules.rulesets.cairn_hill import CairnHill
from rules.rulesets.damage_points import DamagePoints
from rules.rulesets.hit_points import HitPoints
from rules.rulesets.totte import Totte

RULESETS: dict[str, Ruleset] = {
    each.name: each for each in (Totte(), CairnHill(), DamagePoints(), HitPoints())
}

for _ruleset in RULESETS.values():
    wording.register(_ruleset.phrases)
