"""What the board puts forward, and what it leaves out as noise."""

from django.urls import reverse

from tests.support.table import act, add, board, card, journal, skip


def test_a_march_or_an_empty_larder_gives_no_npc_a_card(gm):
    mule, wolf = (add(gm, name, npc=True, exertion="moderate", food=0) for name in ("Mule", "Wolf"))
    act(gm, "wound", who=wolf, kind="closed", pain=1)
    skip(gm, "6h")
    mule, wolf = card(gm, mule), card(gm, wolf)
    assert [each.name for each in mule.conditions] == ["Starvation", "Fatigue"]
    assert (mule.standing, mule.bystander, mule.worsening) == ("tired", True, False)
    assert (wolf.standing, wolf.bystander) == ("hurt", False)


def test_player_characters_head_the_needy_and_the_worst_come_first(gm):
    wounds = {"Wolf": 5, "Bruised": 1, "Bleeding": 1, "Broken": 3, "Felled": 5}
    for name, pain in wounds.items():
        kind = "open" if name == "Bleeding" else "closed"
        act(gm, "wound", who=add(gm, name, npc=name == "Wolf"), kind=kind, pain=pain)
    assert [each.name for each in board(gm).needy] == ["Felled", "Broken", "Bleeding", "Wolf"]


def test_a_penalty_is_broken_down_once_it_has_two_parts(gm, ada):
    act(gm, "wound", who=ada, name="Kick", kind="closed", pain=1)
    assert card(gm, ada).sums == []
    act(gm, "wound", who=ada, name="Blow", kind="closed", pain=2)
    assert card(gm, ada).sums == ["−3 to physical feats: Kick −1, Blow −2"]


def test_an_ailment_that_begins_at_once_is_one_line_with_the_working_for_gms(gm, player, ada):
    before = len(journal(gm))
    act(gm, "poison", who=ada, name="Hemlock", strength=5, roll=4)
    assert journal(gm)[before:] == ["Ada: Hemlock: moderate."]
    assert "strength 5" in board(gm).journal[0].working
    assert board(player).journal[0].working == ""


def test_only_the_gm_s_clock_shows_seconds(gm, player, ada, client_for):
    skip(gm, "59s")
    page = reverse("board", args=[gm.campaign_id])
    assert client_for(gm).get(page).text.count(":59<") == 1
    assert ":59<" not in client_for(player).get(page).text


def test_frostbite_is_not_said_to_be_healing_while_the_cold_lasts(gm, ada):
    def told():
        frostbite = card(gm, ada).conditions[0]
        return frostbite.trend, frostbite.course[0].text

    act(gm, "expose", who=ada, type="frostbite", strength=4)
    skip(gm, "3h")
    assert told() == ("steady", "with shelter, all gone")
    act(gm, "shelter", who=ada)
    assert told() == ("healing", "all gone")


def test_a_player_whose_character_has_died_is_offered_a_new_one(gm, player, ada, client_for):
    client, page = client_for(player), reverse("board", args=[gm.campaign_id])
    assert "Make a character" not in client.get(page).text
    act(gm, "wound", who=ada, kind="closed", pain=6)
    assert "You have no living character here" in client.get(page).text


def test_a_countdown_has_seconds_only_in_its_last_minutes(gm, ada, client_for):
    client, page = client_for(gm), reverse("board", args=[gm.campaign_id])
    act(gm, "wound", who=ada, kind="open", pain=0)
    skip(gm, "20s")
    assert ">59 min<" in client.get(page).text
    skip(gm, "50m")
    assert ">9 min 40 s<" in client.get(page).text
