import pytest

from campaigns.models import Correction
from campaigns.services.characters import parties
from campaigns.services.clock import controls, running
from campaigns.services.history.verifying import verify
from campaigns.timekeeping.pace import RealTime
from rules.quantities.durations import DAY, HOUR
from tests.api.conftest import refusal
from tests.support.table import act, add, now, pains


def test_a_wound_shows_at_once_and_its_id_is_the_target(bot, ada, bo):
    cut = bot.act("wound", id="cut", who=ada, kind="open", pain=3, name="Gash", note="An *axe*.")

    character = bot.character(ada)
    assert (character["name"], character["state"], character["penalty"]) == ("Ada", "up", -4)
    assert [(each["id"], each["name"]) for each in character["conditions"]] == [(cut, "Gash")]
    newest = bot.get("/journal").json()["entries"][0]
    assert (newest["action"], newest["note"]) == (cut, "An *axe*.")
    bot.act("treat", who=ada, target=cut, healer=bo)


def test_a_scenarios_id_can_be_used_twice(gm, bot, ada):
    keys = {bot.act("wound", id="cut", who=ada, kind="closed", pain=1) for _ in range(2)}
    assert (len(keys), pains(gm, ada)) == (2, [1, 1])


def test_undo_takes_an_action_back_once(gm, bot, ada):
    cut = bot.act("wound", who=ada, kind="open", strength=5)

    assert bot.post(f"/actions/{cut}/undo").json() == {"id": cut}
    assert pains(gm, ada) == []
    assert bot.post(f"/actions/{cut}/undo").status_code == 422
    assert bot.post("/actions/unknown/undo").status_code == 404


def test_at_backdates_unless_it_is_the_present(gm, bot, ada):
    bot.post("/clock/advance", {"by": "8h"})
    bot.act("wound", who=ada, kind="closed", pain=1, at=8 * HOUR)
    assert not Correction.objects.exists()

    early = bot.act("wound", who=ada, kind="closed", pain=2, at=0)
    assert gm.campaign.wounds.get(cause=early).since == 0
    assert refusal(bot.post("/actions", {"do": "note", "at": 8 * HOUR + 1})) == (422, "at")
    assert verify(gm.campaign_id) == []


def test_a_step_can_name_a_catalog_entry_and_overrule_its_figures(gm, bot, ada):
    key = bot.act("poison", who=ada, entry="viper VENOM", delay=0, buildup=None, pain=1)

    (condition,) = bot.character(ada)["conditions"]
    assert (condition["name"], condition["pain"]) == ("Viper venom", 1)
    assert condition["symptoms"]
    assert gm.campaign.actions.get(key=key).steps[0]["healing"] == 2 * DAY


@pytest.mark.parametrize(
    ("step", "field"),
    [
        ({"do": "dance"}, "do"),
        ({"do": "arrive"}, "do"),
        ({"do": "wound", "kind": "open", "strength": "five"}, "strength"),
        ({"do": "wound", "kind": "open", "strength": 5, "colour": "red"}, "colour"),
        ({"do": "wound", "kind": "open", "strength": 5, "who": "nobody"}, "who"),
        ({"do": "drink", "at": -1}, "at"),
        ({"do": "drink", "note": "a\0b"}, "note"),
        ({"do": "drink", "name": "x" * 61}, "name"),
        ({"do": "drink", "entry": "Ale"}, "entry"),
        ({"do": "disease", "entry": "Ale"}, "entry"),
    ],
)
def test_a_bad_step_names_its_field_and_changes_nothing(gm, bot, ada, step, field):
    assert refusal(bot.post("/actions", {"who": ada} | step)) == (422, field)
    assert gm.campaign.actions.count() == 1


@pytest.mark.parametrize(
    ("body", "status"),
    [("{", 400), ('{"note": "\\ud800"}', 400), ("[" * 9999, 400), ("[]", 422), (" " * 2**22, 413)],
    ids=["cut short", "half a character", "nested", "a list", "huge"],
)
def test_a_body_that_is_no_step_is_refused(bot, body, status):
    assert refusal(bot.post("/actions", body)) == (status, None)


@pytest.mark.parametrize("by", ["soon", "-1h", 0, "11 years", "4000 days", None])
def test_a_bad_span_is_refused(bot, by):
    assert refusal(bot.post("/clock/advance", {"by": by})) == (422, "by")


def test_a_skip_answers_the_new_time_and_can_be_undone(gm, bot):
    answer = bot.post("/clock/advance", {"by": "8h"}).json()
    assert (answer["game_time"], answer["status"], answer["hold"]) == (8 * HOUR, "manual", None)

    bot.post(f"/actions/{answer['id']}/undo")
    assert bot.get().json()["game_time"] == 0


