"""A forecast is made once for a state of knowledge, and deepened only while someone waits."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import UTC, datetime
from threading import Event

import pytest
from django.core.cache import cache
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from campaigns.services import forecasts
from campaigns.services.clock import controls
from campaigns.sheets.made_once import made_once
from campaigns.sheets.prognosis import forecaster
from campaigns.timekeeping.pace import RealTime
from rules.forecast import as_known_to
from rules.forecast.dice import BATCH
from rules.forecast.runs import Effort, forecast
from rules.forecast.sameness import future_of
from rules.quantities.dice import Dice
from rules.quantities.durations import DAY, HOUR, WEEK
from rules.refusal import Refusal
from rules.rulesets import RULESETS
from rules.simulation import Simulation
from rules.steps import read_step
from rules.storage import copy_of
from tests.api.conftest import Bot
from tests.forecast.staging import CUT, arrival, staged
from tests.support.steps import BOOKKEEPING, CAST, plays, quick
from tests.support.table import act, add, now, skip

NIGHTS = [
    {"length": "22h", "exertion": "rest"},
    {"length": "2h", "exertion": "sleep", "exposure": "hypothermia", "strength": 3},
]


@pytest.fixture
def made(monkeypatch):
    """The quick forecasts that have been worked out."""
    calls = []

    def count(name):
        real = getattr(forecaster, name)
        monkeypatch.setattr(forecaster, name, lambda *args: calls.append(name) or real(*args))

    count("forecast")
    count("foresee")
    return calls


@pytest.fixture
def trek(gm, ada, bo):
    """Too much for a quick forecast, and with nothing due for hours."""
    act(gm, "supply", food=100)
    act(gm, "order", who=bo, tends="bleeding")
    act(gm, "routine", blocks=NIGHTS, starts=0)
    act(gm, "wound", who=ada, kind="closed", pain=1)


def forecast_for(member):
    return Bot(member.user, member.campaign_id).get("/forecast").json()


def test_viewers_who_know_the_same_share_a_forecast(gm, co_gm, ada, trek, fragment, made):
    first = fragment(gm, "dangers", patient=ada)
    assert made
    made.clear()
    assert fragment(co_gm, "dangers", patient=ada) == first
    fragment(co_gm, "prognosis", patient=ada)
    forecast_for(co_gm)
    assert not made


def test_a_skip_is_previewed_from_the_banners_forecast(gm, trek, words, made, worker):
    forecast_for(gm)
    worker.work()
    runs = forecast_for(gm)["runs"]
    made.clear()
    assert f"{runs} trial runs, 3 d ahead" in words(gm, "skip_preview", span="3 days")
    assert "Exact, 1 h ahead" in words(gm, "skip_preview", span="1h")
    assert not made


@pytest.mark.parametrize("viewer", ["gm", "player"])
def test_a_note_or_quiet_time_recomputes_nothing(gm, viewer, ada, trek, fragment, made, request):
    member = request.getfixturevalue(viewer)
    fragment(member, "dangers", patient=ada)
    made.clear()
    act(gm, "note", note="Snow falls.")
    fragment(member, "dangers", patient=ada)
    skip(gm, "2h")
    fragment(member, "dangers")
    assert not made
    act(gm, "wound", who=ada, kind="closed", pain=2)
    fragment(member, "dangers")
    assert made


def test_treating_now_is_worked_out_again_when_now_is_later(gm, ada, bo, words):
    act(gm, "wound", who=ada, kind="open", pain=2)
    words(gm, "prognosis", patient=ada)
    skip(gm, "50m")
    kept = words(gm, "prognosis", patient=ada)
    cache.clear()
    assert kept == words(gm, "prognosis", patient=ada)


def test_a_running_clock_does_not_outrun_the_worker(
    gm, ada, trek, words, worker, time_machine, monkeypatch
):
    monkeypatch.setattr(forecaster, "_COURSE", forecaster.Depths(Effort(100), work_per_run=20))
    time_machine.move_to(datetime(2020, 1, 1, tzinfo=UTC), tick=False)
    controls.set_pace(gm, RealTime(rate=3600), start=True)
    assert "Rough" in words(gm, "prognosis", patient=ada, deepen=1)
    worker.work()
    time_machine.shift(10)
    assert "Rough" not in words(gm, "prognosis", patient=ada, deepen=1)


def test_a_long_quiet_time_does_not_shorten_the_reach(gm, ada):
    act(gm, "disease", who=ada, pain=12, healing="1d", delay="20d")
    assert forecast_for(gm)["dangers"] == []
    skip(gm, "7d")
    answer = forecast_for(gm)
    assert (answer["reach"], answer["dangers"][0]["at"]) == (2 * WEEK, now(gm) + 13 * DAY)


def test_the_api_answers_quickly_and_then_in_depth(gm, trek, worker):
    quick_answer = forecast_for(gm)
    assert (quick_answer["runs"] < BATCH, quick_answer["final"]) == (True, False)
    assert forecast_for(gm) == quick_answer
    assert len(worker.jobs) == 1
    worker.work()
    deep = forecast_for(gm)
    assert (deep["runs"] >= BATCH, deep["reach"], deep["final"]) == (True, 2 * WEEK, True)
    assert not worker.jobs


def test_the_api_gives_each_caller_the_dangers_that_they_know_of(gm, ada, bo, other_player):
    cut = act(gm, "wound", who=ada, kind="open", pain=2, name="Cut")
    danger = {"text": "Ada’s cut turns critical", "peril": "critical", "who": ada, "chance": 1}
    final = {"runs": 1, "reach": 2 * WEEK, "final": True}
    assert forecast_for(gm) == final | {"dangers": [danger | {"at": now(gm) + 2 * HOUR}]}
    assert forecast_for(other_player) == final | {"dangers": []}
    act(gm, "treat", who=ada, target=cut, healer=add(gm, "Cy", healing=7))
    assert forecast_for(gm)["dangers"][0]["chance"] == 0.25


def test_a_page_sets_off_no_deepening_until_it_asks(gm, trek, client_for, worker):
    def get(**query):
        return client_for(gm).get(reverse("dangers", args=[gm.campaign_id]), query)

    assert '"mark": ""' in get()["Woundclock-Deepen"]
    assert not worker.jobs
    mark = get(deepen=1)["Woundclock-Deepen"].split('"')[-2]
    assert get(deepen=mark).status_code == 204
    worker.work()
    deep = get(deepen=mark)
    assert (deep.status_code, deep.has_header("Woundclock-Deepen")) == (200, False)


@pytest.mark.parametrize("why", ["overtaken", "abandoned", "late clocks"])
def test_work_that_is_not_wanted_is_dropped(
    gm, ada, trek, fragment, worker, why, monkeypatch, time_machine
):
    forecast_for(gm)
    if why == "overtaken":
        act(gm, "wound", who=ada, kind="closed", pain=2)
        fragment(gm, "dangers")
    elif why == "abandoned":
        time_machine.move_to(datetime.now(UTC))
        time_machine.shift(forecasts.WANTED_SECONDS + 1)
    else:
        monkeypatch.setattr(forecasts, "clocks_are_late", lambda: True)
    monkeypatch.setattr(forecasts, "forecast", lambda *args: pytest.fail("It was worked out."))
    worker.work()
    assert not forecast_for(gm)["final"]
    assert len(worker.jobs) == 1


def test_deepening_ends_midway_when_a_change_overtakes_it(
    gm, ada, trek, fragment, worker, monkeypatch
):
    pauses = []

    def give_way():
        pauses.append(True)
        if len(pauses) == 50:
            act(gm, "wound", who=ada, kind="closed", pain=2)
            fragment(gm, "dangers")

    monkeypatch.setattr(forecasts.priority, "give_way", give_way)
    monkeypatch.setattr(forecasts, "CHECK_EVERY_SECONDS", 0)
    forecast_for(gm)
    worker.work()
    assert len(pauses) == 50
    assert not forecast_for(gm)["final"]


def test_a_secret_leaves_a_players_deep_forecast_as_it_is(gm, player, ada, bo, trek, made, worker):
    forecast_for(player)
    worker.work()
    deep = forecast_for(player)
    made.clear()
    act(gm, "disease", who=ada, pain=5, healing="1d", delay="2h", contagion=90)
    spy = add(gm, "Spy", npc=True, hidden=True)
    act(gm, "wound", who=spy, kind="open", pain=1)
    act(gm, "wound", who=bo, kind="closed", pain=1)
    assert forecast_for(player) == deep
    assert (deep["final"], made) == (True, [])


def test_a_player_never_gets_a_forecast_that_was_made_for_a_gm(gm, player, ada, worker):
    act(gm, "routine", blocks=[NIGHTS[1] | {"length": "12h"}, NIGHTS[0] | {"length": "12h"}])
    forecast_for(gm)
    worker.work()
    assert (forecast_for(gm)["final"], forecast_for(player)["final"]) == (True, False)


def test_those_who_ask_at_once_wait_for_the_first():
    begun, second_asked, makers = Event(), Event(), []

    def make():
        makers.append(True)
        begun.set()
        second_asked.wait()
        return "fresh"

    def serves(kept):
        if begun.is_set():
            second_asked.set()
        return kept == "fresh"

    cache.set("key", "old")
    with ThreadPoolExecutor() as pool:
        first = pool.submit(made_once, "key", serves, make)
        begun.wait()
        assert (made_once("key", serves, make), first.result()) == ("fresh", "fresh")
    assert len(makers) == 1


@pytest.mark.parametrize("ruleset", RULESETS)
@quick
@given(data=st.data())
def test_states_with_one_fingerprint_have_one_future(ruleset, data):
    sim = Simulation(staged(arrival("cy"), ruleset=ruleset), Dice("seed"))
    for wait, step in data.draw(plays(ruleset, without=BOOKKEEPING, length=8)):
        sim.advance(sim.now + min(wait, HOUR))
        with suppress(Refusal):
            sim.perform(read_step(ruleset, step))
    before, until = copy_of(sim.party), sim.now + DAY
    sim.advance(sim.now + data.draw(st.sampled_from([1, 60, HOUR])))

    def future(party):
        ahead = forecast(party, CAST, until, Effort(1, 2, 10**6))
        return [(run.stops, [each[1:] for each in run.courses.values()]) for run in ahead.runs]

    if future_of(before) == future_of(sim.party):
        assert future(before) == future(sim.party)


def test_a_healer_who_is_about_to_act_is_part_of_the_future():
    party = staged({"do": "order", "who": "bo", "tends": "wounds"}, CUT)
    known = as_known_to(party, ["ada"], open_party=True)
    party.now += 60
    assert future_of(known) != future_of(as_known_to(party, ["ada"], open_party=True))
