"""Every rule can be reached from a form, and bad input changes nothing."""

import re
from decimal import Decimal
from html import unescape

import pytest
from django.urls import reverse

from campaigns.forms.actions import groups_of
from campaigns.models import Campaign, Disease, Poison
from campaigns.models.keys import new_key
from campaigns.services.campaign.founding import change_ruleset
from rules.common.marks import Marks
from rules.common.supplies import Supplies
from rules.common.weather import Weather
from rules.pain.conditions import Conditions
from rules.pain.survival.thirst import Thirst
from rules.quantities.durations import DAY, HOUR
from rules.rulesets import RULESETS
from tests.support.table import act, body, campaign_state, card, journal, pains, skip


@pytest.fixture
def send(gm, client_for):
    client = client_for(gm)

    def send(do, url="action", **data):
        address = reverse(url, args=[gm.campaign_id, do])
        return client.post(address, {"key": new_key(), **data}, headers={"hx-request": "true"})

    return send


@pytest.fixture
def enter(send):
    def enter(do, **data):
        response = send(do, **data)
        assert response.headers.get("HX-Trigger"), errors(response)

    return enter


def errors(response):
    found = re.findall(r'id="id_(\w+)_error".*?<p>(.*?)</p>', response.text, re.S)
    return {field: unescape(message) for field, message in found}


def words(response):
    return " ".join(unescape(re.sub("<[^>]+>", " ", response.text)).split())


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_form_opens_and_survives_being_sent_empty(gm, ada, client_for, send, ruleset):
    change_ruleset(gm, ruleset)
    if "poison" in RULESETS[ruleset].steps:
        act(gm, "poison", who=ada, pain=1)
    else:
        act(gm, "set_points", who=ada, points=0)
    for form in (form for forms in groups_of(ruleset).values() for form in forms):
        assert (
            client_for(gm).get(reverse("action", args=[gm.campaign_id, form.do])).status_code == 200
        )
        assert send(form.do, key="").status_code == 422
        assert send(form.do, "action_odds").status_code == 200


def test_one_blow_lands_on_several_with_a_die_for_each(gm, ada, bo, enter):
    enter("wound", who=[ada, bo], name="Rockfall", kind="closed", strength="5")
    assert (len(pains(gm, ada)), len(pains(gm, bo))) == (1, 1)
    assert len(gm.campaign.actions.get(do="wound").rolls) == 2


def test_a_form_sent_twice_applies_once_even_if_the_first_kills(gm, ada, send):
    act(gm, "set", who=ada, npc=True)
    blow = {"key": new_key(), "who": ada, "kind": "open", "pain": "6"}
    assert [send("wound", **blow).status_code for _ in range(2)] == [200, 200]
    assert journal(gm).count("Ada: Dies.") == 1


@pytest.mark.parametrize(
    ("do", "data", "field", "advice"),
    [
        ("wound", {"kind": "open", "strength": "-1"}, "strength", "Enter 0 or more."),
        ("wound", {"kind": "open", "strength": "hard"}, "strength", "whole number"),
        ("wound", {"kind": "open"}, "strength", "Enter a strength"),
        ("wound", {"kind": "open", "strength": "4", "roll": "9"}, "roll", "8 or less"),
        ("fall", {"kind": "closed", "metres": "1,5"}, "metres", "a point for decimals"),
        ("condition", {"name": "Curse", "pain": "1", "healing": "soon"}, "healing", "a unit"),
        ("condition", {"name": "Curse", "pain": "1", "delay": "1d0 days"}, "delay", "sides"),
        ("treat", {"target": "gone:gone"}, "target", "no longer on the list"),
    ],
)
def test_bad_input_is_answered_beside_its_field(gm, ada, send, do, data, field, advice):
    before = campaign_state(gm)
    response = send(do, who=ada, note="what I typed", **data)
    assert (response.status_code, campaign_state(gm)) == (422, before)
    assert advice in errors(response)[field]
    assert "what I typed" in response.text


