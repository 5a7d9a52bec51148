"""A player on Discord follows a twelve-day trek, and acts in it, without opening the site."""

from rules.quantities.durations import DAY
from tests.support.table import card, now


def test_a_player_follows_a_trek_and_acts_in_it_by_commands_alone(gm, gwen, pia, otto, ada, bo):
    gwen.send("bind")
    gwen.send("do", action="supplies", amount="40", more="water: 200")
    gwen.send("do", action="routine")
    pia.send("news")
    news = {}
    for day in range(1, 13):
        if day == 4:
            gwen.send("do", action="circumstances", what="blizzard", who="everyone", lasts="2h")
            assert "Blizzard" in pia.send("status")
        if day == 8:
            assert "waits for a GM" in pia.send("harm", amount="4", what="Icy fall", kind="closed")
            gwen.press(gwen.send("requests"), "Approve 1")
            assert "Approved: Ada is harmed: Icy fall" in pia.send("requests")
        if day == 9:
            gwen.send("harm", who="Ada", amount="1", what="Rusty spear", more="pain: 1")
            assert "Rusty spear: moderate" in pia.send("status")
            assert "Ada asks Bo to treat" in pia.send("treat", what="rusty")
            gwen.press(gwen.send("requests"), "Approve 1")
            assert card(gm, bo).treating
            gwen.send("do", action="heal", who="Ada", what="rusty", amount="1")
            gwen.send("note", text="Smoke on the far ridge.", readers="Ada")
        answer = gwen.send("skip", span=f"{day * DAY - now(gm)}s")
        while answer.buttons:
            answer = gwen.press(answer, next(iter(answer.buttons)))
        assert "Drinks" in pia.send("drink")
        news[day] = pia.send("news")

    assert now(gm) == 12 * DAY
    assert all(f"Day {day + 1}" in each and len(each.messages) == 1 for day, each in news.items())
    assert [day for day, each in news.items() if "Blizzard" in each] == [4]
    assert "Smoke on the far ridge" in news[9]

    whole = otto.send("news", share=True)
    assert whole.public
    assert "Blizzard" in whole
    assert "Smoke" not in whole
    assert "Nothing new" in otto.send("news", share=True)
    assert otto.send("news", share=True, again=True).text == whole.text
    assert "Resting" in pia.send("rest")
