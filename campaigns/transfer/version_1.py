"""Converts the state and the journal of release 0.1.0, for its database and for its exports.

That release left out default values, so they are spelt out here as it had them. This works on plain
JSON and must not follow later changes to the rules.
"""

import json
import re
from hashlib import blake2b
from typing import Any

Json = dict[str, Any]

_NEVER = 2**53
_DAY = 86_400

_SCORES = {
    "health": 3,
    "dexterity": 3,
    "healing": 0,
    "mass": "70",
    "breath": 60,
    "protection": 0,
    "hunger_factor": "1",
    "thirst_factor": "1",
    "appetite": "1",
    "food": "1",
    "water": "1",
    **dict.fromkeys(["npc", "foe", "hidden", "isolated", "excused"], False),
    "workload": "active",
    "climate": "mild",
    "exertion": "rest",
}
_RULES = {
    "treatment_times": [60, 300, 1200, 3600, 10_800, 28_800],
    "crippling": True,
    "slope": "capped",
    "starvation": "slowing",
    "fatigue": True,
    "exposure_interval": 3600,
    "temperature": "separate",
}
_OWN_SCORES: dict[str, Json] = {
    "totte": {"armour": 0},
    "cairn-hill": {"max_hp": 15, "endurance": 3},
    "damage-points": {"max_dp": 20, "endurance": 20},
}
_OWN_RULES: dict[str, Json] = {
    "totte": {"active_bleeding": "1", "infection": "soiled", "puncture_risk": 0},
    "cairn-hill": {
        "standard_healing": 28_800,
        "critical_healing": 7 * _DAY,
        "st_standard_healing": 1800,
        "st_critical_healing": _DAY,
    },
    "damage-points": {"puncture_risk": 0, "death_at": -10, "natural_healing": _DAY},
}
_TIMER = {"interval": None, "since": 0, "filled": "0", "due": _NEVER}
_TRACK = {"pain": 0, "feats": ""}
_CONDITION = {
    **dict.fromkeys(["peak", "since", "pain"], 0),
    **dict.fromkeys(["healing", "buildup", "progression", "antidote"]),
    **dict.fromkeys(["mental", "open", "routine", "was_critical", "mended", "treated"], False),
    "cause": "",
    "phase": "incubating",
    "healer": "",
    "diagnosed": True,
    "feats": "",
}
_MARK = {"cause": "", "penalty": 1, "mental": False, "feats": "", "diagnosed": True}
_DISEASE = {
    **dict.fromkeys(["pain", "difficulty", "randomness", "roll", "strength", "delay"]),
    **dict.fromkeys(["buildup", "progression"]),
    **dict.fromkeys(["mental", "diagnosed", "immunity", "begun", "mending"], False),
    "do": "disease",
    "id": "action",
    "contagion": 0,
    "strain": "",
}
_FEAT = re.compile(
    r"ability (-?\d+)(?: − own penalty (\d+))? − difficulty (\d+),"
    r" d8 (=|entered as) (\d) \(([−+]?\d)\) → (−?\d+)"
)
_PAINS = ("minor", "light", "moderate", "serious", "critical", "lethal", "devastating")
# The kinds whose `text` was only a part of their sentence.
_SENTENCES = {
    "harmed": "{{harm}}: {pain}{text}.",
    "gone": "{{harm}} is gone{text}.",
    "crippled": "{{harm}} leaves a permanent −{value}{text}.",
    "damaged": "{{harm}}: {text}.",
    "treatment_begun": "{{harm}}: {{healer}} begins treatment, which takes {text}.",
}


def verbatim(text: str) -> Json:
    """Make a fact of a sentence that was stored as such."""
    return {"code": "verbatim", "figures": {"text": text}}


def convert_event(old: Json) -> Json:
    event = {name: value for name, value in old.items() if name not in ("text", "working")}
    if text := old.get("text"):
        value = old.get("value", 0)
        sentence = _SENTENCES.get(old["kind"], "{{harm}}: {text}" if old.get("what") else "{text}")
        pain = _PAINS[max(0, min(value, 6))]
        event["fact"] = verbatim(sentence.format(text=text, pain=pain, value=value))
    if working := old.get("working"):
        event["working"] = [verbatim(working)]
    return event


