"""Weather and places through the GM's forms: their names, their ends and saved presets."""

import pytest
from django.urls import reverse

from campaigns.models import Disease, Effect
from campaigns.models.keys import new_key
from campaigns.services.actions import situations
from campaigns.services.campaign.founding import change_ruleset
from campaigns.services.campaign.preferences import change_preferences
from campaigns.services.clock import controls
from campaigns.transfer.exporting import export_campaign
from campaigns.transfer.importing import import_campaign
from rules.common.weather import Weather
from rules.quantities.durations import DAY, HOUR
from rules.rulesets import RULESETS
from tests.history.visiting import Visit
from tests.support.table import act, add, board, body, card, journal, skip


@pytest.fixture
def post(gm, client_for):
    client = client_for(gm)

    def post(url, *args, **data):
        address = reverse(url, args=[gm.campaign_id, *args])
        return client.post(address, {"key": new_key(), **data}, headers={"hx-request": "true"})

    return post


@pytest.fixture
def town(campaign):
    """What is typed for a place where everyone catches the pox."""
    pox = Disease.objects.create(campaign=campaign, name="Pox", strength=5, healing="9 days")
    return {"name": "the plague town", "place": "on", "hazard": pox.pk, "chance": "100"}


def exposures(gm, who):
    return {each.type: each.strength for each in Weather.of(body(gm, who)).exposures}


def line(member):
    return [(each.wording, each.ends, each.names) for each in board(member).situations]