def test_a_held_skip_says_why_and_carries_on_by_its_stamp(bot, ada):
    cut = bot.act("wound", who=ada, kind="open", pain=3)

    held = bot.post("/clock/advance", {"by": "30d"}).json()
    (danger,) = held["hold"]["dangers"]
    assert (held["status"], danger["who"], danger["target"]) == ("held", ada, cut)
    assert bot.post("/clock/carry-on", {"stamp": "stale"}).status_code == 422

    body = {"stamp": held["hold"]["stamp"], "only_death_stops": True}
    assert bot.post("/clock/carry-on", body).json()["hold"]["dangers"][0]["peril"] == "death"


def test_during_a_long_skip_a_post_is_told_to_retry_and_gets_through(gm, bot, monkeypatch):
    act(gm, "expose", who=add(gm, "Yak", npc=True), type="frostbite", strength=1)
    monkeypatch.setattr(running, "SLICE", 20)
    assert bot.post("/clock/advance", {"by": "1d"}).json()["status"] == "skipping"

    answers = [bot.post("/actions", {"do": "note"}) for _ in range(6)]
    assert (answers[0].status_code, answers[0]["Retry-After"]) == (409, "1")
    assert (answers[-1].status_code, now(gm)) == (200, DAY)


def test_a_clock_with_a_pace_runs_and_pauses(gm, bot):
    controls.set_pace(gm, RealTime(HOUR))
    assert bot.post("/clock/run").json()["status"] == "running"
    assert bot.post("/clock/pause").json()["status"] == "paused"


def test_time_means_the_first_party_unless_another_is_named(gm, bot, players_bot, ada, bo):
    scouts = parties.split(gm, [bo], "Scouts")
    bot.post("/clock/advance", {"by": 60, "party": scouts})

    seen = bot.get().json()
    assert (seen["game_time"], bot.get(party=scouts).json()["game_time"]) == (0, 60)
    assert [each["members"] for each in seen["clocks"]] == [[ada], [bo]]
    assert refusal(players_bot.get(party=scouts)) == (422, "party")
    assert players_bot.get(party=scouts).text == players_bot.get(party="unknown").text


def test_a_new_character_has_the_scores_that_were_sent(bot, players_bot):
    who = players_bot.post("/characters", {"name": "Cy", "scores": {"health": 5}}).json()["id"]
    assert players_bot.character(who)["own"]
    bad = {"name": "Di", "scores": {"health": 99}}
    assert refusal(bot.post("/characters", bad)) == (422, "scores.health")


def test_a_secret_changes_nothing_that_a_player_reads(gm, players_bot, ada, bo):
    act(gm, "wound", who=bo, kind="closed", pain=2)
    before = players_bot.get().text, players_bot.get("/journal").text

    act(gm, "disease", who=ada, name="Plague", pain=3, delay="3d", healing="1d")
    act(gm, "wound", who=add(gm, "Spy", npc=True, hidden=True), kind="open", pain=2)
    act(gm, "note", audience="gm", note="A trap.")

    assert (players_bot.get().text, players_bot.get("/journal").text) == before
    assert players_bot.character(bo)["penalty"] is None


def test_the_journal_comes_in_pages(gm, bot):
    for number in range(5):
        act(gm, "note", note=str(number))
    pages = [bot.get("/journal", limit=3, offset=offset).json() for offset in (0, 3)]

    assert [each["note"] for page in pages for each in page["entries"]] == list("43210")
    assert [page["more"] for page in pages] == [True, False]
    assert refusal(bot.get("/journal", limit=0)) == (422, "limit")


def test_reading_a_campaign_takes_five_queries_whatever_its_size(
    gm, bot, django_assert_num_queries
):
    for number in range(10):
        act(gm, "wound", who=add(gm, f"Guard {number}"), kind="closed", pain=1)
    bot.get()
    with django_assert_num_queries(5):
        bot.get()


def test_a_players_step_applies_or_waits_as_on_their_page(gm, players_bot, ada):
    assert not players_bot.post("/actions", {"do": "drink", "who": ada}).json()["waiting"]
    assert gm.campaign.actions.filter(do="drink").exists()

    harm = {"do": "wound", "who": ada, "kind": "open", "strength": 5}
    answers = [players_bot.post("/actions", harm, key="one").json() for _ in range(2)]
    assert answers == [{"id": gm.campaign.requests.get().key, "waiting": True}] * 2
    assert pains(gm, ada) == []


@pytest.mark.parametrize(
    ("step", "field"),
    [
        ({"do": "revive"}, "do"),
        ({"do": "wound", "kind": "open", "strength": 5, "roll": 1}, "roll"),
        ({"do": "drink", "at": 0}, "at"),
        ({"do": "poison", "entry": "Ale"}, "entry"),
    ],
)
def test_a_player_cannot_send_what_is_the_gms(players_bot, ada, step, field):
    assert refusal(players_bot.post("/actions", {"who": ada} | step)) == (403, field)


def test_a_player_cannot_act_for_another(players_bot, ada, bo):
    answers = [players_bot.post("/actions", {"do": "drink", "who": who}) for who in (bo, "nobody")]
    assert refusal(answers[0]) == (403, "who")
    assert answers[0].text == answers[1].text
