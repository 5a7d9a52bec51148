"""Notes in the summary, and texts that are made once for all who get the same."""

import pytest

from campaigns.services.actions import acting
from campaigns.services.actions.drafts import ActionDraft
from campaigns.services.campaign.preferences import change_preferences
from campaigns.services.characters.editing import edit_character
from campaigns.services.posts import choose_style, mark_posted
from campaigns.sheets.posts.summary import MOST_NOTES
from rules.common.remarks import Note
from tests.posts.helpers import summary
from tests.requests.helpers import path, post
from tests.support.table import campaign_state


def write(gm, words, **fields):
    draft = ActionDraft([Note(**fields)], note=words)
    acting.act(gm, draft, None)
    return draft.key


def test_the_latest_notes_are_told_and_the_rest_pointed_to(gm, player, ada):
    for number in range(MOST_NOTES + 1):
        write(gm, f"Ridge {number}.")
    _, earlier, first, *_ = summary(player)
    assert (earlier, first) == ("Earlier notes are in the journal.", "Note from gwen: “Ridge 1.”")


@pytest.mark.parametrize("open_figures", [False, True])
def test_a_private_note_reaches_its_reader_and_no_post(gm, player, other_player, ada, open_figures):
    change_preferences(gm, open_figures=open_figures)
    write(gm, "Smoke.", who=ada, audience="owner")
    assert summary(player)[1:] == ["Private note on Ada from gwen: “Smoke.”"]
    assert summary(other_player) == []
    for member in (gm, player):
        choose_style(member, "plain", full_detail=True)
        assert post(member).news == ""


def test_a_rename_an_edited_note_and_a_new_post_each_show_at_once(
    gm, player, other_player, ada, client_for
):
    key = write(gm, "Smoke.")
    assert "Smoke" in post(player).news
    edit_character(gm, ada, {}, name="Adele")
    assert "Adele" in post(player).table
    client_for(gm).post(path("edit_note", gm, key), {"note": "Fire."})
    assert "Fire" in post(player).news
    mark_posted(player, campaign_state(gm).live[0].id, post(player).stamp)
    assert (post(player).news, "Fire" in post(other_player).news) == ("", True)
    assert (post(player).own, post(other_player).own) == ([ada], [])