def test_a_blow_at_the_dead_is_refused_for_all_its_targets(gm, ada, bo, send):
    act(gm, "wound", who=bo, kind="open", pain=6)
    response = send("wound", who=[ada, bo], kind="closed", strength="4")
    assert "dead" in errors(response)["who"]
    assert pains(gm, ada) == []


@pytest.mark.parametrize(
    ("typed", "left"), [("3", 17), ("2D1", 18), ("d1", 19), ("2d1 + 1", 17), ("0d6", 20)]
)
def test_damage_can_be_typed_as_dice(gm, ada, enter, typed, left):
    change_ruleset(gm, "damage-points")
    enter("wound", who=ada, kind="closed", points=typed)
    assert card(gm, ada).readings["dp"] == left


@pytest.mark.parametrize("typed", ["999999d6", "1d0", "-2", "lots"])
def test_impossible_dice_are_refused(gm, ada, send, typed):
    change_ruleset(gm, "cairn-hill")
    assert errors(send("wound", who=ada, kind="standard", points=typed)).keys() == {"points"}


def test_the_odds_are_exact(gm, ada, bo, send):
    odds = words(send("wound", "action_odds", who=ada, kind="closed", strength="3"))
    assert "no harm 25% minor 62.5% light 12.5%" in odds
    act(gm, "set", who=bo, healing=7)
    cut = act(gm, "wound", who=ada, kind="open", pain=2)
    odds = words(send("treat", "action_odds", target=f"{ada}:{cut}", healer=bo))
    assert "succeeds 75% fails 25% It takes 20 min." in odds


def test_the_odds_know_of_immunity(gm, ada, enter, send):
    figures = {"strength": 4, "healing": "1 hour", "immunity": True}
    pox = Disease.objects.create(campaign=gm.campaign, name="Pox", **figures)
    enter("disease", who=ada, entry=pox.pk)
    skip(gm, "1d")
    assert "immune no harm 100%" in words(send("disease", "action_odds", who=ada, entry=pox.pk))


def test_the_odds_of_weather_count_furs_put_on_in_the_same_form(ada, send):
    odds = words(send("set", "action_odds", who=ada, preset="blizzard", protection="3"))
    assert odds.count("no harm 100%") == 2


def test_a_poison_whose_delay_can_be_nothing_may_kill(gm, ada, send):
    figures = {"strength": 12, "delay": "1d4-1 minutes", "healing": "1 day"}
    bane = Poison.objects.create(campaign=gm.campaign, name="Bane", **figures)
    assert 'name="confirmed"' in send("poison", who=ada, entry=bane.pk).text


@pytest.mark.parametrize(("points", "asked"), [("31-1d4", True), ("30-1d4", False)])
def test_a_blow_that_kills_if_a_subtracted_die_is_low_is_asked_about(gm, ada, send, points, asked):
    change_ruleset(gm, "damage-points")
    assert (
        'name="confirmed"' in send("wound", who=ada, kind="closed", points=points).text
    ) == asked


def test_the_odds_of_dice_tell_who_stays_up(gm, ada, send):
    change_ruleset(gm, "damage-points")
    odds = words(send("wound", "action_odds", who=ada, kind="closed", points="2d6+18"))
    assert "20 to 30 points goes down 97.2% dies 2.8%" in odds


def test_a_catalog_entry_is_copied_so_that_editing_it_harms_nobody(gm, ada, enter):
    rot = Disease.objects.create(campaign=gm.campaign, name="Rot", strength=5, healing="10 days")
    enter("disease", who=ada, entry=rot.pk, roll="4")
    rot.delete()
    skip(gm, "7d")
    assert [(each.name, each.pain) for each in card(gm, ada).conditions] == [("Rot", 1)]


def test_an_antidote_takes_its_factor_from_the_catalog(gm, ada, enter):
    entry = Poison.objects.create(campaign=gm.campaign, name="Venom", strength=3, antidote_factor=4)
    enter("poison", who=ada, entry=entry.pk, doses="2", roll="4")
    [venom] = Conditions.of(body(gm, ada)).conditions
    enter("antidote", target=f"{ada}:{venom.id}")
    assert (venom.pain, Conditions.of(body(gm, ada)).conditions[0].antidote) == (2, 4)


