"""Bringing foes into play, and the kinds of foe that a campaign remembers."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db import transaction

from campaigns.models import Campaign, FoeKind, Membership
from campaigns.models.keys import derived_key, new_key
from campaigns.services.actions.acting import begin_fight
from campaigns.services.characters.editing import add_characters
from campaigns.services.clock.settling import open_campaign
from campaigns.services.errors import Refusal
from campaigns.services.fights.attacks import AttackDraft, store_attack
from campaigns.services.locking import lock, touch
from rules.common.attacks import ANYONE

MOST_KINDS = 300
_SIDES = ("npc", "foe", "hidden")


@transaction.atomic
def add_foes(
    member: Membership,
    name: str,
    scores: Mapping[str, Any] | None = None,
    attacks: Sequence[AttackDraft] = (),
    *,
    count: int = 1,
    hidden: bool = False,
    begin: bool = False,
    party: str | None = None,
    key: str | None = None,
) -> list[str]:
    """Add foes of the kind with that name, and return their keys. With `begin`, a fight begins.

    The kind is remembered. Without `scores` it keeps those it had; `attacks` add to its own.
    """
    key = key or new_key()
    campaign = lock(member).campaign
    kind = _remember(campaign, name, scores)
    for attack in attacks:
        store_attack(campaign, kind.key, attack)
    arriving = {**kind.scores, "foe": True, "hidden": hidden}
    foes = add_characters(member, kind.name, arriving, count=count, party=party, key=key)
    campaign.characters.filter(key__in=foes).update(foe_kind=kind.key)
    if begin and not campaign.has_logged(begun := derived_key(key, "fight")):
        with open_campaign(member) as locked:
            begin_fight(locked, locked.party(party), begun)
    return foes


@transaction.atomic
def forget_kind(member: Membership, key: str) -> None:
    """Forget a kind of foe, and its attacks with it."""
    campaign = lock(member).campaign
    if campaign.foe_kinds.filter(key=key).delete()[0]:
        campaign.attacks.filter(owner=key).delete()
        campaign.characters.filter(foe_kind=key).update(foe_kind="")
        touch(campaign)


def kind_scores(campaign: Campaign, scores: Mapping[str, Any]) -> dict[str, Any]:
    """Check scores, and give them as a kind of foe stores them."""
    arrival = campaign.read_step({"do": "arrive", "who": ANYONE, "scores": scores})
    return {name: value for name, value in arrival.stored()["scores"].items() if name not in _SIDES}


def _remember(campaign: Campaign, name: str, scores: Mapping[str, Any] | None) -> FoeKind:
    kinds = list(campaign.foe_kinds.all())
    kind = next((each for each in kinds if each.name.casefold() == name.casefold()), None)
    if kind is None and len(kinds) >= MOST_KINDS:
        raise Refusal(f"A campaign can remember {MOST_KINDS} kinds of foe. Forget one.", "name")
    kind = kind or FoeKind(campaign=campaign, name=name)
    if scores is not None:
        kind.scores = kind_scores(campaign, scores)
    kind.save()
    return kind