def test_a_blizzard_takes_one_line_to_begin_and_one_to_end(gm, ada, bo, post):
    post("action", "set", who=[ada, bo], preset="blizzard", lasts="30 min")
    assert line(gm) == [("blizzard", HOUR // 2, [])]
    skip(gm, "45 min")
    assert journal(gm)[2:-1] == ["Ada, Bo: Blizzard begins.", "Ada, Bo: Blizzard is over."]
    assert (line(gm), Weather.of(body(gm, ada)).exposures) == ([], [])


@pytest.mark.parametrize(("told", "ends"), [("", None), ("on", HOUR)])
def test_players_know_its_end_only_if_the_gm_says_so(player, ada, post, told, ends):
    post("action", "situation", who=ada, name="Fog", lasts="1h", end_known=told)
    assert line(player) == [("fog", ends, [])]


def test_a_player_is_not_told_where_a_hidden_npc_is(gm, player, ada, post):
    spy = add(gm, "Spy", npc=True, hidden=True)
    post("action", "situation", who=spy, name="the sewers", place="on")
    assert (line(gm), line(player)) == ([("in the sewers", None, ["Spy"])], [])


def test_a_hazard_has_its_own_name_and_the_players_never_read_it(gm, player, ada, town, post):
    controls.change_settings(gm, safety_stop=False)
    post("action", "situation", who=ada, **town)
    skip(gm, "25h")
    assert [each.name for each in card(gm, ada).conditions] == ["Pox"]
    assert [each.name for each in card(player, ada).conditions] == ["Unknown ailment"]
    assert "Ada: Now in the plague town." in journal(player)
    assert "Pox" not in repr(board(player))


def test_a_saved_preset_is_begun_and_left_in_a_click(gm, ada, bo, town, post):
    post("save_preset", **town, food="50")
    post("begin_preset", preset=gm.campaign.presets.get().key)
    assert (line(gm), body(gm, bo).scores.food) == ([("in the plague town", None, [])], 0.5)
    post("end_situation", situation=board(gm).situations[0].action)
    skip(gm, "3d")
    assert (line(gm), body(gm, bo).scores.food, card(gm, ada).conditions) == ([], 1, [])


def test_some_can_leave_while_others_stay(gm, ada, bo, town, post):
    post("action", "situation", who=[ada, bo], **town)
    post("action", "end_situation", who=bo, situation=board(gm).situations[0].action)
    assert line(gm) == [("in the plague town", None, ["Ada"])]


def test_a_preset_fills_in_the_form_as_it_was_typed(gm, ada, town, post, client_for):
    typed = town | {"lasts": "3 days", "every": "12h", "water": "25", "weather_burn": "2"}
    post("action", "situation", who=ada, **typed)
    post("save_preset", **typed)
    Disease.objects.filter(pk=town["hazard"]).delete()
    preset = gm.campaign.presets.get().key
    Visit.of(client_for(gm), "action", gm.campaign_id, "situation", preset=preset).press("Begin")
    first, second = gm.campaign.actions.filter(do="situation").order_by("entry")
    assert (second.steps, second.name, second.lore) == (first.steps, first.name, first.lore)


def test_an_amendment_keeps_the_hazard(gm, ada, town, post, client_for):
    post("action", "situation", who=ada, **town)
    before = gm.campaign.actions.get(do="situation")
    page = Visit.of(client_for(gm), "amend", gm.campaign_id, before.key)
    page.press("Preview", lasts="1h").press("Amend it")
    after = gm.campaign.actions.get(do="situation")
    assert (after.steps, after.lore) == ([before.steps[0] | {"lasts": HOUR}], before.lore)


def test_a_namesake_replaces_a_preset_and_there_can_be_only_so_many(gm, ada, post, monkeypatch):
    monkeypatch.setattr(situations, "MOST_PRESETS", 1)
    post("save_preset", name="Fog")
    post("save_preset", name="fog", lasts="1h")
    assert "Delete one first" in post("save_preset", name="Hail").text
    saved = gm.campaign.presets.get()
    assert saved.step["lasts"] == HOUR
    post("delete_preset", saved.key)
    assert not gm.campaign.presets.exists()


def test_presets_and_the_place_that_they_are_in_travel_in_the_export(gm, ada, town, post):
    post("save_preset", **town)
    post("begin_preset", preset=gm.campaign.presets.get().key)
    there = import_campaign(gm.user, export_campaign(gm))
    columns = "key", "ruleset", "name", "step", "lore"
    assert (
        there.campaign.presets.values(*columns).get() == gm.campaign.presets.values(*columns).get()
    )
    assert line(there) == [("in the plague town", None, [])]


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("preset", ["blizzard", "desert"])
def test_the_built_in_presets_work_in_every_ruleset(gm, post, client_for, ruleset, preset):
    change_ruleset(gm, ruleset)
    ada = add(gm, "Ada")
    Visit.of(client_for(gm), "action", gm.campaign_id, "situation", preset=preset).press("Begin")
    filled_in = exposures(gm, ada)
    act(gm, "shelter", who=ada)
    post("begin_preset", preset=preset)
    assert exposures(gm, ada) == filled_in != {}


@pytest.mark.parametrize("ruleset", RULESETS)
def test_an_effect_can_be_the_hazard_in_every_ruleset(gm, post, ruleset):
    change_ruleset(gm, ruleset)
    ada, dread = add(gm, "Ada"), Effect.objects.create(campaign=gm.campaign, name="Dread")
    post("action", "situation", who=ada, name="Mist", hazard=dread.pk, chance=100, every="1h")
    skip(gm, "1h")
    assert "Ada: Dread takes hold." in journal(gm)


def test_the_plague_town_is_planned_as_one_action(gm, player, ada, town, post):
    terms = {"when": "in 12 days", "lasts": "3 days", "plan-known": "on"}
    post("action", "situation", who="everyone", **town, **terms)
    assert [[(each.text, each.details) for each in board(m).agenda] for m in (gm, player)] == [
        [("The plague town", "everyone, for 3 d, Pox: 100% each, every 1 d")],
        [("The plague town", "everyone")],
    ]
    controls.change_settings(gm, safety_stop=False)
    add(gm, "Bo")
    skip(gm, "13d")
    assert [each.name for each in card(gm, ada).conditions] == ["Pox"]
    assert [(each.text, each.at) for each in board(gm).agenda] == [
        ("Leaving the plague town", 15 * DAY)
    ]
    assert (board(player).agenda, line(player)) == ([], [("in the plague town", None, [])])
    assert journal(player).count("Ada, Bo: Now in the plague town.") == 1
    actions = {each.action for each in board(gm, lines=50).journal} - {""}
    assert actions <= set(gm.campaign.actions.values_list("key", flat=True))


def test_a_planned_place_keeps_its_hazard_when_it_is_moved(gm, ada, town, post, client_for):
    post("action", "situation", who=ada, when="in 2 days", **town)
    [before] = board(gm).agenda
    page = Visit.of(client_for(gm), "change_plan", gm.campaign_id, before.id)
    page.press("Save the plan", when="in 4 days")
    [after] = board(gm).agenda
    assert (after.at, after.text, after.details) == (4 * DAY, before.text, before.details)


def test_in_a_closed_party_the_whereabouts_of_others_stay_theirs(gm, player, ada, bo, post):
    change_preferences(gm, open_party=False)
    post("action", "situation", who=bo, name="Fog", lasts="1h", end_known="on")
    assert "fog" not in repr(board(player)).lower()


def test_circumstances_and_exposure_can_be_set_for_a_time(gm, ada, post):
    post("action", "set", who=ada, preset="forced", lasts="20 min")
    post("action", "expose", who=ada, type="burn", strength="1", lasts="20 min")
    assert (body(gm, ada).scores.exertion, len(body(gm, ada).layers)) == ("heavy", 2)
    skip(gm, "20 min")
    assert (body(gm, ada).scores.exertion, Weather.of(body(gm, ada)).exposures) == ("rest", [])


@pytest.mark.parametrize(
    ("typed", "field"),
    [
        ({"chance": "101"}, "chance"),
        ({"chance": ""}, "chance"),
        ({"every": "5 s"}, "every"),
        ({"hazard": ""}, "hazard"),
        ({"lasts": "a while"}, "lasts"),
        ({"weather_burn": "900"}, "weather_burn"),
        ({"protection": "9000"}, "protection"),
    ],
)
def test_a_fault_is_shown_beside_its_field(gm, ada, town, post, typed, field):
    assert f'id="id_{field}_error"' in post("action", "situation", who=ada, **town | typed).text
    assert line(gm) == []


def test_weather_that_is_only_a_name_is_said_to_be_harmless(ada, bo, town, post):
    def said(**typed):
        odds = post("action_odds", "situation", who=[ada, bo], **{"name": "Storm"} | typed)
        return odds.text.count("harms nobody")

    assert [said(), said(weather_frostbite="0"), said(food="50"), said(**town)] == [1, 0, 0, 0]
