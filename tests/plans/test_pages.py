"""Making and changing plans through the forms."""

import re
from html import unescape

import pytest
from django.urls import reverse

from campaigns.forms.actions import groups_of
from rules.common.plans import MOST_PLANS, Plans
from rules.quantities.durations import DAY, HOUR
from tests.support.pages import form_with
from tests.support.table import add, board, campaign_state, journal, now, pains, plan, skip

HAIL = {"key": "abcdefghijkl", "name": "Hail", "kind": "closed", "pain": 1, "when": "in 1 day"}


@pytest.fixture
def site(gm, client_for):
    client = client_for(gm)

    def call(name, *arguments, data=None, **query):
        address = reverse(name, args=[gm.campaign_id, *arguments])
        return client.get(address, query) if data is None else client.post(address, data)

    return call


def errors(response):
    found = re.findall(r'id="id_([\w-]+)_error".*?<p>(.*?)</p>', response.text, re.DOTALL)
    return {field: unescape(message) for field, message in found}


def planned(gm):
    return Plans.of(campaign_state(gm).live[0]).plans


def hail(gm, who, **terms):
    step = {"do": "wound", "who": who, "kind": "closed", "pain": 1}
    return plan(gm, "1d", step, name="Hail", **terms)


def test_every_form_offers_a_plan_for_a_time_to_come(gm, ada, site):
    for form in (form for forms in groups_of("totte").values() for form in forms):
        assert "A plan for" in site("action", form.do, when="in 2 days").text, form.do


def test_a_form_sent_twice_makes_one_plan_with_its_terms(gm, ada, site):
    terms = {"every": "1 day", "until": "Day 4", "chance": 10, "rolled": "each", "known": "on"}
    typed = HAIL | {"who": ["everyone", ada]} | {f"plan-{n}": v for n, v in terms.items()}
    for _ in range(2):
        assert site("action", "wound", data=typed).status_code == 200
    (made,) = planned(gm)
    assert (made.due, made.every, made.times, made.chance_each) == (DAY, DAY, 3, 10)
    assert (made.known, len(made.steps), pains(gm, ada)) == (True, 1, [])


def test_everyone_takes_in_those_who_arrive_later(gm, ada, site):
    site("action", "wound", data=HAIL | {"who": "everyone"})
    cy = add(gm, "Cy")
    skip(gm, "1d")
    assert pains(gm, ada) == pains(gm, cy) == [1]


@pytest.mark.parametrize(
    ("typed", "field", "message"),
    [
        ({"when": "Day 2 25:00"}, "when", "Type something like"),
        ({"plan-every": "10 s"}, "plan-every", "1 min or more"),
        ({"plan-times": 3}, "plan-every", "how often"),
        ({"plan-every": "1d", "plan-until": "in 1 hour"}, "plan-until", "begins only on Day 2"),
        ({"plan-every": "1m", "plan-until": "Day 90"}, "plan-until", "The most is 100,000"),
        ({"plan-every": "1d", "plan-times": 2, "plan-until": "Day 9"}, "plan-until", "not both"),
        ({"plan-chance": 0}, "plan-chance", "1"),
    ],
)
def test_a_plan_that_could_never_happen_is_refused_beside_its_field(
    gm, ada, site, typed, field, message
):
    assert message in errors(site("action", "wound", data=HAIL | {"who": ada} | typed))[field]
    assert planned(gm) == []


def test_a_full_agenda_refuses_another_plan_but_lets_one_be_changed(gm, ada, site, monkeypatch):
    monkeypatch.setattr("rules.common.plans.MOST_PLANS", 1)
    key = hail(gm, ada)
    assert "A party can have 1 plans" in site("action", "wound", data=HAIL | {"who": ada}).text
    drawn = form_with(site("change_plan", key), "when")
    site("change_plan", key, data=drawn | {"when": "in 2 days"})
    assert [each.due for each in planned(gm)] == [2 * DAY]
    assert MOST_PLANS >= 200


