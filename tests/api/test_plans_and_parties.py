import pytest

from rules.quantities.durations import DAY
from tests.api.conftest import refusal


def test_a_plan_takes_a_catalog_entry_is_listed_and_can_be_cancelled(bot, players_bot, ada):
    cold = {"do": "disease", "who": "everyone", "entry": "common cold", "id": "mine"}
    key = bot.act("plan", steps=[cold], every="1d", **{"in": "1d"})
    (item,) = bot.get("/agenda").json()["items"]
    assert (item["id"], item["at"], item["text"]) == (key, DAY, "Common cold")
    assert players_bot.get("/agenda").json() == {"items": []}
    bot.act("cancel", target=key)
    assert bot.get("/agenda").json() == {"items": []}


def test_what_a_plan_does_goes_by_the_plans_id_whatever_its_steps_say(bot, ada):
    cut = {"do": "wound", "who": ada, "kind": "closed", "pain": 1, "id": "mine", "name": "Hail"}
    key = bot.act("plan", steps=[cut], **{"in": "1h"})
    bot.post("/clock/advance", {"by": "1h"})
    assert [(c["id"], c["name"]) for c in bot.character(ada)["conditions"]] == [(key, "Hail")]


@pytest.mark.parametrize(
    ("steps", "field"),
    [
        ([{"do": "arrive", "who": "ghost"}], "do"),
        ([{"do": "note", "note": "One"}, {"do": "note", "note": "Two"}], "steps.note"),
        ([{"do": "note", "name": 7}], "name"),
        ([{"do": "note", "entry": "Common cold"}], "entry"),
        (["note"], "steps"),
        ([], "steps"),
    ],
)
def test_a_plan_with_steps_that_cannot_be_entered_is_refused(bot, steps, field):
    assert refusal(bot.post("/actions", {"do": "plan", "in": 60, "steps": steps})) == (422, field)


def test_a_player_cannot_plan(players_bot, bot, ada):
    sent = {"do": "plan", "in": 60, "steps": [{"do": "note"}]}
    assert players_bot.post("/actions", sent).status_code in (403, 422)
    assert bot.get("/agenda").json() == {"items": []}


def test_parties_split_and_join(bot, ada, bo):
    home = bot.get().json()["clocks"][0]["party"]
    scouts = bot.post("/parties/split", {"members": [bo], "name": "Scouts"}).json()["party"]
    bot.post("/clock/advance", {"by": "2h", "party": scouts})
    assert bot.post("/parties/join", {"party": home, "other": scouts}).json()["joined"]
    (clock,) = bot.get().json()["clocks"]
    assert (clock["game_time"], set(clock["members"])) == (7200, {ada, bo})


def test_house_rules_are_read_by_members_and_changed_by_gms(bot, players_bot):
    change = {"rules": {"fatigue": False}}
    assert players_bot.post("/house-rules", change).status_code == 403
    assert bot.post("/house-rules", change).status_code == 200
    assert players_bot.get("/house-rules").json()["rules"]["fatigue"] is False
    assert refusal(bot.post("/house-rules", {"rules": {"gravity": 2}})) == (422, "gravity")
