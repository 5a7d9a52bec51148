"""The kinds of foe that a campaign remembers, for its GMs."""

from typing import Any

from msgspec import Struct

from campaigns.models import Campaign
from campaigns.sheets.fights.attacks import AttackSheet, attack_sheet


class FoeKindSheet(Struct):
    key: str
    name: str
    scores: dict[str, Any]
    attacks: list[AttackSheet]


def foe_kind_sheets(campaign: Campaign) -> list[FoeKindSheet]:
    kinds = sorted(campaign.foe_kinds.all(), key=lambda kind: kind.name.casefold())
    sheets = {kind.key: FoeKindSheet(kind.key, kind.name, kind.scores, []) for kind in kinds}
    for attack in campaign.attacks.filter(owner__in=sheets).order_by("pk"):
        sheets[attack.owner].attacks.append(attack_sheet(campaign, attack, for_gm=True))
    return list(sheets.values())
