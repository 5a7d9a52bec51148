import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from campaigns.models import Campaign, Dispatch, Topic
from campaigns.services.alerts import subscriptions
from campaigns.services.campaign.preferences import change_preferences
from campaigns.services.characters import parties
from campaigns.services.clock import controls, running
from campaigns.sheets.alerts.news import topic_of
from campaigns.sheets.alerts.wording import MOST_LINES
from campaigns.timekeeping.pace import RealTime
from rules.quantities.durations import DAY, HOUR
from rules.rulesets.damage_points.infection import MILD, Infection
from tests.alerts.helpers import alerts, cut, infect, posts, work
from tests.requests.helpers import ask
from tests.support.table import act, add, board, body, now, plan, skip

CRITICAL = "The clock has stopped. Ada’s sword cut is about to turn critical."


def test_a_hold_tells_everyone_who_may_know_why(gm, player, other_player, ada, discord):
    cut(gm, ada)
    skip(gm, "1d")
    assert alerts(gm) == alerts(player) == alerts(other_player) == posts(gm) == [[CRITICAL]]


def test_in_a_closed_party_only_the_owner_and_the_gm_hear(gm, player, other_player, ada, discord):
    change_preferences(gm, open_party=False)
    cut(gm, ada)
    skip(gm, "1d")
    assert alerts(gm) == alerts(player) == [[CRITICAL]]
    assert alerts(other_player) == posts(gm) == []


def test_a_secret_hold_and_a_gms_pause_both_tell_players_nothing(gm, player, ada, discord):
    controls.set_pace(gm, RealTime(HOUR), start=True)
    controls.pause(gm)
    infect(gm, ada, pain=3, delay="1h", progression="1h")
    skip(gm, "1h")
    symptoms = alerts(player)
    skip(gm, "1d")
    assert "Ada’s marsh fever is about to turn critical" in alerts(gm)[-1][0]
    assert (len(symptoms), alerts(player), posts(gm)) == (1, symptoms, [])


def test_symptoms_are_told_to_the_owner_without_their_name(gm, player, other_player, ada, discord):
    infect(gm, ada, lore={"symptoms": "Shivers.", "severe_symptoms": "Raving."})
    assert alerts(gm) == []
    skip(gm, "2d")
    assert alerts(gm) == [["Ada: Marsh fever: light. Symptoms: Shivers. (Day 2, 08:00)"]]
    assert alerts(player) == [["Ada: Unknown ailment: light. Symptoms: Shivers. (Day 2, 08:00)"]]
    assert alerts(other_player) == posts(gm) == []


def test_an_infection_is_news_only_as_it_sets_in(gm, ada):
    infection, patient = Infection(level=MILD + 1, since=0, due=DAY), body(gm, ada)
    topics = [topic_of(infection.news(patient, before, [])) for before in (None, MILD, MILD + 1)]
    assert topics == [Topic.SYMPTOMS, None, None]


def test_a_fall_is_told_once_and_a_death_with_the_safety_stop_off(gm, player, ada):
    cut(gm, ada)
    skip(gm, "3h")
    controls.carry_on(gm, board(gm).clock.hold.stamp)
    assert alerts(player)[-1] == ["The clock has stopped. Ada has gone down."]
    controls.change_settings(gm, safety_stop=False)
    skip(gm, "1d")
    assert alerts(player)[-1] == ["Ada: Dies. (Day 1, 12:00)"]


def test_a_planned_stop_alerts_the_gms_alone_with_its_note(gm, player, wall):
    plan(gm, "1h", stops=True, note="They reach Tarn.")
    controls.set_pace(gm, RealTime(HOUR), start=True)
    work(wall, hours=2)
    assert alerts(gm) == [["The clock stops, as planned. They reach Tarn. (Day 1, 09:00)"]]
    assert alerts(player) == []


@pytest.fixture
def eventful_month(gm, ada, monkeypatch):
    monkeypatch.setattr(running, "SLICE", 1)
    controls.change_settings(gm, safety_stop=False)
    infect(gm, ada, delay="2d")
    infect(gm, ada, delay="9d")
    act(gm, "supply", food=25)


def test_a_months_skip_in_many_slices_is_one_message(gm, player, eventful_month):
    revision = Campaign.objects.get().revision
    skip(gm, "30d")
    assert Campaign.objects.get().revision > revision + 5
    ((first, second, third),) = alerts(player)
    assert ("Day 3" in first, "Day 10" in second, "The food has run out." in third) == (True,) * 3
    assert Campaign.objects.get().untold == ""


def test_a_catch_up_after_downtime_is_one_message(gm, player, eventful_month, wall):
    controls.set_pace(gm, RealTime(DAY), start=True)
    work(wall, hours=30)
    assert now(gm) == 30 * DAY
    assert [len(lines) for lines in alerts(player)] == [3]


def test_a_skip_that_is_stopped_tells_what_it_has_brought(gm, player, eventful_month):
    controls.skip(gm, controls.by(30 * DAY))
    assert alerts(player) == []
    controls.pause(gm)
    assert [len(lines) for lines in alerts(player)] == [1]


def test_a_long_message_counts_what_it_leaves_out(gm, player, ada):
    for _ in range(MOST_LINES + 5):
        infect(gm, ada, pain=0)
    skip(gm, "1d")
    (lines,) = alerts(player)
    assert (len(lines), lines[-1]) == (MOST_LINES, "And 6 more.")


def test_the_channel_is_silent_while_the_players_are_apart(gm, other_player, ada, bo, discord):
    parties.split(gm, [bo], "Scouts")
    cut(gm, ada)
    skip(gm, "1d")
    assert (alerts(gm), alerts(other_player), posts(gm)) == ([[CRITICAL]], [], [])


def test_npcs_that_are_elsewhere_do_not_silence_it(gm, ada, discord):
    parties.split(gm, [add(gm, "Guard", npc=True)], "The keep")
    cut(gm, ada)
    skip(gm, "1d")
    assert posts(gm) == [[CRITICAL]]


def test_a_request_alerts_the_gms_alone(gm, co_gm, player, ada, discord):
    ask(player, "fall", who=ada, name="Loose\nscree", metres=3)
    assert alerts(gm) == alerts(co_gm) == [["A request waits: Ada is harmed: Loose scree (3 m)."]]
    assert alerts(player) == posts(gm) == []


def test_a_muted_topic_is_left_out_of_the_message(gm, player, eventful_month):
    subscriptions.choose(player, [Topic.SYMPTOMS], [])
    skip(gm, "30d")
    assert [[line[:8] for line in lines] for lines in alerts(player)] == [["The food"]]


def test_a_change_that_is_rolled_back_leaves_no_message(gm, ada, discord):
    cut(gm, ada)
    with transaction.atomic():
        skip(gm, "1d")
        assert Dispatch.objects.exists()
        transaction.set_rollback(True)
    assert alerts(gm) == posts(gm) == []


def test_a_write_with_no_news_asks_nothing_about_alerts(gm, ada, discord):
    with CaptureQueriesContext(connection) as queries:
        cut(gm, ada)
        skip(gm, "1h")
    tables = ("subscription", "webhook", "alert", "dispatch", "user")
    assert not [each for each in queries for name in tables if f'_{name}"' in each["sql"]]
