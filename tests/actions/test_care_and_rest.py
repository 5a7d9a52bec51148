"""The forms and buttons of care and circumstances enter what they show."""

import json
import re

import pytest
from django.urls import reverse

from campaigns.forms.actions import form_for, form_that_entered, groups_of
from campaigns.forms.campaign.house_rules import HouseRulesForm
from campaigns.models.keys import new_key
from campaigns.services.actions import acting
from campaigns.services.actions.acting import change_rules
from campaigns.services.campaign.founding import change_ruleset
from campaigns.services.clock.settling import look
from campaigns.sheets.prognosis import dangers_ahead, prognosis_sheet
from campaigns.sheets.visibility import Viewer
from rules.common.injuries import Injuries
from rules.common.marks import Marks
from rules.common.supplies import Supplies
from rules.common.weather import Weather
from rules.pain.conditions import Conditions
from rules.pain.orders import Orders
from rules.pain.treatment import Treatments
from tests.support.table import act, add, body, campaign_state, card, journal, pains, skip

MARCH = [{"length": "8h", "exertion": "moderate"}, {"length": "16h", "exertion": "sleep"}]


def visibility_of(member):
    member.campaign.refresh_from_db()
    return look(Viewer.of(member))


def form(gm, do, data=None, **initial):
    visibility = visibility_of(gm)
    return form_for(gm.campaign.ruleset, do)(data, visibility, visibility.party_state(), initial)


def as_drawn(blank):
    values = {field.name: field.value() for field in blank}
    return {name: value for name, value in values.items() if value is not None}


def enter(gm, do, **typed):
    """Send a form with what it shows at first, and what is typed over that."""
    sent = form(gm, do, as_drawn(form(gm, do)) | typed)
    assert sent.is_valid(), sent.errors
    acting.act(gm, sent.draft)
    return sent.draft.key


def amended_steps(gm, key, **typed):
    visibility, former = visibility_of(gm), gm.campaign.actions.get(key=key)
    form_class = form_that_entered(gm.campaign.ruleset, former)
    shown = as_drawn(form_class(None, visibility, visibility.party_state(), former=former))
    sent = form_class(shown | typed, visibility, visibility.party_state(), former=former)
    assert sent.is_valid(), sent.errors
    return [step.stored() for step in sent.draft.steps]


@pytest.fixture
def press(gm, client_for):
    def press(label):
        client = client_for(gm)
        page = client.get(reverse("board", args=[gm.campaign_id])).text
        fields = json.loads(re.search(rf"hx-vals='([^']+)'[^>]*>{label}<", page)[1])
        assert client.post(reverse("move", args=[gm.campaign_id]), fields).status_code == 200

    return press


def test_bed_rest_outlasts_the_routine_until_they_travel_again(gm, ada, bo):
    act(gm, "routine", blocks=MARCH)
    enter(gm, "set", who=[ada], preset="bed")
    skip(gm, "25h")
    assert [body(gm, who).scores.exertion for who in (ada, bo)] == ["sleep", "moderate"]
    assert "excused from the routine" in card(gm, ada).doing
    enter(gm, "set", who=[ada], preset="travel")
    assert not body(gm, ada).scores.excused


def test_the_forecast_of_bed_rest_is_what_the_preset_brings(gm, ada):
    act(gm, "routine", blocks=MARCH)
    act(gm, "wound", who=ada, kind="closed", pain=2)

    def facts(course):
        visibility = visibility_of(gm)
        courses = prognosis_sheet(visibility, visibility.party_state()).courses
        return next(each.facts for each in courses if each.key == course)

    foretold = facts("resting")
    enter(gm, "set", who=[ada], preset="bed")
    assert facts("as-is") == foretold


def test_a_preset_tells_only_of_what_it_is_about(gm, ada):
    enter(gm, "set", who=[ada], preset="blizzard")
    enter(gm, "set", who=[ada], preset="travel")
    assert not re.search("limate|excused", " ".join(journal(gm)))
    assert [each.type for each in Weather.of(body(gm, ada)).exposures] == [
        "frostbite",
        "hypothermia",
    ]


def test_a_blizzard_is_amended_whole(gm, ada, bo):
    steps = amended_steps(gm, enter(gm, "set", who=[ada], preset="blizzard"), who=[bo])
    assert [(step["who"], each["type"]) for step in steps for each in step["weather"]] == [
        (bo, "frostbite"),
        (bo, "hypothermia"),
    ]


@pytest.mark.parametrize(
    ("first", "then", "exertion", "excused"),
    [("travel", "bed", "sleep", True), ("bed", "forced", "heavy", False)],
)
def test_another_preset_overrules_the_figures_of_the_first(gm, ada, first, then, exertion, excused):
    step = amended_steps(gm, enter(gm, "set", who=[ada], preset=first), preset=then)[0]
    assert (step["exertion"], step.get("excused", False)) == (exertion, excused)


def test_a_drink_comes_from_the_stock_where_water_is_tracked(gm, ada):
    assert "from_stock" not in form(gm, "drink").fields
    act(gm, "supply", water=10)
    enter(gm, "drink")
    left = Supplies.of(campaign_state(gm).live[0]).stocks["water"].amount
    enter(gm, "drink", from_stock=False)
    enter(gm, "drink", relief="shelter")
    assert Supplies.of(campaign_state(gm).live[0]).stocks["water"].amount == left < 10


@pytest.mark.parametrize(("litres", "offered"), [(10, ["true"]), (0, [])])
def test_the_banner_offers_a_drink_only_from_water_that_is_there(gm, ada, litres, offered):
    act(gm, "supply", water=litres)
    act(gm, "set", who=ada, water=0)
    visibility = visibility_of(gm)
    remedies = dangers_ahead(visibility, visibility.party_state()).nearest[0].remedies
    assert [r.fields["from_stock"] for r in remedies if r.label == "Give a drink"] == offered


