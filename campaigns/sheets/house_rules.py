"""The house rules in plain words."""

from typing import Any, NamedTuple

from campaigns.models import Campaign
from rules import storage
from rules.durations import spell_duration
from rules.house_rules import HouseRules
from rules.rulesets import RULESETS

_WORDS = {
    "treatment_times": ("Treatment times", "How long a healer needs, by how bad it is."),
    "crippling": ("Crippling", "What was critical and never treated leaves a permanent −1."),
    "slope": ("Rough slopes", "How much a tumble down a rough slope hurts."),
    "starvation": ("Starvation", "How the points of hunger are spaced."),
    "exposure_interval": ("Time between attacks of weather", "How often heat or cold strikes."),
    "temperature": ("Hits of heat and cold", "Only hits that add up can kill little by little."),
    "fatigue": ("Fatigue", "Exertion tires characters, and rest restores them."),
    "active_bleeding": (
        "Bleeding on the move",
        "Multiplies the time that an open wound takes to worsen, at a brisk walk or more."
        " At 0.5 it worsens twice as fast.",
    ),
    "infection": ("Infection", "Which wounds are checked for infection."),
    "puncture_risk": ("Risk of a puncture", "Percentage points added to its chance of infection."),
    "standard_healing": ("Standard damage heals in", "The time for one standard hit point box."),
    "critical_healing": ("Critical damage heals in", "The time for one critical hit point box."),
    "st_standard_healing": ("Used Stamina returns in", "The time for one standard Stamina box."),
    "st_critical_healing": ("Burnt Stamina returns in", "The time for one critical Stamina box."),
    "death_at": ("Death at", "A character dies at this many {points}, or fewer."),
    "natural_healing": ("A point heals in", "The time to regain one point of {points}."),
}
_SWITCH = {"on": "On", "off": "Off"}
CHOICES = {
    "crippling": _SWITCH,
    "fatigue": _SWITCH,
    "slope": {"capped": "No worse than a free fall", "as_written": "As the source has it"},
    "starvation": {"slowing": "Ever further apart", "even": "Evenly"},
    "temperature": {"separate": "Each stands alone", "stacking": "They add up"},
    "infection": {"soiled": "Soiled open wounds", "all": "All open wounds", "off": "None"},
}
NUMBERS = frozenset({"active_bleeding", "puncture_risk", "death_at"})


class Option(NamedTuple):
    name: str
    label: str
    sentence: str
    value: str
    default: str
    choices: dict[str, str]  # none if it is typed


def rules_in_force(campaign: Campaign) -> HouseRules:
    """A change enters every party, so any one of them can tell."""
    return storage.load(campaign.state).live[0].rules


def options(campaign: Campaign, rules: HouseRules) -> list[Option]:
    """The ruleset's own options, then those that all rulesets share."""
    particular = {name for ruleset in RULESETS.values() for name in ruleset.house_rules}
    shared = [name for name in HouseRules.model_fields if name not in particular]
    names = [*RULESETS[campaign.ruleset].house_rules, *shared]
    return [_option(name, getattr(rules, name), campaign) for name in names]


def as_typed(name: str, value: Any) -> str:
    """In the form that `HouseRules` reads back."""
    if isinstance(value, bool):
        return "on" if value else "off"
    return str(value) if name in NUMBERS or name in CHOICES else spell_duration(value)


def _option(name: str, value: Any, campaign: Campaign) -> Option:
    label, sentence = _WORDS[name]
    sentence = sentence.format(points=campaign.points_name)
    default = HouseRules.model_fields[name].default
    choices = _choices(name, campaign.ruleset)
    said = [_say(name, each, choices) for each in (value, default)]
    # Of choices that come to the same, only one is offered: the one in force, if it is.
    offered = {words: typed for typed, words in choices.items()}
    offered |= {said[0]: as_typed(name, value)} if choices else {}
    return Option(name, label, sentence, said[0], said[1], {t: w for w, t in offered.items()})


def _choices(name: str, ruleset: str) -> dict[str, str]:
    choices = CHOICES.get(name, {})
    if name == "infection" and ruleset == "damage-points":  # where any open wound can fester
        return choices | {"soiled": choices["all"]}
    return choices


def _say(name: str, value: Any, choices: dict[str, str]) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(spell_duration, value))
    typed = as_typed(name, value)
    return choices[typed] if choices else typed.replace("-", "−")
