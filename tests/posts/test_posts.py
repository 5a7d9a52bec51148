import re

import pytest
from markdown_it import MarkdownIt

from campaigns.models import Markup
from campaigns.services.campaign.preferences import change_preferences
from campaigns.services.characters import parties
from campaigns.services.posts import choose_style
from tests.alerts.helpers import alerts, infect
from tests.api.conftest import Bot
from tests.requests.helpers import path, post
from tests.support.table import act, add, skip

AWKWARD = "[url=x] **Bo** <b> @everyone &lt;"


def everything(sheet):
    return "\n".join([*sheet.statuses.values(), sheet.table, sheet.news])


@pytest.mark.parametrize(
    ("markup", "name"),
    [("plain", "Ada"), ("markdown", "**Ada**"), ("bbcode", "[b]Ada[/b]"), ("rpol", "<b>Ada</b>")],
)
def test_the_markup_is_remembered(player, ada, cut, client_for, markup, name):
    client_for(player).post(path("post_text", player), {"markup": markup})
    player.refresh_from_db()
    assert post(player).statuses[ada] == f"{name}: hurt · Sword cut (moderate, bleeding)"


@pytest.mark.parametrize("markup", Markup.values)
def test_a_name_stays_text(gm, markup):
    who = add(gm, AWKWARD)
    act(gm, "wound", who=who, name=AWKWARD, kind="open", pain=1)
    parties.rename(gm, gm.campaign.parties.get().key, AWKWARD)
    choose_style(gm, markup, full_detail=False)
    text = everything(post(gm))
    assert "@everyone" not in text
    if markup == "markdown":
        tokens = [each for block in MarkdownIt().parse(text) for each in block.children or []]
        text = "".join(token.content for token in tokens if token.type == "text")
    elif markup != "plain":
        assert not re.search(r"\[url|<b> |&lt;", text)
    assert text.replace("\u200b", "").count(AWKWARD) == 8


def test_only_its_own_player_gets_a_characters_full_detail(gm, player, ada, bo):
    for who in (ada, bo):
        infect(gm, who, delay="0")
    assert post(player).statuses == {ada: "Ada: hurt", bo: "Bo: hurt"}
    choose_style(player, "plain", full_detail=True)
    assert post(player).statuses == {
        ada: "Ada: hurt · penalty −1 · Unknown ailment (light)",
        bo: "Bo: hurt",
    }


def test_a_gms_copy_is_what_every_player_may_know(gm, other_player, ada, cut):
    infect(gm, ada)
    infect(gm, ada, delay="0")
    act(gm, "wound", who=add(gm, "Spy", npc=True, hidden=True), kind="open", pain=1)
    assert everything(post(gm)) == everything(post(other_player))
    assert not re.search("Spy|fever|ailment", everything(post(gm)))
    choose_style(gm, "plain", full_detail=True)
    assert post(gm).statuses[ada].count("Unknown ailment") == 1
    assert not re.search("Spy|fever", everything(post(gm)))


def test_a_closed_party_keeps_its_health_out_of_the_thread(gm, player, ada, cut):
    change_preferences(gm, open_party=False)
    assert "Ada" not in everything(post(player)) + everything(post(gm))
    choose_style(player, "plain", full_detail=True)
    assert "Sword cut" in post(player).statuses[ada]


def test_each_party_has_its_own_text(gm, other_player, ada, bo):
    scouts = parties.split(gm, [bo], "Scouts")
    act(gm, "wound", who=ada, name="Sword cut", kind="open", pain=2)
    assert post(gm, scouts).table == post(other_player, scouts).table
    assert post(gm, scouts).table.splitlines()[1:] == ["Bo: fit"]
    assert "Sword cut" not in post(other_player, scouts).news


@pytest.mark.parametrize(
    ("ruleset", "kind", "figures"),
    [
        ("cairn-hill", "critical", "Hit points 11/15 · Stamina"),
        ("damage-points", "open", "Blood 16/20"),
    ],
)
def test_a_status_line_has_the_rulesets_own_figures(gm, player, ruleset, kind, figures):
    change_preferences(gm, ruleset=ruleset, points_name="Blood")
    ada = add(gm, "Ada", player)
    act(gm, "wound", who=ada, kind=kind, points=4)
    choose_style(player, "plain", full_detail=True)
    assert figures in post(player).statuses[ada]


def test_at_11_and_at_12_the_page_the_line_the_api_and_the_alert_agree(gm, player, ada, client_for):
    choose_style(player, "plain", full_detail=True)
    client, bot = client_for(player), Bot(player.user, player.campaign_id)

    def everywhere():
        card = client.get(path("board", player)).text.partition("<article")[2]
        word, penalty = re.search(
            r'(?s)class="tag \w*">(.*?)<.*?penalty</span> (.*?)<', card
        ).groups()
        assert post(player).statuses[ada].startswith(f"Ada: {word} · penalty {penalty} · ")
        answer = bot.character(ada)
        assert (answer["word"], f"−{-answer['penalty']}") == (word, penalty)
        return word, penalty, "down" in str(alerts(player))

    for pain in (3, 3, 2, 1):
        act(gm, "wound", who=ada, kind="closed", pain=pain)
    act(gm, "condition", who=ada, name="Curse", pain=1, delay="1h")
    assert everywhere() == ("badly hurt", "−11", False)
    skip(gm, "1h")
    assert everywhere() == ("down", "−12", True)
