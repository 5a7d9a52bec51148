""" "Since you last looked", on the board."""

import re
from datetime import timedelta

import pytest
from bs4 import BeautifulSoup

from campaigns.services.campaign.preferences import change_preferences
from tests.alerts.helpers import infect
from tests.posts.helpers import blizzard
from tests.requests.helpers import path, post
from tests.support.table import act, add, skip


def recap(response):
    return [each.text for each in BeautifulSoup(response.text, "html.parser").select("#recap li")]


def kick(gm, who):
    act(gm, "wound", who=who, name="Kick", kind="closed", pain=1)


@pytest.fixture
def otto(other_player, ada, bo, client_for):
    client = client_for(other_player)
    assert recap(client.get(path("board", other_player))) == []
    return client


def test_it_outlasts_a_reload_and_starts_afresh_at_the_next_visit(gm, otto, ada, time_machine):
    kick(gm, ada)
    for _ in range(2):
        assert recap(otto.get(path("board", gm))) == ["Ada fit → hurt · new: Kick (light)"]
    time_machine.move_to(timedelta(hours=1))
    assert recap(otto.get(path("board", gm))) == []


def test_it_can_be_dismissed(gm, otto, ada):
    kick(gm, ada)
    assert recap(otto.post(path("post_text", gm), {"seen": "1"})) == []
    assert recap(otto.get(path("board", gm))) == []


def test_a_public_figure_reaches_an_open_page_in_one_answer(gm, otto, ada):
    change_preferences(gm, open_figures=True)
    kick(gm, ada)
    token = re.search(r'name="token" value="(\w+)"', otto.get(path("board", gm)).text)[1]
    assert otto.get(path("poll", gm), {"token": token}).status_code == 204
    infect(gm, ada, delay="0", diagnosed=True)
    assert "Marsh fever" in recap(otto.get(path("poll", gm), {"token": token}))[0]


def test_a_gms_copy_is_the_partys_news_and_can_be_brought_back(gm, co_gm, ada, client_for):
    client = client_for(gm)
    client.get(path("board", gm))
    infect(co_gm, ada, delay="0")
    kick(co_gm, ada)
    skip(gm, "1h")
    page = BeautifulSoup(client.get(path("board", gm)).text, "html.parser")
    copied, stamp = page.select_one("#recap-post").text, post(gm).stamp
    assert ("Marsh fever" in page.select_one("#recap ul").text, "fever" in copied) == (True, False)
    for data, news in (({"copied": stamp, "posted": stamp}, ""), ({"bring_back": "1"}, copied)):
        client.post(path("post_text", gm), data)
        gm.refresh_from_db()
        assert post(gm).news == news


def test_a_gms_own_entries_are_news_only_to_other_gms(gm, co_gm, ada, client_for):
    def read():
        return [recap(client_for(each).get(path("board", gm))) for each in (gm, co_gm)]

    read()
    skip(gm, "2h")
    kick(gm, ada)
    blizzard(gm, "1d")
    kicked = "Ada fit → hurt · penalty 0 → −1 · new: Kick (light) · next: Kick minor (Day 6)"
    ahead = "Ahead: Blizzard ends (Day 2, 10:00)"
    assert read() == [[], ["10:00 · Blizzard begins.", kicked, ahead]]


def test_a_gm_is_told_what_the_clock_made_of_their_entry(gm, ada, client_for):
    client = client_for(gm)
    client.get(path("board", gm))
    kick(gm, ada)
    act(gm, "wound", who=ada, name="Cut", kind="open", pain=2)
    skip(gm, "90 min")
    (line,) = recap(client.get(path("board", gm)))
    assert ("worse: Cut" in line, "Kick" in line) == (True, False)


def test_it_heads_the_page_and_tells_what_is_next(gm, player, ada, client_for):
    client = client_for(player)
    client.get(path("board", gm))
    act(gm, "supply", food=4)
    act(gm, "wound", who=ada, name="Cut", kind="open", pain=2)
    page = client.get(path("board", gm))
    *_, change, ahead = recap(page)
    assert change.endswith("next: Cut serious (09:00)")
    assert ahead == "Ahead: The food runs out (Day 5)"
    assert BeautifulSoup(page.text, "html.parser").select_one(".characters > *")["id"] == "recap"


def test_a_gm_with_a_channel_finds_the_news_of_their_own_entries_unfolded(gm, ada, client_for):
    def unfolded():
        page = BeautifulSoup(client_for(gm).get(path("board", gm)).text, "html.parser")
        return page.select("#post-news[open] #discord-news, #post-news[open] #posted")

    kick(gm, ada)
    assert unfolded() == []
    gm.campaign.webhooks.create(address="http://127.0.0.1/api/webhooks/1/a")
    assert len(unfolded()) == 2


def test_the_end_of_a_long_one_is_folded(gm, otto):
    for number in range(8):
        kick(gm, add(gm, f"Walker {number}"))
    page = otto.get(path("board", gm))
    folded = BeautifulSoup(page.text, "html.parser").select("#recap-rest li")
    assert (len(recap(page)), len(folded)) == (8, 3)
