"""What the profiles of the rulesets on the pain scale have alike."""

from collections.abc import Mapping
from typing import Any

from campaigns.models import RequestKind
from campaigns.profiles import Askable, Profile, RequestInWords, Sample
from campaigns.sheets.requests import say_report
from rules.events import Event, Kind
from rules.facts import fact
from rules.pain.condition import WEATHER_HARMS
from rules.pain.healers import Healers
from rules.pain.scale import NAMES
from rules.party import PartyState
from rules.step import StepFields

_EXPOSURES = {
    "frostbite": "Frostbite",
    "hypothermia": "Hypothermia",
    "burn": "Sunburn or scorching",
    "sunstroke": "Sunstroke",
}
_BODIES: dict[str, tuple[str, dict[str, Any]]] = {
    "child": ("Child", {"health": 2, "mass": 25, "appetite": "0.5", "breath": "30 s"}),
    "mule": ("Mule", {"health": 6, "dexterity": 2, "mass": 400, "appetite": 5}),
    "camel": (
        "Camel",
        {"health": 6, "mass": 550, "appetite": 5, "hunger_factor": 3, "thirst_factor": 10},
    ),
    "bear": (
        "Bear",
        {"health": 8, "mass": 300, "appetite": 4, "hunger_factor": 4, "protection": 3},
    ),
    "diver": ("Trained diver", {"breath": "5 min"}),
}
# Which section of the rules page explains a working.
_EVENT_SECTIONS = {
    Kind.TREATMENT_WORKED: "treatment",
    Kind.TREATMENT_FAILED: "treatment",
    Kind.INFECTION: "infection",
    Kind.RESTORED: "magic",
}
_ACTION_SECTIONS = {
    "fall": "fall",
    "stamina": "stamina",
    "suffocate": "suffocation",
    "clean": "infection",
    "dress": "infection",
    "extract": "infection",
}
_SCORES: dict[str, dict[str, Any]] = {
    "Maren": {"health": 4, "dexterity": 4, "armour": 1, "healing": 4, "max_hp": 18, "max_dp": 28},
    "Tobin": {"health": 3, "dexterity": 2, "armour": 2, "max_hp": 20, "max_dp": 32},
    "Sister Ilse": {"health": 3, "healing": 14, "max_hp": 14, "max_dp": 20},
    "Wick": {"health": 2, "dexterity": 5, "max_hp": 13, "max_dp": 18},
    "The ferryman": {"health": 5, "armour": 1},
}


def _section_of(event: Event, do: str) -> str:
    if event.what in WEATHER_HARMS and event.kind not in _EVENT_SECTIONS:
        return "exposure"
    return _EVENT_SECTIONS.get(event.kind) or _ACTION_SECTIONS.get(do) or event.what or "pain"


def _exposed(**strengths: int) -> tuple[StepFields, ...]:
    return tuple({"do": "expose", "type": sort, "strength": n} for sort, n in strengths.items())


def _tending(verb: str, *fields: str, **options: Any) -> Askable:
    return Askable(
        RequestKind.TEND, ("target", *fields), lambda asked: f"{verb} {asked.target}", **options
    )


def _healer_at_work(party_state: PartyState, fields: StepFields) -> str | None:
    meant = fields["who"], fields["target"]
    treatments = Healers.of(party_state).treatments
    return next((each.healer for each in treatments if (each.patient, each.target) == meant), None)


def _say_order(asked: RequestInWords) -> str:
    duty = asked.step.get("tends") and asked.say(fact(f"duty.{asked.step['tends']}"))
    washing = ", cleaning and dressing first" if asked.step.get("washes") else ""
    return f"{duty} from now on{washing}" if duty else "ends the standing order"


def _report(*fields: str) -> Askable:
    return Askable(RequestKind.HARM, fields, say_report, when_down=True, named=True)


# Dice and outcomes are the GM's.
_ASKABLE = {
    "clean": _tending("cleans"),
    "dress": _tending("dresses"),
    "extract": _tending("takes out what is stuck in"),
    "treat": _tending("treats", "healer"),
    # While it waited, the healer would be kept from whoever needs them more.
    "break_off": _tending("stops treating", never_waits=True, doer=_healer_at_work),
    "wound": _report("kind", "strength", "points", "tags", "combat"),
    "fall": _report("metres", "slope", "kind"),
    "order": Askable(RequestKind.ORDER, ("tends", "washes"), _say_order, when_down=True),
}


def pain_sample(
    name: str, cudgel: StepFields, boathook: StepFields, ribs: StepFields, *, bleeds: bool = False
) -> Sample:
    def aftercare(healer: str, who: str, gash: str) -> list[StepFields]:
        staunch = {"do": "treat", "who": who, "target": gash, "healer": healer, "success": True}
        return [*([staunch] * bleeds), {"do": "order", "who": healer, "tends": "bleeding"}]

    illness = "Malaria", {"do": "disease", "pain": 2}
    return Sample(name, _SCORES, cudgel, boathook, ribs, illness, aftercare)


def pain_profile(sample: Sample, askable: Mapping[str, Askable] | None = None) -> Profile:
    return Profile(
        sample=sample,
        askable={**_ASKABLE, **(askable or {})},
        one_click=frozenset(
            {"clean", "dress", "extract", "diagnose", "treat", "break_off", "cure", "antidote"}
        ),
        exposures=_EXPOSURES,
        cold="hypothermia",
        weather={
            "blizzard": _exposed(frostbite=4, hypothermia=4),
            "desert": _exposed(sunstroke=4, burn=3),
        },
        bodies=_BODIES,
        minor_scores="weight, breath and appetite",
        section_of=_section_of,
        rule_places={"treatment_times": tuple(NAMES)},
    )
