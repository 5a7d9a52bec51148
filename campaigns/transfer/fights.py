"""A file's kinds of foe and saved attacks, as unsaved rows."""

from collections import Counter

from campaigns.models import Campaign, FoeKind, SavedAttack
from campaigns.services.fights.attacks import MOST_ATTACKS
from campaigns.services.fights.foes import kind_scores
from campaigns.transfer.layout import CampaignFile
from campaigns.transfer.reading import checking, read_part, require
from campaigns.transfer.rows import checked
from rules.common.attacks import ANYONE, AttackStep
from rules.steps import read_step


def foe_kinds_of(file: CampaignFile, campaign: Campaign) -> list[FoeKind]:
    with checking("the kinds of foe"):
        keys, kinds = {each.key for each in file.foe_kinds}, []
        require(len(keys) == len(file.foe_kinds), "Two of them have the same key")
        named = {each.foe_kind for each in file.characters} - {""}
        require(named <= keys, "A character’s kind is not among them")
        for record in file.foe_kinds:
            scores = kind_scores(campaign, read_part(record.scores, 16, dict))
            kinds.append(checked(FoeKind(campaign=campaign, **record.columns(scores=scores))))
        return kinds


def attacks_in(file: CampaignFile, campaign: Campaign) -> list[SavedAttack]:
    owners = {each.key for each in file.characters} | {each.key for each in file.foe_kinds}
    with checking("the saved attacks"):
        keys, attacks = {each.key for each in file.attacks}, []
        require(len(keys) == len(file.attacks), "Two of them have the same key")
        counts = Counter(each.owner for each in file.attacks)
        require(counts.keys() <= owners, "One has an owner that the file lacks")
        require(max(counts.values(), default=0) <= MOST_ATTACKS, "Someone has too many")
        for record in file.attacks:
            step = read_step(campaign.ruleset, read_part(record.step, 16, dict) | {"who": ANYONE})
            require(isinstance(step, AttackStep), "One is not an attack")
            assert isinstance(step, AttackStep)
            columns = record.columns(step=step.unaimed())
            attacks.append(checked(SavedAttack(campaign=campaign, **columns)))
        return attacks