def test_a_change_keeps_what_was_left_alone_and_what_has_happened(gm, ada, site):
    key = hail(gm, "everyone", every="1d", times=3, chance=100, known=True)
    skip(gm, "1d")
    (before,) = planned(gm)
    drawn = form_with(site("change_plan", key), "when")
    assert site("change_plan", key, data=drawn | {"pain": 2}).status_code == 302
    (after,) = planned(gm)
    assert (after.due, after.last_due, after.known) == (before.due, before.last_due, True)
    (was,), (step,) = (each.read_steps(gm.campaign.rules) for each in (before, after))
    assert step.model_dump() == was.model_dump() | {"pain": 2}
    assert (pains(gm, ada), board(gm).agenda[0].text) == ([1], "Hail")


def test_moving_a_plan_that_no_form_holds_keeps_all_its_steps(gm, ada, site):
    key = plan(gm, "1d", {"do": "supply", "food": 3}, {"do": "shelter", "who": ada})
    (before,) = planned(gm)
    drawn = form_with(site("change_plan", key), "when")
    site("change_plan", key, data=drawn | {"when": "3 hours"})
    assert [(each.due, each.steps) for each in planned(gm)] == [(3 * HOUR, before.steps)]


@pytest.mark.parametrize(
    ("choice", "terms", "outcome"),
    [
        ("cancel", {}, (0, [], 0)),
        ("now", {"chance": 1}, (0, [1], 0)),
        ("now", {"every": "1d"}, (0, [1], 1)),
        ("skip", {}, (DAY, [1], 0)),
    ],
)
def test_a_plan_is_cancelled_done_or_skipped_to_once(gm, ada, site, choice, terms, outcome):
    key = hail(gm, "everyone", **terms)
    for _ in range(2):
        site("settle_plan", key, data={"choice": choice, "key": "click"})
    assert (now(gm), pains(gm, ada), len(planned(gm))) == outcome


def test_doing_a_deadly_plan_now_asks_first(gm, ada, site):
    key = plan(gm, "1d", {"do": "wound", "who": ada, "kind": "closed", "pain": 6})
    asked = site("settle_plan", key, data={"choice": "now", "key": "click"})
    assert "This may kill Ada" in asked.text
    assert len(planned(gm)) == 1
    stamp = re.search(r'name="confirmed" value="(\w+)"', asked.text)[1]
    site("settle_plan", key, data=form_with(asked, "choice") | {"confirmed": stamp})
    assert "Ada: Dies." in journal(gm)


def test_a_reminder_is_made_and_reworded_on_its_page(gm, site):
    drawn = form_with(site("new_plan", stops="on"), "when")
    assert errors(site("new_plan", data=drawn)) == {"when": "Say when it happens."}
    site("new_plan", data=drawn | {"when": "dawn", "note": "Tarn"})
    key = board(gm).agenda[0].id
    site("change_plan", key, data=form_with(site("change_plan", key), "when") | {"note": "Gate"})
    skip(gm, "3d")
    stop = next(line for line in board(gm).journal if line.kind == "reminder")
    assert (stop.note, gm.campaign.dates.short_time(now(gm))) == ("Gate", "06:00")


def test_on_the_first_morning_dawn_is_the_next_one(ada, site):
    assert "A plan for <strong>Day 2, 06:00" in site("action", "wound", when="dawn").text
    assert "campaign began on" in site("action", "wound", when="2 hours ago").text


def test_a_note_is_not_kept_secret_after_it_was_marked_as_known(gm, player, ada, site):
    typed = {"when": "Day 9", "name": "The caravan leaves", "plan-known": "on"}
    drawn = form_with(site("new_plan"), "when") | typed
    assert "The whole party" in errors(site("new_plan", data=drawn))["readers"]
    site("new_plan", data=drawn | {"readers": "party"})
    assert [item.text for item in board(player).agenda] == ["The caravan leaves"]


@pytest.mark.parametrize(
    ("ticked", "said"),
    [("AB", "A, B"), ("ABCDE", "all but F"), ("ABCDEF", "the whole party")],
)
def test_the_agenda_names_a_crowd_in_few_words(gm, site, ticked, said):
    keys = {name: add(gm, name) for name in "ABCDEF"}
    site("action", "wound", data=HAIL | {"who": [keys[name] for name in ticked]})
    assert board(gm).agenda[0].details == said
