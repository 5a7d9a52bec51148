"""Markup in every text field stays text at every door, and a strict policy stands behind that."""

import pytest
from bs4 import BeautifulSoup

from tests.secrecy.furnishing import furnish
from tests.secrecy.plots import KEYS
from tests.secrecy.visitor import as_text

# It breaks out of either sort of quotes, and out of text.
HOSTILE = "\" evil ' evil <evil>"
STRICT = {
    "default-src 'self'",
    "img-src 'self' data:",
    "form-action 'self'",
    "base-uri 'none'",
    "frame-ancestors 'none'",
    "object-src 'none'",
}


def faults_of(response):
    if set(response["Content-Security-Policy"].split("; ")) != STRICT:
        yield "a looser policy"
    if response["X-Content-Type-Options"] != "nosniff":
        yield "a type that a browser may guess"
    if not response.get("Content-Type", "").startswith("text/html"):
        return
    if "<evil>" in response.text:
        yield "an injected tag"
    if "&amp;lt;evil" in response.text:
        yield "text that is escaped twice"
    for tag in BeautifulSoup(response.text, "html.parser")():
        yield from (f"{name} on <{tag.name}>" for name in tag.attrs if _is_code(name))
        if tag.name == "style" or (tag.name == "script" and tag.text.strip()):
            yield f"an inline <{tag.name}>"


def _is_code(attribute):
    return attribute in ("evil", "style") or attribute.startswith(("on", "hx-on"))


def filled_in(visitor, door):
    """Its form, with markup typed into every field."""
    page = BeautifulSoup(as_text(visitor.ask("GET", door, {})), "html.parser")
    names = {field["name"] for field in page.select("input[name], textarea[name], select[name]")}
    return dict.fromkeys(names - door.arguments.keys(), HOSTILE)


@pytest.mark.parametrize(
    ("role", "ruleset"),
    [pytest.param("gm", "totte", marks=pytest.mark.slow), ("player", "damage-points")],
)
def test_markup_stays_text_under_a_strict_policy(cast, visitor_for, ada, bo, role, ruleset):
    visitor = visitor_for(role)
    furnish(cast, ruleset, lambda label: HOSTILE + label[-10:])
    answers = visitor.read_everything()
    for door in visitor.doors:
        if door.in_a_campaign and "GET" in visitor.methods(door):
            query = dict.fromkeys(KEYS.keys() - door.arguments.keys(), HOSTILE)
            answers[f"query of {door}"] = visitor.ask("GET", door, query)
        if len(visitor.methods(door)) > 1:
            answers[f"form of {door}"] = visitor.ask("POST", door, filled_in(visitor, door))

    assert [(what, fault) for what, each in answers.items() for fault in faults_of(each)] == []
    assert HOSTILE in BeautifulSoup(answers["GET board {}"].text, "html.parser").text
