import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaigns.services.actions.acting import NOT_ENTERED_DIRECTLY
from campaigns.services.history.verifying import verify
from rules.rulesets import RULESETS
from tests.support.properties import examples
from tests.support.steps import STEP_FIELDS

pytestmark = pytest.mark.both_databases

anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=9),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=3,
) | st.sampled_from(["\0", "1e999999999", "0e-999999999", "9" * 5000, 2**64, "1d", 0, 1, 5])
FIELDS = {
    "/characters": ["name", "scores", "party"],
    "/clock/advance": ["by", "party"],
    "/clock/carry-on": ["stamp", "only_death_stops", "party"],
    "/clock/run": ["party"],
    "/actions/%00/undo": ["reason"],
}


def spoilt(fields):
    return st.dictionaries(st.sampled_from(fields), anything, max_size=2)


def assert_answered(response):
    assert response.status_code < 500
    assert (response.status_code == 200) != ("errors" in response.json())


def test_no_step_breaks_the_api(gm, bot, ada):
    @examples(120)
    @given(st.sampled_from(list(RULESETS["totte"].steps.items())), st.data())
    def post(action, data):
        do, model = action
        step = {"do": do, **data.draw(STEP_FIELDS.get(do, st.just({})))}
        step |= {name: ada for name in ("who", "healer") if name in model.model_fields}
        junk = data.draw(spoilt([*model.model_fields, "at", "party", "name", "note", "entry"]))
        assert_answered(bot.post("/actions", json.dumps(step | junk)))
        assert_answered(bot.post("/actions", step))

    post()
    assert gm.campaign.actions.count() > 10
    assert (bot.get().status_code, bot.get("/journal").status_code) == (200, 200)
    assert verify(gm.campaign_id) == []


@pytest.mark.parametrize("path", FIELDS)
def test_no_other_body_breaks_it(bot, path):
    @examples(40)
    @given(spoilt(FIELDS[path]) | anything)
    def post(body):
        assert_answered(bot.post(path, json.dumps(body), key="k"))

    post()


def test_the_document_has_every_step_with_the_rules_own_limits(client):
    schemas = client.get("/api/v1/openapi.json").json()["components"]["schemas"]
    steps = [each["properties"] for each in schemas.values() if "x-rulesets" in each]
    known = {do for ruleset in RULESETS.values() for do in ruleset.steps}

    assert {step["do"]["const"] for step in steps} == known - NOT_ENTERED_DIRECTLY
    assert schemas["TotteWoundStep"]["properties"]["absorb"]["maximum"] == 100
    assert schemas["DiseaseStep"]["properties"]["healing"]["anyOf"][0]["minimum"] == 1


def test_the_document_keeps_the_names_that_generated_clients_use(client):
    document = client.get("/api/v1/openapi.json")
    schemas = document.json()["components"]["schemas"]
    published = """Step DiseaseStep PoisonStep ExposeStep SetStep SetRoutineStep EndCombatStep
        Campaign Listed Character Condition Forthcoming Mark Clock Hold Danger Journal
        JournalLine"""

    assert set(published.split()) <= schemas.keys()
    assert set(re.findall(r'"#/components/schemas/(.+?)"', document.text)) <= schemas.keys()
    assert {"$ref": "#/components/schemas/DiseaseStep"} in schemas["Step"]["anyOf"]


def test_the_document_says_what_a_plan_can_hold(client):
    schemas = client.get("/api/v1/openapi.json").json()["components"]["schemas"]
    held = schemas["TottePlanStep"]["properties"]["steps"]["items"]["$ref"]
    planned = schemas[held.rpartition("/")[2]]

    assert {"wound", "cancel", "plan", "split"} & set(planned["properties"]["do"]["enum"]) == {
        "wound",
        "cancel",
    }
    assert planned["additionalProperties"]


def test_every_link_within_the_reference_leads_somewhere(client):
    page = client.get("/api/v1/docs").text
    assert "POST /api/v1/campaigns/{campaign_id}/actions" in page
    assert set(re.findall(r'href="#(.+?)"', page)) <= set(re.findall(r'id="(.+?)"', page))
    assert "://" not in page
