"""Random play, for property tests: plain dicts that `rules.steps.read_step` accepts.

    @given(plays("totte"))
    def test_...(play):
        for wait, step in play:  # seconds to let pass, then the action

Every step is valid in itself, but many are refused when their turn comes, as at a real table.
"""

from functools import cache

import pytest
from hypothesis import strategies as st

from rules.pain.ruleset import PainRuleset
from rules.pain.survival.exposure import HEALING_INTERVALS
from rules.quantities.durations import DAY, HOUR, MINUTE
from rules.rulesets import RULESETS
from rules.settings import EXERTIONS
from tests.support.properties import droppable, examples

CAST = ("ada", "bo", "cy")
PAIN_RULESETS = [name for name, each in RULESETS.items() if isinstance(each, PainRuleset)]
SECOND_PARTY = "scouts"
# What a service logs in its own way, and a test at that level may want to leave out.
BOOKKEEPING = frozenset({"arrive", "retire", "return", "split", "merge", "skip", "note"})

quick = examples(20)


def any_of(*values):
    return st.sampled_from(values)


def some(required=None, **optional):
    return st.fixed_dictionaries(required or {}, optional=optional)


waits = any_of(0, 0, 1, 45, 5 * MINUTE, 59 * MINUTE, HOUR, 7 * HOUR + 1, DAY, 3 * DAY)
soon = any_of(0, 45, 5 * MINUTE)  # before the target has killed or healed
flag, d8, small = st.booleans(), st.integers(1, 8), st.integers(0, 4)
strength = any_of(4, 5, 3, 6, 2, 7, 0, 10)
span = any_of("1h", "1d", "7s", "20m", "3d 5h")
share = any_of("0", "1", "0.5", "0.7", "0.50", "0.999999999999999999")
points = any_of(3, 1, 7, 0, 14, "2d6+1", "d8")
tags = st.lists(
    any_of("dirty", "bite", "claw", "puncture", "foreign_body"), max_size=2, unique=True
)
opening, weather = any_of("open", "closed"), any_of(*HEALING_INTERVALS)
exertion, feats = any_of(*EXERTIONS), any_of("running", "")
course = {"delay": any_of("2h", "1d4+1 hours", "1d"), "buildup": span, "progression": span}
course |= {"mental": flag, "diagnosed": flag, "roll": d8}
block = some({"length": st.just("8h"), "exertion": exertion}, exposure=weather, strength=small)
scores = {
    "health": any_of(0, 3, 5, 30),
    "healing": any_of(9, 18, 3),
    "mass": any_of(20, "70.0", 140),
    "breath": any_of(0, 61, "2m"),
    "hunger_factor": any_of("0.01", 3),
    "appetite": any_of(0, "0.5", 4),
    "max_hp": any_of(4, 15, 30),
    "max_dp": any_of(5, 20, 40),
    "endurance": any_of(0, 7),
    "npc": flag,
}
circumstances = {
    "isolated": flag,
    "excused": flag,
    "food": share,
    "water": share,
    "workload": any_of("hard", "resting", "active"),
    "climate": any_of("desert", "hot", "mild"),
    "exertion": exertion,
}
scores |= circumstances
effect = {
    "delay": any_of("2h", "1d4+1 hours"),
    "lasts": any_of("1h", "2d4 hours", "3d"),
    "save": any_of(8, 14),
    "first": any_of("none", "halves", "avoids"),
    "every": any_of("20m", "1h", "1d"),
    "successes": any_of(1, 2),
    "level": small,
    "down": flag,
    "wakes": flag,
    "stages": st.lists(some(level=small, down=flag), max_size=3),
    "contagion": any_of(0, 100),
    "known_to": any_of("bearer", "gm"),
    "diagnosed": flag,
}
effect_in_points = effect | dict.fromkeys(["damage", "repeat_damage", "repeat_healing"], points)
timing = {"every": any_of("5h", "1d"), "times": any_of(2, 5), "chance": st.just(60)}
timing |= {"chance_each": st.just(50), "known": flag}
house_rules = {
    "treatment_times": st.lists(span, min_size=6, max_size=6),
    "crippling": flag,
    "slope": any_of("as_written", "capped"),
    "starvation": any_of("even", "slowing"),
    "exposure_interval": any_of("50m", "3h"),
    "temperature": any_of("stacking", "separate"),
    "fatigue": flag,
    "active_bleeding": any_of("0.3", 1),
    "infection": any_of("all", "off", "soiled"),
    "standard_healing": span,
    "natural_healing": span,
    "death_at": any_of(0, -10, -40),
}


