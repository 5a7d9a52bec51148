"""Finishes the OpenAPI document. Generated clients take their type names from it."""

from typing import Any

from rules.rulesets import RULESETS

Schema = dict[str, Any]

_REF = "#/components/schemas/"
# The name that a class is published under, where that is not its own.
_PUBLISHED = {
    "Step": "PlannedStep",
    "PostedStep": "Step",
    "GiveDiseaseStep": "DiseaseStep",
    "GivePoisonStep": "PoisonStep",
    "ListedCampaign": "Listed",
    "UpcomingAnswer": "Forthcoming",
}
# Steps whose fields differ from ruleset to ruleset. Each name stands for any of the forms.
_IN_ANY_RULESET = {"ExposeStep": "expose", "SetStep": "set", "SetRoutineStep": "routine"}


def finish(document: Schema) -> Schema:
    """Give the schemas their published names, and describe the steps within a plan."""
    finished: Schema = _with_published_refs(document)
    found = finished["components"]["schemas"]
    schemas = {_published(name): each | {"title": _published(name)} for name, each in found.items()}
    steps = {name: each["properties"]["do"] for name, each in schemas.items() if _is_step(each)}
    for name, do in _IN_ANY_RULESET.items():
        forms = [{"$ref": _REF + form} for form, field in steps.items() if field["const"] == do]
        schemas[name] = {"title": name, "anyOf": forms}
    _describe_planned_step(schemas["PlannedStep"])
    finished["components"]["schemas"] = schemas
    return finished


def _is_step(schema: Schema) -> bool:
    return "x-rulesets" in schema


def _published(name: str) -> str:
    return _PUBLISHED.get(name) or name.removesuffix("Answer")


def _with_published_refs(part: Any) -> Any:
    if isinstance(part, dict):
        return {key: _with_published_refs(value) for key, value in part.items()}
    if isinstance(part, list):
        return list(map(_with_published_refs, part))
    if isinstance(part, str) and part.startswith(_REF):
        return _REF + _published(part.removeprefix(_REF))
    return part


def _describe_planned_step(schema: Schema) -> None:
    steps = (each for ruleset in RULESETS.values() for each in ruleset.steps.items())
    schema["properties"]["do"]["enum"] = sorted({do for do, step in steps if step.can_be_planned})
    schema["properties"]["id"].pop("default")
    schema["properties"]["id"]["description"] = "A name by which later steps can target its harm."
    schema["additionalProperties"] = True
    schema["description"] = (
        "A step that a plan holds. It has the fields listed for its “do”, and none of those that"
        " every posted step can have. Its “who” can be “everyone”."
    )
