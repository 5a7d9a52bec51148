from typing import Any

from campaigns.models import RequestKind
from campaigns.models.request_sorts import harmless_sorts
from campaigns.profiles import Askable, Profile, RequestInWords, Rest, Sample
from campaigns.sheets.requests import say_report
from rules.events import Event, Kind
from rules.rulesets.hit_points import party_rests
from rules.rulesets.hit_points.dying import DYING, ROUND
from rules.rulesets.hit_points.exhaustion import AIR, FREE, HUNGER, THIRST
from rules.rulesets.hit_points.march import MARCH
from rules.rulesets.hit_points.settings import HitPointRules
from rules.rulesets.hit_points.weather import COLD, HEAT
from rules.step import StepFields

_HARM_SECTIONS = {
    **{what: what for what in (DYING, FREE, MARCH)},
    AIR: "air",
    **dict.fromkeys((HUNGER, THIRST), "rations"),
    **dict.fromkeys((COLD, HEAT), "exposure"),
}
_ACTION_SECTIONS = {
    "wound": "damage",
    "fall": "fall",
    "magic": "healing",
    "temporary": "healing",
    "suffocate": "air",
}


def _section_of(event: Event, do: str) -> str:
    otherwise = "rests" if event.kind is Kind.RESTORED else "effect"
    return _HARM_SECTIONS.get(event.what) or _ACTION_SECTIONS.get(do, otherwise)


def _hero(points: int, die: int, con: int, **bonuses: int) -> dict[str, int]:
    return {"max_hp": points, "hit_dice": 3, "hit_die": die, "con": con, "save_con": con} | bonuses


def _aftercare(healer: str, wounded: str, gash: str) -> list[StepFields]:
    return [
        {"do": "temporary", "name": "Sister Ilse’s ward", "who": healer, "points": 5},
        {"do": "supply", "note": "The wreckers’ stores.", "mode": "add", "food": 90},
        {"do": "short_rest", "who": wounded, "dice": 1},
    ]


_MARSH_FEVER = {
    "do": "effect",
    "delay": "2d",
    "lasts": "3d",
    "level": 1,
    "says": "Shivers and sweats by turns.",
    "diagnosed": False,
}
_SAMPLE = Sample(
    "The Wreckers’ Ferry",
    scores={
        "Maren": _hero(25, 10, 1, save_dex=5, healing=2),
        "Tobin": _hero(31, 10, 3, save_str=5, save_con=5),
        "Sister Ilse": _hero(21, 8, 1, save_wis=5, healing=5),
        "Wick": _hero(18, 8, 0, save_dex=5),
        "Old Perrin": {"max_hp": 11, "hit_dice": 2},
        "The ferryman": {"max_hp": 32, "hit_dice": 5},
    },
    cudgel={"points": "1d4+2"},
    boathook={"points": "2d4+21"},
    ribs={"points": "1d4+3"},
    illness=("Marsh fever", _MARSH_FEVER),
    aftercare=_aftercare,
)


def _own(sentence: str, *fields: str, **options: Any) -> Askable:
    """One of a player's own entries. The sentence is a format string over its step."""

    def wording(asked: RequestInWords) -> str:
        extras = {"roll": "rolled {}", "lasts": "for {}", "says": "“{}”"}
        given = [form.format(asked.step[n]) for n, form in extras.items() if asked.step.get(n)]
        said = sentence.format_map({"dice": 0, "name": asked.name or "an effect"} | asked.step)
        return f"{said} ({', '.join(given)})" if given else said

    return Askable(RequestKind.OWN, fields, wording, **options)


def _damage(*fields: str) -> Askable:
    return Askable(RequestKind.OWN, fields, say_report, when_down=True, named=True)


_ASKABLE = {
    "wound": _damage("points", "scale", "critical", "combat"),
    "fall": _damage("metres", "scale"),
    "magic": _own("is healed by {points}", "points", when_down=True, named=True),
    "temporary": _own("gains {points} temporary hit points", "points", when_down=True, named=True),
    "short_rest": _own("takes a short rest, to spend up to {dice} hit dice", "dice"),
    "hit_die": _own("spends a hit die", "roll"),
    "death_save": _own("makes a death save", "roll", when_down=True),
    "effect": _own("is under {name}", "lasts", "says", "tone", when_down=True, named=True),
    "remove": Askable(
        RequestKind.OWN,
        ("target",),
        lambda asked: f"ends {asked.target}",
        when_down=True,
        only_good=True,
    ),
    "stabilize": Askable(
        RequestKind.OFFER, ("healer",), lambda asked: f"gives {asked.target} first aid"
    ),
}

PROFILE = Profile(
    sample=_SAMPLE,
    askable=_ASKABLE,
    one_click=frozenset({"death_save", "stabilize", "hit_die"}),
    exposures={COLD: "Extreme cold", HEAT: "Extreme heat"},
    cold=COLD,
    weather={
        "blizzard": ({"do": "expose", "type": COLD},),
        "desert": ({"do": "expose", "type": HEAT},),
    },
    bodies={
        "commoner": ("Commoner", {"max_hp": 4}),
        "mule": ("Mule", {"max_hp": 11, "hit_dice": 2, "con": 1, "save_con": 1, "appetite": 4}),
    },
    minor_scores="other saves, protection and appetite",
    section_of=_section_of,
    unshared_scores=frozenset({"healing"}),
    rule_presets={
        "fifth-edition": ("Fifth edition", HitPointRules().model_dump(mode="json")),
        "old-school": ("Old school", {"dying": "dead", "long_rest_heals": "1d3"}),
    },
    rests={
        "short-rest": Rest("Short rest", party_rests.short_rest),
        "long-rest": Rest("Long rest", party_rests.long_rest),
    },
    defaults={"round_length": ROUND, "applied_at_once": [*harmless_sorts(), RequestKind.OWN.value]},
)