def few_of(fields):
    pairs = st.one_of(*(st.tuples(st.just(name), values) for name, values in fields.items()))
    return st.lists(pairs, min_size=1, max_size=3).map(dict)


def for_a_time(fields):
    return st.builds(lambda chosen, lasts: chosen | {"lasts": lasts}, fields, span)


STEP_FIELDS = {
    "fall": some(
        {"metres": any_of("0.5", 3, 4, 9)},
        slope=any_of("rough", "smooth", "smooth_stop"),
        absorb=small,
        kind=opening,
    ),
    "disease": some(
        {"strength": strength, "healing": span, "contagion": any_of(100, 0, 40)},
        immunity=flag,
        strain=st.just("flu"),
        **course,
    ),
    "poison": some({"strength": strength}, doses=any_of("0.5", 2), healing=span, **course),
    "condition": some({"pain": small}, healing=span, **course),
    "treat": some(ability=any_of(18, 7), surgery=flag, roll=d8, success=flag),
    "antidote": some(factor=any_of(2, 1000)),
    "diagnose": some(diagnosed=flag),
    "renew": some(lasts=span),
    "reveal": some(known_to=any_of("party", "bearer")),
    "order": some({"tends": any_of("anything", "bleeding", "wounds", None)}, washes=flag),
    "drink": some(from_stock=flag),
    "effect": some(**effect),
    "suffocate": some(cause=any_of("drowning", "smoke")),
    "expose": some({"type": weather, "strength": any_of(3, 4, 2, -2, 6)}, lasts=span),
    "supply": some(mode=any_of("add", "count"), food=any_of(1, 0, "7.5"), water=any_of(3, 0, 40)),
    "routine": some(
        {"blocks": st.lists(block, min_size=3, max_size=3) | st.just([])},
        starts=any_of(0, 6 * HOUR),
    ),
    "set": few_of(scores | {"hidden": flag, "foe": flag}) | for_a_time(few_of(circumstances)),
    "arrive": some(scores=few_of(scores)),
    "set_pain": some({"pain": st.integers(0, 6)}),
    "heal": some({"points": small}),
    "mark": some(penalty=small, mental=flag, feats=feats),
    "narrow": some(feats=feats),
    "house_rules": few_of(house_rules),
    "skip": some({"since": waits}),
    "note": some(audience=any_of("party", "owner", "gm")),
    "split": some({"party": st.just(SECOND_PARTY)}),
    "situation": some(
        scores=st.just({"exertion": "heavy"}),
        hazard=st.just({"chance": 50, "every": "6h", "step": {"do": "effect", "lasts": "2h"}}),
        lasts=span,
        place=flag,
    ),
    "merge": some({"party": st.just(SECOND_PARTY)}),
    "stamina": some({"kind": any_of("standard", "critical", "used", "burnt"), "points": points}),
    "magic": some({"points": points}, over=span),
    "cure": some(levels=small),
}
FIELDS_BY_RULESET = {
    "totte": {"wound": some({"kind": opening, "strength": strength}, combat=flag, tags=tags)},
    "cairn-hill": {
        "wound": some({"kind": any_of("standard", "critical"), "points": points}),
        "set_points": some({"standard": small, "critical": small}, row=any_of("hp", "stamina")),
        "effect": some(**effect_in_points),
    },
    "damage-points": {
        "wound": some({"points": points}, kind=opening, tags=tags),
        "set_points": some({"points": any_of(5, 20, 0, -12)}),
        "effect": some(**effect_in_points),
    },
}