def convert_reason(dormant: str) -> str:
    """Convert the reason why an action is dormant."""
    return dormant and json.dumps(verbatim(dormant))


def convert_action(old: Json) -> Json:
    return old | {"dormant": convert_reason(old["dormant"])}


def convert_line(old: Json) -> Json:
    event, run = old.get("event"), old.get("run", [])
    return old | {"event": event and convert_event(event), "run": list(map(convert_event, run))}


def convert_state(old: Json) -> Json:
    parties = {key: _party(party) for key, party in old["parties"].items()}
    ruleset = next(iter(parties.values()))["ruleset"]
    return {"version": old["version"], "ruleset": ruleset, "parties": parties}


def plan_the_end(party: Json, ends_at: int, entry: int) -> tuple[Json, Json] | None:
    """Put a plan that stops the clock in place of its set end, in a party's converted state.

    Gives the columns of the action that makes the plan, and that action's event.
    """
    now, key = party["now"], blake2b(f"{party['id']}/end".encode(), digest_size=6).hexdigest()
    if party["merged"] or ends_at <= now:
        return None
    terms = {"steps": [], "known": True, "stops": True}
    plans = next(part for part in party["parts"] if part["part"] == "plans")
    plans.setdefault("plans", []).append({"id": key, "due": ends_at, "made": now, **terms})
    party["last_entry"] = entry
    place = {"party": party["id"], "at": now, "entry": entry}
    step = {"do": "plan", "in": ends_at - now, **terms}
    told = {"code": "plan.made", "figures": {"seconds": ends_at - now}}
    event = {"kind": "plan", "what": "plan", "cause": key, "fact": told, "audience": 0, **place}
    return {"key": key, "name": "A pause", "steps": [step], **place}, event


def _party(old: Json) -> Json:
    ruleset, bodies, retired = old["ruleset"], old.get("bodies", {}), old.get("retired", {})
    routine = old.get("routine") or {"blocks": [], "starts": 0, "due": _NEVER}
    blocks = [{"exposure": None, "strength": 0} | json.loads(each) for each in routine["blocks"]]
    orders = {
        who: {"tried": [], "washes": False} | body["order"]
        for who, body in (bodies | retired).items()
        if body.get("order")
    }
    treatments = [each | {"working": _feat(each["working"])} for each in old.get("treatments", [])]
    checks_all = {"infection": "all"} if ruleset == "damage-points" else {}
    return {
        "now": 0,
        "last_entry": 0,
        "split_off": False,
        "merged": False,
        "heard": {},
        **_only(old, "id", "ruleset", "now", "last_entry", "split_off", "merged", "heard"),
        "rules": _settings(old.get("rules", "{}"), _RULES | _OWN_RULES[ruleset], checks_all),
        "bodies": {who: _body(body, ruleset) for who, body in bodies.items()},
        "retired": {who: _body(body, ruleset) for who, body in retired.items()},
        "parts": [
            {"part": "treatments", "treatments": treatments},
            {"part": "members"},
            {"part": "supplies", "stocks": old.get("supplies", {}).get("stocks", {})},
            {
                "part": "routine",
                "blocks": blocks,
                "starts": routine["starts"],
                "next_block": routine["due"],
            },
            {"part": "orders", "orders": orders, "next_look": old.get("orders_due", _NEVER)},
            {"part": "fight", "since": None},
            {"part": "layers"},
            {"part": "situations", "stays": []},
            {"part": "plans", "plans": []},
        ],
    }


def _body(old: Json, ruleset: str) -> Json:
    conditions = [_timed(_CONDITION | each, "timer") for each in old.get("conditions", [])]
    causes = {each["id"]: each["cause"] for each in conditions}
    exposures = [
        _timed({"by_routine": False, "standing": each["strength"], "saves": 0} | each, "timer")
        for each in old.get("exposures", [])
    ]
    cases = [_case(each, causes) for each in old.get("carriages", [])]
    return {
        "state": "up",
        "due": _NEVER,
        "trail": [],
        "layers": [],
        "beneath": None,
        "aliases": {},
        **_only(old, "id", "state", "due", "trail"),
        "scores": _settings(old["scores"], _SCORES | _OWN_SCORES[ruleset], {}),
        "parts": [
            {"part": "conditions", "conditions": conditions},
            _injuries(old["injuries"]),
            *_tracks(old),
            {"part": "heat_and_cold", "exposures": exposures},
            {"part": "contagion", "cases": cases, "immunities": old.get("immunities", [])},
            {"part": "effects", "effects": []},
            {"part": "marks", "marks": [_MARK | each for each in old.get("marks", [])]},
        ],
    }


