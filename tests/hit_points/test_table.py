"""The GM's side of a Hit Points campaign."""

import pytest
from django.urls import reverse

from campaigns.forms.campaign.house_rules import HouseRulesForm
from campaigns.models import Campaign
from campaigns.services.clock.settling import look
from campaigns.services.history.verifying import verify
from campaigns.sheets.fights.aftermath import aftermath_of
from campaigns.sheets.prognosis.character import prognosis_sheet
from campaigns.sheets.prognosis.dangers import dangers_ahead
from campaigns.sheets.visibility import Viewer
from rules.quantities.durations import HOUR
from rules.rulesets.hit_points.short_rest import ShortRest
from tests.support.table import act, add, board, body, card, now, plan, skip


def figures(gm, who, *names):
    return tuple(card(gm, who).readings[name] for name in names)


def seen(gm):
    gm.campaign.refresh_from_db()
    visibility = look(Viewer.of(gm))
    return visibility, visibility.party_state()


@pytest.fixture
def worst_dice(monkeypatch):
    monkeypatch.setattr("rules.quantities.dice.Dice.roll", lambda dice, die, *name: die.worst)


def test_damage_is_rolled_once_and_taken_in_full_by_half_or_doubled(gm, post):
    cast = [add(gm, name, max_hp=900) for name in ("Al", "Bea", "Col", "Di")]
    post(gm, "action", "wound", who=cast[:3], half=cast[2], double=cast[3], points="4d100")
    full, alike, half, double = (body(gm, who).missing for who in cast)
    assert full >= 4
    assert (alike, half, double) == (full, full // 2, full * 2)
    assert verify(gm.campaign_id) == []


def test_nobody_takes_both_half_and_double(gm, ada, post):
    answer = post(gm, "action", "wound", half=ada, double=ada, points=4)
    assert (answer.status_code, body(gm, ada).missing) == (422, 0)


def test_one_click_rests_the_party_for_an_hour_and_keeps_a_chosen_number_of_dice(gm, ada, bo, post):
    foe = add(gm, "Orc", npc=True, foe=True)
    for who in (ada, bo, foe):
        act(gm, "set_points", who=who, points=1)
    act(gm, "routine", blocks=[{"length": "24h", "exertion": "moderate"}])
    act(gm, "short_rest", who=ada, dice=1)
    for _ in range(2):
        post(gm, "move_clock", clock="short-rest", key="one click")
    assert now(gm) == HOUR
    assert [ShortRest.of(body(gm, who)).spent for who in (ada, bo, foe)] == [1, 2, 0]


def test_one_click_gives_a_long_rest_whatever_the_routine_but_not_two_in_a_row(gm, ada, post):
    act(gm, "routine", blocks=[{"length": "3h", "exertion": "moderate"}] * 8)
    act(gm, "wound", who=ada, points=20)
    act(gm, "exhaust", who=ada, levels=2)
    post(gm, "move_clock", clock="long-rest")
    assert (now(gm), *figures(gm, ada, "hp", "exhaustion")) == (8 * HOUR, 30, 1)
    assert "can begin only in 16" in post(gm, "move_clock", clock="long-rest").text
    assert now(gm) == 8 * HOUR


@pytest.mark.usefixtures("worst_dice")
def test_a_death_save_is_one_click_even_if_it_may_be_the_last(gm, ada, post):
    act(gm, "wound", who=ada, points=30)
    assert [post(gm, "move", do="death_save", who=ada).status_code for _ in range(2)] == [200, 200]
    assert not body(gm, ada).alive


def test_nobody_rests_in_a_fight(gm, ada, post):
    act(gm, "begin_combat")
    assert "Nobody can rest in a fight" in post(gm, "move_clock", clock="short-rest").text


@pytest.mark.usefixtures("worst_dice")
def test_the_clock_holds_before_a_last_death_save_and_offers_first_aid(gm, ada, bo, post):
    act(gm, "wound", who=ada, points=30)
    skip(gm, "1h")
    assert (now(gm), body(gm, ada).alive) == (11, True)
    assert [each.text for each in board(gm).clock.hold.dangers] == [
        "Ada is about to fail a last death save."
    ]
    aid, healing = dangers_ahead(*seen(gm)).nearest[0].remedies
    assert (aid.label, healing.form) == ("First aid by Bo (80%)", "magic")
    assert post(gm, "move", **aid.fields).status_code == 200


@pytest.mark.usefixtures("worst_dice")
def test_the_clock_holds_before_the_last_level_of_exhaustion(gm, ada):
    act(gm, "expose", who=ada, type="cold")
    skip(gm, "1d")
    [stop] = board(gm).clock.hold.dangers
    assert stop.text == "Ada is about to reach exhaustion 5, from cold. One more kills."
    assert [each.label for each in dangers_ahead(*seen(gm)).nearest[0].remedies] == ["Take shelter"]


def test_a_prognosis_sets_a_short_rest_and_sleep_beside_doing_nothing(gm, ada):
    act(gm, "wound", who=ada, points=3)
    courses = {each.key: each for each in prognosis_sheet(*seen(gm)).courses}
    assert courses["as-is"].facts == []
    for key, at in (("treated", HOUR), ("resting", 8 * HOUR)):
        assert [(each.name, each.odds.at) for each in courses[key].facts] == [("fit again", at)]


def test_a_prognosis_lets_first_aid_fail_and_the_waking_hour_vary(gm, ada, bo):
    act(gm, "wound", who=ada, points=30)
    treated = next(each for each in prognosis_sheet(*seen(gm)).courses if each.key == "treated")
    assert treated.detail == "Bo tries first aid once"
    odds = {each.name: each.odds for each in treated.facts}
    assert (odds["up again"].span, "dead" in odds) == ("1 h to 4 h", True)


def test_after_a_fight_the_care_that_is_told_is_the_care_that_is_given(gm, ada, bo):
    act(gm, "wound", who=ada, points=30)
    act(gm, "wound", who=bo, points=5)
    aftermath = aftermath_of(*seen(gm))
    assert [step["do"] for step in aftermath.steps] == ["stabilize", "short_rest"]
    assert [each.care for each in aftermath.patients] == [
        "Bo treats them (80%).",
        "They get a short rest, with as many hit dice as it takes.",
    ]


def test_exhaustion_alone_is_not_called_a_hurt(gm, ada):
    act(gm, "exhaust", who=ada, levels=2)
    assert card(gm, ada).standing == "exhausted"


def test_the_old_school_preset_applies_only_once_it_is_saved(gm, ada, client_for):
    address = reverse("house_rules", args=[gm.campaign_id])
    assert 'value="1d3"' in client_for(gm).get(address, {"preset": "old-school"}).text
    assert not gm.campaign.actions.filter(do="house_rules").exists()
    form = HouseRulesForm(None, campaign=Campaign.objects.get(), preset="old-school")
    client_for(gm).post(address, {bound.name: bound.value() for bound in form})
    act(gm, "wound", who=ada, points=30)
    assert not body(gm, ada).alive


def test_a_fight_does_not_hide_that_the_dying_may_die(gm, ada):
    act(gm, "begin_combat")
    act(gm, "wound", who=ada, points=30)
    (danger,) = dangers_ahead(*seen(gm)).nearest
    assert danger.text == "Ada may fail a last death save"
    assert danger.odds.at - now(gm) <= 30


def test_a_death_is_timed_by_its_own_cause_and_not_by_a_later_one(gm, ada):
    act(gm, "wound", who=ada, points=30)
    plan(gm, "2 days", {"do": "wound", "who": ada, "points": 100})
    (danger,) = dangers_ahead(*seen(gm)).nearest
    assert danger.text == "Ada may fail a last death save"
    assert danger.odds.at - now(gm) <= 30
    assert danger.overall.startswith("over 95%")
