"""The OpenAPI document as a page. It is drawn here, since Swagger UI needs a looser CSP."""

import json
from decimal import Decimal
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from ninja import NinjaAPI
from ninja.openapi.docs import DocsBase

from campaigns.api.steps import Envelope
from campaigns.models.campaign import ruleset_choices

Schema = dict[str, Any]
_EVERY_RULESET = f" ({', '.join(ruleset_choices().values())})"
_PLAIN = {"string": "text", "integer": "whole number", "boolean": "true or false"}


class ValueForm(NamedTuple):
    """One of the things that a value can be. `model` names a shape that is listed on the page."""

    words: str
    model: str = ""


class FieldRow(NamedTuple):
    name: str
    terms: list[ValueForm]
    required: bool
    about: str


class Call(NamedTuple):
    id: str
    title: str
    address: str
    about: str
    parameters: list[FieldRow]
    body: list[ValueForm]
    answer: list[ValueForm]


class Shape(NamedTuple):
    id: str
    title: str
    about: str
    rows: list[FieldRow]


class ReferencePage(DocsBase):
    def render_page(self, request: HttpRequest, api: NinjaAPI, **kwargs: Any) -> HttpResponse:
        document = api.get_openapi_schema()
        schemas = document["components"]["schemas"]
        calls = [
            _call(f"{method.upper()} {path}", operation)
            for path, methods in document["paths"].items()
            for method, operation in methods.items()
        ]
        steps = [_step(name, each) for name, each in schemas.items() if "x-rulesets" in each]
        shapes = [
            Shape(name, name, each.get("description", ""), _rows(each))
            for name, each in sorted(schemas.items())
            if "properties" in each and "x-rulesets" not in each
        ]
        steps.sort(key=lambda step: step.title)
        envelope = _rows(Envelope.model_json_schema())
        context = {"calls": calls, "steps": steps, "shapes": shapes, "envelope": envelope}
        return render(request, "api/reference.html", context)


def _call(address: str, operation: Schema) -> Call:
    parameters = [
        _row(each["name"], each["schema"], each["required"])
        for each in operation["parameters"]
        if each["in"] != "path"
    ]
    return Call(
        id=operation["operationId"],
        title=operation["summary"].capitalize(),
        address=address,
        about=operation["description"],
        parameters=parameters,
        body=_content(operation.get("requestBody", {})),
        answer=_content(operation["responses"][200]),
    )


def _content(part: Schema) -> list[ValueForm]:
    return [term for each in part.get("content", {}).values() for term in _terms(each["schema"])]


def _step(name: str, schema: Schema) -> Shape:
    title = f"{schema['properties']['do']['const']} ({', '.join(schema['x-rulesets'])})"
    own = [row for row in _rows(schema) if row.name not in {"do", "id", *Envelope.model_fields}]
    return Shape(name, title.replace(_EVERY_RULESET, ""), schema.get("description", ""), own)


def _rows(schema: Schema) -> list[FieldRow]:
    required = schema.get("required", [])
    return [_row(name, each, name in required) for name, each in schema["properties"].items()]


def _row(name: str, schema: Schema, required: bool) -> FieldRow:
    about = schema.get("description", "")
    if isinstance(default := schema.get("default"), int | str) and default != "":
        about += f" By default {json.dumps(default)}."
    return FieldRow(name, _terms(schema), required, about)


def _terms(schema: Schema) -> list[ValueForm]:
    match schema:
        case {"$ref": ref}:
            name = ref.rpartition("/")[2]
            return [ValueForm(name, name)]
        case {"anyOf": options} | {"allOf": options}:
            return [term for each in options if each.get("type") != "null" for term in _terms(each)]
        case {"enum": values}:
            return [ValueForm(json.dumps(value)) for value in values]
        case {"items": items}:
            first, *rest = _terms(items)
            return [ValueForm(f"a list of {first.words}", first.model), *rest]
        case {"minimum": least, "maximum": most}:
            return [
                ValueForm(" to ".join(f"{Decimal(str(n)).normalize():,f}" for n in (least, most)))
            ]
        case _:
            kind: str = schema.get("type", "anything")
            return [ValueForm(_PLAIN.get(kind, kind))]