def test_a_fall_can_be_typed_and_read_in_feet(gm, ada, enter, send):
    Campaign.objects.update(imperial=True)
    response = send("fall", who=ada, metres="30", kind="closed", roll="4")
    assert "30 ft is strength 7" in words(response)


def test_a_preset_sets_the_whole_party_in_one_action(gm, ada, bo, enter):
    enter("set", who=[ada, bo], preset="desert", water="50")
    scores = body(gm, bo).scores
    assert (scores.climate, scores.water) == ("desert", Decimal("0.5"))
    assert [each.type for each in Weather.of(body(gm, ada)).exposures] == ["sunstroke", "burn"]
    assert gm.campaign.actions.filter(do="set").count() == 1


def test_a_routine_is_typed_in_times_of_day(gm, ada, enter):
    night = {"from0": "22:00", "exertion0": "sleep", "exposure0": "hypothermia", "strength0": "1"}
    enter("routine", **night, from1="07:00", exertion1="moderate")
    assert body(gm, ada).scores.exertion == "moderate"
    skip(gm, "14h")
    assert (body(gm, ada).scores.exertion, len(Weather.of(body(gm, ada)).exposures)) == ("sleep", 1)
    enter("routine")
    assert (body(gm, ada).scores.exertion, Weather.of(body(gm, ada)).exposures) == ("rest", [])


def test_supplies_run_out_when_the_board_says(gm, ada, bo, enter):
    enter("supply", mode="add", food="6", water="8")
    stocks = Supplies.of(campaign_state(gm).live[0]).stocks
    assert (stocks["food"].due, stocks["water"].due) == (3 * DAY, 2 * DAY)
    skip(gm, "2d 14h")
    assert Thirst.of(body(gm, ada)).pain == 1
    assert "The water has run out." in journal(gm)


def test_air_is_lost_and_given_back(gm, ada, enter):
    enter("suffocate", who=ada, cause="drowning")
    assert [(step.text, step.at) for step in card(gm, ada).conditions[0].course] == [
        ("breath runs out", 60),
        ("fatal", 600),
    ]
    enter("drink", who=ada, relief="breathe")
    assert card(gm, ada).conditions == []


def test_the_gm_has_the_last_word(gm, ada, enter):
    enter("condition", who=ada, name="Curse", pain="2", progression="1h", diagnosed="on")
    curse = f"{ada}:{Conditions.of(body(gm, ada)).conditions[0].id}"
    enter("set_pain", target=curse, pain="3", note="the moon is full")
    enter("narrow", target=curse, feats="running")
    enter("mark", who=ada, name="Lost eye", penalty="-2")
    assert card(gm, ada).sums == ["−4 to running: Curse −4", "−2 to physical feats: Lost eye −2"]
    enter("heal", target=curse, points="1")
    skip(gm, "1d")
    assert pains(gm, ada) == [2]
    enter("remove", target=curse)
    enter("remove", target=f"{ada}:{Marks.of(body(gm, ada)).marks[0].id}")
    assert card(gm, ada).word == "fit"
    act(gm, "wound", who=ada, kind="open", pain=6)
    enter("revive", who=ada)
    assert (card(gm, ada).word, card(gm, ada).penalty) == ("fit", 0)


def test_points_and_boxes_can_be_set(gm, ada, enter):
    change_ruleset(gm, "cairn-hill")
    enter("set_points", who=ada, row="hp", standard="5", critical="4")
    assert card(gm, ada).readings["stat_loss"] == -3


def test_a_typed_skip_takes_a_duration_or_a_date(gm, client_for):
    def typed(span):
        address = reverse("skip", args=[gm.campaign_id])
        return client_for(gm).post(address, {"key": new_key(), "span": span}).status_code

    assert [typed("90 min"), typed("day 3 9am")] == [200, 200]
    assert [typed("soon"), typed("-1h"), typed("day 1"), typed("99999 days")] == [422] * 4
    assert campaign_state(gm).live[0].now == 2 * DAY + HOUR