def test_an_order_washes_by_default_and_its_form_shows_the_one_in_force(gm, ada, bo):
    enter(gm, "order", who=[bo], tends="wounds")
    assert Orders.of(campaign_state(gm).live[0]).orders[bo].washes
    enter(gm, "order", washes=False)
    shown = form(gm, "order")
    assert [shown[name].value() for name in ("who", "tends", "washes")] == [[bo], "wounds", False]
    assert shown.candidates[bo] == "Bo (treats any wound)"


def test_a_treatment_is_broken_off_from_the_card_or_its_form(gm, ada, bo, press):
    cut = act(gm, "wound", who=ada, kind="open", pain=2)
    act(gm, "treat", who=ada, target=cut, healer=bo)
    press("Break off treatment")
    act(gm, "treat", who=ada, target=cut, healer=bo)
    enter(gm, "break_off", target=f"{ada}:{cut}")
    assert Treatments.of(campaign_state(gm).live[0]).treatments == []


@pytest.mark.parametrize(
    ("target", "pain", "said", "marks"),
    [
        ("bruise", 3, "", 0),
        ("bruise", 4, "leaves a permanent −1 when it is gone, unless it is treated", 1),
        ("suffocation", 4, "leaves a permanent −1 to mental feats", 1),
        ("starvation", 1, "well fed, so it eases at once", 0),
    ],
)
def test_setting_pain_says_beforehand_what_follows(gm, ada, client_for, target, pain, said, marks):
    act(gm, "wound", who=ada, kind="closed", pain=1, key="bruise")
    typed = {"key": new_key(), "target": f"{ada}:{target}", "pain": pain}
    odds = client_for(gm).post(reverse("action_odds", args=[gm.campaign_id, "set_pain"]), typed)
    assert said in odds.text if said else not odds.text.strip()
    enter(gm, "set_pain", **typed)
    skip(gm, "10 weeks")
    assert len(Marks.of(body(gm, ada)).marks) == marks


def test_a_group_is_healed_whole_and_treated_worst_first(gm, ada, bo):
    for strength in (4, 6, 4):
        act(gm, "expose", who=ada, type="frostbite", strength=strength)
        skip(gm, "1h")
    act(gm, "shelter", who=ada)
    worst = max(Conditions.of(body(gm, ada)).conditions, key=lambda each: each.pain)
    assert list(form(gm, "treat").candidates) == [f"{ada}:{worst.id}"]
    assert f"{ada}:frostbite" in form(gm, "heal").candidates
    enter(gm, "heal", target=f"{ada}:frostbite", points="1d4+4")
    assert pains(gm, ada) == []


def test_damage_points_has_one_magic_form_for_points_and_conditions(gm, ada, bo):
    change_ruleset(gm, "damage-points")
    gm.campaign.refresh_from_db()
    assert [each.title for each in groups_of("damage-points")["Care"]].count("Heal by magic") == 1
    curse = act(gm, "condition", who=ada, pain=2)
    for who in (ada, bo):
        act(gm, "wound", who=who, points=3)
    enter(gm, "magic", who=[ada, bo], points="1d4+2")
    key = enter(gm, "heal", target=f"{ada}:{curse}", points="1d4+2")
    assert [Injuries.of(body(gm, who)).missing for who in (ada, bo)] == [0, 0]
    assert pains(gm, ada) == []
    assert amended_steps(gm, key, points="1")[0]["target"] == curse
    assert "who" in form(gm, "magic", {"key": new_key(), "points": "1"}).errors


@pytest.mark.parametrize(("infection", "festers"), [("soiled", True), ("off", False)])
def test_damage_points_infection_is_cured_from_the_card_or_turned_off(
    gm, ada, press, infection, festers
):
    change_ruleset(gm, "damage-points")
    gm.campaign.refresh_from_db()
    change_rules(gm, {"infection": infection})
    for _ in range(8):
        act(gm, "wound", who=ada, points=1, tags=["dirty", "bite"])
    skip(gm, "25h")
    assert ("cure" in card(gm, ada).moves) == festers
    if festers:
        press("Cure")
    assert not Injuries.of(body(gm, ada)).infected


def test_a_tired_companion_is_not_hurt(gm, other_player, ada, bo):
    for pain, standing, word in ((1, "tired", "hurt"), (3, "exhausted", "badly hurt")):
        act(gm, "set_pain", who=ada, target="fatigue", pain=pain)
        assert (card(other_player, ada).standing, card(other_player, ada).word) == (standing, word)
    act(gm, "wound", who=ada, kind="closed", pain=0)
    assert card(other_player, ada).standing == "badly hurt"


def test_hunger_that_passes_at_once_says_why(gm, ada):
    act(gm, "set_pain", who=ada, target="starvation", pain=1)
    assert card(gm, ada).conditions[0].course[0].text == "well fed, so gone"


def test_a_players_order_form_offers_washing_whatever_a_hidden_healer_does(
    gm, player, ada, client_for
):
    act(gm, "order", who=add(gm, "Spy", npc=True, hidden=True), tends="anything")
    page = client_for(player).get(reverse("own_move", args=[gm.campaign_id]) + f"{ada}/order/")
    assert re.search('name="washes"[^>]* checked', page.text)


def test_damage_points_offers_infection_only_as_all_open_wounds_or_none(gm):
    change_ruleset(gm, "damage-points")
    gm.campaign.refresh_from_db()
    field = HouseRulesForm(None, campaign=gm.campaign).fields["infection"]
    assert dict(field.choices) == {field.initial: "All open wounds", "off": "None"}
