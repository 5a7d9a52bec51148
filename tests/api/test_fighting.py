from campaigns.models import Poison
from tests.api.conftest import refusal

SPEAR = {"name": "Spear", "step": {"kind": "open", "strength": 3, "combat": True}}


def test_a_whole_fight_is_played_through_the_api(bot, players_bot, campaign, ada, bo):
    Poison.objects.create(campaign=campaign, name="Venom", strength=1, delay="1 hour")
    goblins = {"name": "Goblin", "count": 2, "attacks": [SPEAR | {"carries": "venom"}]}
    first, second = bot.post("/foes", goblins | {"begin": True}).json()["ids"]
    sword = bot.post("/attacks", SPEAR | {"name": "Sword", "who": ada}).json()["id"]
    spear = bot.get("/foes").json()[0]["attacks"][0]["id"]

    assert sum(bot.get("/fight/odds", by=first, attack=spear).json()[ada].values()) == 100
    bot.post("/fight/blows", {"by": first, "attack": spear, "targets": [ada], "rolled": 1})
    assert bot.character(ada)["conditions"][0]["name"] == "Spear"
    blow = players_bot.post("/fight/blows", {"by": ada, "attack": sword, "targets": [first]}).json()
    seen = players_bot.get("/fight").json()
    assert (seen["round"], [each["id"] for each in seen["waiting"]]) == (1, [blow["id"]])
    assert [len(each["attacks"]) for each in seen["fighters"]] == [1, 0, 0, 0]
    assert bot.post("/fight/approve", {"ids": [blow["id"]]}).json() == {"ids": []}

    bot.act("end_combat", clears=[first, second])
    assert bot.get("/fight").json() == {"round": None, "fighters": [], "waiting": []}
    assert bot.get("/fight/aftermath").json()[0]["care"].startswith("Bo treats them")
    assert bot.post("/fight/tend", {}).status_code == 200
    assert "Bo treats" not in bot.get("/fight/aftermath").json()[0]["care"]


def test_what_is_the_gms_is_refused_to_a_player(players_bot, ada):
    reads = [players_bot.get(path) for path in ("/foes", "/fight/aftermath")]
    reads.append(players_bot.get("/fight/odds", by=ada, attack="any"))
    writes = {
        "/foes": {"name": "Goblin"},
        "/foes/any/forget": {},
        "/attacks": SPEAR | {"who": ada},
        "/attacks/any/remove": {},
        "/fight/approve": {"ids": ["any"]},
        "/fight/tend": {},
    }
    answers = reads + [players_bot.post(path, body) for path, body in writes.items()]
    assert {each.status_code for each in answers} == {403}


def test_only_an_attack_can_be_saved_as_one(bot, ada):
    attack = {"name": "Sip", "who": ada, "step": {"do": "drink"}}
    assert refusal(bot.post("/attacks", attack)) == (422, "do")
