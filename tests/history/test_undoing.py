import pytest

from campaigns.models import Poison
from campaigns.services.clock.settling import open_campaign
from campaigns.sheets.alerts.inbox import alert_sheets
from rules.quantities.durations import DAY, HOUR
from tests.support.table import act, board, body, card, now, pains, skip

pytestmark = pytest.mark.both_databases


def struck(member):
    return [(line.text, line.struck) for line in board(member).journal if line.struck]


def alerts(member):
    return " ".join(line for alert in alert_sheets(member.alerts.all()) for line in alert.lines)


def test_one_click_undoes_a_skip_and_says_who_is_alive_again(gm, visit, bled_out):
    page = visit("board")
    assert "Undone: Skip of 1 d. Ada is alive." in page.press("Undo").text
    assert "Undone: Skip of 1 d." in page.press("Undo").text
    assert (now(gm), gm.campaign.actions.filter(undone=True).count()) == (0, 1)


def test_an_undo_that_would_kill_asks_first(gm, visit, ada, bo):
    cut = act(gm, "wound", who=ada, kind="open", pain=2)
    stitches = act(gm, "treat", who=ada, target=cut, healer=bo)
    with open_campaign(gm) as locked:
        locked.sim(locked.party()).advance(DAY)
    assert visit("board").press("Undo").response["HX-Redirect"].endswith(f"{stitches}/undo/")
    assert body(gm, ada).alive
    assert "Ada would be dead." in visit("undo", stitches).text


def test_undoing_a_skip_that_the_clock_has_since_run_past_asks_first(gm, visit, ada):
    skip(gm, "1h")
    with open_campaign(gm) as locked:
        locked.sim(locked.party()).advance(5 * HOUR)
    assert "HX-Redirect" in visit("board").press("Undo").response
    assert now(gm) == 5 * HOUR


def test_players_get_no_controls(visit, player, bled_out):
    links = visit("board", **{"as": player.pk}).soup.select("[href*='/log/'], [hx-post*='/log/']")
    assert (links, len(visit("board").soup.select("[href*='/log/']"))) == ([], 4)


def test_the_preview_names_what_becomes_impossible_and_what_revives(gm, visit, ada, bo):
    cut = act(gm, "wound", who=ada, kind="open", pain=1)
    act(gm, "treat", who=ada, target=cut, healer=bo)
    page = visit("undo", cut)
    assert "No longer possible Treatment: Ada" in page.text
    page.press("Undo it")
    assert "Possible again Treatment: Ada" in visit("restore", cut).text


def test_a_stale_preview_is_shown_afresh_and_keeps_the_reason(gm, co_gm, visit, ada, bo, bled_out):
    page = visit("undo", bled_out)
    act(co_gm, "drink", who=bo)
    again = page.press("Undo it", reason="it missed")
    assert "Something has changed since that preview" in again.text
    assert not body(gm, ada).alive
    again.press("Undo it")
    assert [why for _, why in struck(gm)] == ["undone by gwen: it missed"]


def test_a_double_click_commits_once(gm, visit, bled_out):
    page = visit("undo", bled_out)
    assert all("It is undone." in page.press("Undo it").text for _ in range(2))
    assert gm.campaign.actions.get(key=bled_out).corrections.count() == 1


def test_a_refusal_says_what_to_do(gm, visit, bo, bled_out):
    act(gm, "drink", who=bo)
    assert "Undo those first." in visit("undo", "theskip").text


def test_an_entry_undone_in_plain_view_can_be_hidden_later(gm, player, visit, ada):
    bite = act(gm, "wound", who=ada, name="Werewolf bite", kind="closed", pain=1)
    visit("board").press("Undo")
    assert struck(player)
    assert "Werewolf" in alerts(player)
    visit("entry", bite).press("Hide what is struck from the players")
    assert (struck(player), len(struck(gm))) == ([], 1)
    assert "Werewolf" not in alerts(player)


def test_an_entry_hidden_as_it_is_undone_leaves_earlier_alerts_too(gm, player, visit, ada):
    bite = act(gm, "wound", who=ada, name="Werewolf bite", kind="open", pain=2)
    skip(gm, "1d")
    assert "erewolf" in alerts(player)
    visit("undo", bite).press("Undo it", hide="on")
    assert "erewolf" not in alerts(player) + repr(board(player))


def test_words_are_withdrawn_without_a_replay(gm, player, visit, ada):
    lore = Poison(symptoms="The duke did it", antidote="Milk").lore()
    fields = {"name": "Duke’s wine", "note": "from the duke", "lore": lore, "diagnosed": True}
    wine = act(gm, "poison", who=ada, pain=2, **fields)
    version = gm.campaign.log_version
    visit("entry", wine).press("Save the wording", name="", note="", symptoms="Cramps")
    assert "duke" not in repr(board(player)).lower()
    assert (card(player, ada).conditions[0].symptoms, pains(gm, ada)) == ("Cramps", [2])
    assert player.campaign.log_version == version


def test_a_correction_s_reason_can_be_withdrawn(gm, player, visit, bled_out):
    page = visit("undo", bled_out).press("Undo it", reason="Bo is the traitor")
    assert "traitor" in alerts(player)
    page.press("Save the wording", reason0="")
    assert [why for _, why in struck(player)] == ["undone by gwen"]
    assert "traitor" not in alerts(player)


def test_a_stale_page_does_not_bring_withdrawn_words_back(gm, visit, bled_out):
    stale = visit("entry", bled_out)
    visit("entry", bled_out).press("Save the wording", name="")
    stale.press("Save the wording", note="deep")
    assert gm.campaign.actions.values_list("name", "note").get(key=bled_out) == ("", "deep")


def test_a_link_has_to_be_a_web_address(visit, bled_out):
    page = visit("entry", bled_out).press("Save the wording", link="ftp://example.com/post")
    assert "begins with https://" in page.text