def _tracks(body: Json) -> list[Json]:
    def track(name: str, **defaults: Any) -> Json:
        return {"part": name, **_TRACK, **defaults, **body.get(name, {})}

    fatigue = track("fatigue", working_since=None, unfinished=None, points=[])
    fatigue["points"] = [_timed(point, "recovery") for point in fatigue["points"]]
    fatigue["unfinished"] = fatigue["unfinished"] and _timed(fatigue["unfinished"], "recovery")
    return [
        track("starvation", debt="0", since=0, rate="0", next_change=_NEVER),
        _timed(track("thirst", short=False, quenched_at=_NEVER), "timer"),
        _timed(track("suffocation", air="breathing", interval=120, was_critical=False), "timer"),
        _timed(fatigue, "gain"),
    ]


def _injuries(old: Json) -> Json:
    if old["type"] == "CairnInjuries":
        return {"part": "boxes", **{row: _boxes(old.get(row, {})) for row in ("hp", "stamina")}}
    watched = old.get("watch", {})
    unseen_to = {"tags": [], "unchecked": False, "cleaned": False, "dressed": False}
    wounds = [unseen_to | each | {"cause": each["id"]} for each in watched.get("wounds", [])]
    watch = {"wounds": wounds, "due": watched.get("due", _NEVER)}
    if old["type"] == "TotteInjuries":
        return {"part": "totte_wounds", "watch": watch}
    return {
        "part": "damage_points",
        "watch": watch,
        "wasted": 0,
        "spells": [],
        "infection": None,
        **_only(old, "wasted", "spells", "infection"),
        "healing": _TIMER | old.get("healing", {}),
        "wounds": list(map(_loss, old.get("wounds", []))),
        "scars": [{"id": scar, "cause": scar} for scar in old.get("scars", [])],
    }


def _boxes(old: Json) -> Json:
    losses = list(map(_loss, old.get("losses", [])))
    return _timed(old | {"losses": losses}, "standard_timer", "critical_timer")


def _loss(old: Json) -> Json:
    kept = _only(old, "id", "points", "critical", "scars", "since")
    return {"cause": old["id"], "critical": False, "scars": False, "since": 0} | kept


def _case(old: Json, causes: dict[str, str]) -> Json:
    disease = old.get("disease") and json.dumps(_DISEASE | json.loads(old["disease"]))
    case = {"id": old["condition"], "cause": causes[old["condition"]], "disease": disease}
    defaults = {"immunity": False, "spreads_at": _NEVER}
    return defaults | _only(old, "strain", "immunity", "spreads_at") | case


def _feat(working: str) -> list[Json]:
    """Turn a treatment's working into facts, so that the state equals that of a replay."""
    if not (match := _FEAT.fullmatch(working)):
        return [{"code": "outcome_entered"}]
    ability, penalty, difficulty, how, face, shift, result = (
        (each or "0").replace("−", "-") for each in match.groups()
    )
    feat = {"ability": int(ability), "penalty": int(penalty), "difficulty": int(difficulty)}
    figures = {"face": int(face), "shift": int(shift), "result": int(result)}
    code = "sum.rolled" if how == "=" else "sum.entered"
    return [{"code": code, "figures": {"terms": {"code": "feat", "figures": feat}, **figures}}]


def _settings(text: str, defaults: Json, fixed: Json) -> str:
    given = {name: value for name, value in json.loads(text).items() if value is not None}
    return json.dumps(defaults | _only(given, *defaults) | fixed)


def _timed(old: Json, *timers: str) -> Json:
    return old | {name: _TIMER | old.get(name, {}) for name in timers}


def _only(old: Json, *names: str) -> Json:
    return {name: old[name] for name in names if name in old}
