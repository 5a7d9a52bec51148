"""The three ways of counting wounds. A ruleset is its injuries and the actions only it has."""

from collections.abc import Mapping
from typing import NamedTuple

from rules.action import Action
from rules.rulesets import cairn_hill, damage_points, totte
from rules.rulesets.infection_check import Clean, Dress, Extract

AnyInjuries = totte.TotteInjuries | cairn_hill.CairnInjuries | damage_points.PointInjuries


class Ruleset(NamedTuple):
    summary: str
    injuries: type[AnyInjuries]
    actions: tuple[type[Action], ...]
    scores: tuple[str, ...]  # those that only it uses
    house_rules: tuple[str, ...]  # likewise
    pools: Mapping[str, str]  # what to call each of its `limits`; a campaign may fill in its word
    endurance: int | None = None  # until a character is given their own


RULESETS = {
    "totte": Ruleset(
        summary="Gritty. Each wound is its own pain, and may bleed, fester or heal.",
        injuries=totte.TotteInjuries,
        actions=(totte.TotteWound, Clean, Dress, Extract),
        scores=("armour",),
        house_rules=("active_bleeding", "infection", "puncture_risk"),
        pools={},
    ),
    "cairn-hill": Ruleset(
        summary="Fifteen hit points, lost to blunt or critical damage, and Stamina.",
        injuries=cairn_hill.CairnInjuries,
        actions=(
            cairn_hill.CairnWound,
            cairn_hill.LoseStamina,
            cairn_hill.EndCombat,
            cairn_hill.SetBoxes,
        ),
        scores=("max_hp", "endurance"),
        house_rules=(
            "standard_healing",
            "critical_healing",
            "st_standard_healing",
            "st_critical_healing",
        ),
        pools={"hp": "Hit points", "st": "Stamina"},
        endurance=cairn_hill.ENDURANCE,
    ),
    "damage-points": Ruleset(
        summary="One pool of points, with infection. Suits any hit-point game.",
        injuries=damage_points.PointInjuries,
        actions=(
            damage_points.PointWound,
            damage_points.Magic,
            damage_points.Cure,
            damage_points.SetPoints,
            Clean,
            Dress,
            Extract,
        ),
        scores=("max_dp", "endurance"),
        house_rules=("natural_healing", "death_at", "infection", "puncture_risk"),
        pools={"dp": "{points}", "endurance": "{endurance}"},
        endurance=damage_points.ENDURANCE,
    ),
}