def _hit_point_fields():
    """Hit Points has no pain scale, so its scores, weather and house rules are its own."""
    sky, scale, d20 = any_of("cold", "heat"), any_of("half", "double"), any_of(1, 20, 9, 10, 14)
    own_scores = circumstances | {
        "max_hp": any_of(4, 15, 30),
        "hit_dice": any_of(0, 4),
        "hit_die": any_of(6, 12),
        "con": any_of(-2, 3),
        "save_con": any_of(-3, 5),
        "healing": any_of(-1, 4),
        "protection": any_of(0, 1),
        "npc": flag,
    }
    day = st.lists(
        some({"length": st.just("8h"), "exertion": exertion}, exposure=sky), min_size=3, max_size=3
    )
    return {
        "wound": some({"points": points}, scale=scale, critical=flag, together=flag),
        "fall": some({"metres": any_of("0.5", 3, 4, 7)}, scale=scale),
        "magic": some({"points": points}),
        "temporary": some({"points": points}),
        "set_points": some({"points": any_of(0, 0, 4, 20)}),
        "exhaust": some(levels=any_of(1, -2, 0, 4)),
        "death_save": some(roll=d20),
        "stabilize": some(roll=d20, success=flag),
        "short_rest": some(dice=small),
        "hit_die": some(roll=d8),
        "effect": some(**effect_in_points, no_rest=flag),
        "expose": some({"type": sky}, lasts=span),
        "routine": some({"blocks": day | st.just([])}, starts=any_of(0, 6 * HOUR)),
        "set": few_of(own_scores | {"hidden": flag, "foe": flag})
        | for_a_time(few_of(circumstances)),
        "arrive": some(scores=few_of(own_scores)),
        "house_rules": few_of(
            {
                "dying": any_of("saves", "dead"),
                "short_rest": any_of("5m", "8h"),
                "rest_gap": any_of(0, "16h"),
                "long_rest_heals": any_of("all", 2, "1d3"),
            }
        ),
    }


FIELDS_BY_RULESET["hit-points"] = _hit_point_fields()
HARMS = ("wound", "fall", "disease", "poison", "condition")
SORTS = ("infection", "frostbite", "thirst", "starvation", "suffocation", "fatigue")


@cache
def _names(ruleset, without):
    """Harm and its treatment come up more often, since the rest needs something to act on."""
    names = [*HARMS, "wound", "wound", *["treat"] * 5, "set", "set", *RULESETS[ruleset].steps]
    return any_of(*(name for name in names if name in RULESETS[ruleset].steps.keys() - without))


def _suits(do, harm):
    if do in ("clean", "dress", "extract"):
        return harm["do"] == "wound" and harm.get("kind") != "closed"
    if do in ("renew", "deepen", "ease", "reveal"):
        return harm["do"] == "effect"
    return do != "antidote" or harm["do"] == "poison"


@st.composite
def _turns(draw, ruleset, cast, without, number, harms):
    choices, anyone = STEP_FIELDS | FIELDS_BY_RULESET[ruleset], any_of(*cast)
    do = draw(_names(ruleset, frozenset(without)))
    fields = RULESETS[ruleset].steps[do].model_fields
    step = {"do": do, "id": f"step{number}", **draw(choices.get(do, st.just({})))}
    step |= {name: draw(anyone) for name in ("who", "healer") if name in fields}
    if "members" in fields:
        step["members"] = [draw(anyone)]
    if do == "plan":
        return draw(waits), step | draw(_plans(ruleset, cast, without, number))
    if do == "end_situation":
        return draw(waits), step | {"situation": f"step{draw(st.integers(0, number))}"}
    if do == "cancel":
        return draw(waits), step | {"target": f"step{draw(st.integers(0, number))}"}
    if "target" in fields and (fields["target"].is_required() or draw(flag)):
        sort = step["who"], draw(any_of(*SORTS))
        apt = [(each["who"], each["id"]) for each in harms if _suits(do, each)]
        step["who"], step["target"] = draw(any_of(*reversed(apt[-3:] * 2), sort))
    if do == "arrive":
        step["who"] = draw(any_of(f"guest{number}", step["who"]))
    return draw(soon if "target" in step else waits), step


@st.composite
def _plans(draw, ruleset, cast, without, number):
    unplanned = {do for do, step in RULESETS[ruleset].steps.items() if not step.can_be_planned}
    _, step = draw(_turns(ruleset, cast, {*without, *unplanned, "arrive"}, number, []))
    del step["id"]
    everyone = {"who": "everyone"} if "who" in step and draw(flag) else {}
    return draw(some({"in": span}, **timing)) | {"steps": [step | everyone]}


@st.composite
def plays(draw, ruleset, cast=CAST, without=frozenset(), length=25):
    """A list of (seconds to wait, step), in which later steps aim at earlier harm.

    A step keeps its id, and so its dice, when shrinking drops those before it.
    """
    play = []
    for number in range(length):
        harms = [step for _, step in play if step["do"] in (*HARMS, "mark", "effect")]
        if turn := draw(droppable(_turns(ruleset, cast, without, number, harms))):
            play.append(turn)
    return play


def rulesets(quick):
    """Every ruleset as a test's parameters. All but one wait for `make test-slow`."""
    return [
        pytest.param(each, marks=() if each == quick else pytest.mark.slow) for each in RULESETS
    ]
