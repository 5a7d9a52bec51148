"""The house rules in plain words."""

from typing import Any, NamedTuple, get_args

from campaigns.models import Campaign
from campaigns.sheets.characters.scores import help_for
from rules import storage
from rules.facts import fact
from rules.quantities.durations import spell_duration
from rules.settings import HouseRules
from rules.wording import say


class Option(NamedTuple):
    name: str
    label: str
    sentence: str
    value: str
    default: str
    choices: dict[str, str]  # none for one that is typed


def rules_in_force(campaign: Campaign) -> HouseRules:
    """The house rules. A change enters every party, so any one of them can tell."""
    return storage.load(campaign.state).live[0].rules


def options(campaign: Campaign, rules: HouseRules) -> list[Option]:
    """The ruleset's own options, then those that it shares with others."""
    kinds = [kind for kind in type(rules).__mro__ if issubclass(kind, HouseRules)]
    names = sorted(rules.model_dump(), key=lambda name: sum(name in k.model_fields for k in kinds))
    return [_option(campaign, rules, name) for name in names]


def typed_value(rules: HouseRules, name: str, value: Any) -> str:
    """A rule's value in the form that `HouseRules` reads back."""
    if isinstance(value, bool):
        return "on" if value else "off"
    return spell_duration(value) if name in rules.durations else str(value)


def _option(campaign: Campaign, rules: HouseRules, name: str) -> Option:
    words, kind = campaign.words, type(rules).model_fields[name].annotation
    values = (True, False) if kind is bool else [v for v in get_args(kind) if isinstance(v, str)]
    each_way = {typed_value(rules, name, v): rules.model_copy(update={name: v}) for v in values}
    return Option(
        name=name,
        label=say(fact(f"rule.{name}"), words),
        sentence=help_for(campaign, name),
        value=say(rules.fact_of(name), words),
        default=say(type(rules)().fact_of(name), words),
        choices={typed: say(chosen.fact_of(name), words) for typed, chosen in each_way.items()},
    )
