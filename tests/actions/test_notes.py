import pytest

from campaigns.services.actions import notes
from campaigns.services.actions.drafts import ActionDraft
from campaigns.services.errors import Refusal
from campaigns.sheets.journal.notes import note_html
from rules.common.remarks import Note
from tests.requests.helpers import ask, path, refusal
from tests.support.table import board


def read(member):
    return [line.note for line in board(member).journal if line.kind == "note"]


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        "![x](https://example.com/x.png)",
        "[x](javascript:alert(1))",
        "[x](data:image/png;base64,AAAA)",
        "[x](/accounts/logout/)",
        "# Heading",
    ],
)
def test_a_note_cannot_run_load_or_restyle_anything(text):
    html = note_html(text).replace('href="https://', "")
    assert not any(part in html for part in ("<script", "<img", "href=", "<h1"))


def test_a_note_is_shown_as_markdown_with_its_link(player, other_player, client_for):
    words = {"key": "a" * 12, "note": "**On!**", "link": "https://example.com/t/1"}
    client_for(player).post(path("new_note", player), words | {"readers": "party"})
    page = client_for(other_player).get(path("board", player)).text
    assert "<strong>On!</strong>" in page
    assert 'href="https://example.com/t/1"' in page
    assert "Note by pia" in page
    assert path("edit_note", player, "a" * 12) not in page


def test_the_reason_for_another_action_stays_plain_text(player, ada, client_for):
    ask(player, "drink", who=ada, note="**thirsty**")
    assert "<q>**thirsty**</q>" in client_for(player).get(path("board", player)).text


def test_each_note_reaches_its_audience_alone(gm, player, other_player, ada, bo):
    ask(player, "note", note="all")
    ask(player, "note", note="ours", who=ada, audience="owner")
    ask(gm, "note", note="mine", audience="gm")
    assert [read(member) for member in (gm, player, other_player)] == [
        ["mine", "ours", "all"],
        ["ours", "all"],
        ["all"],
    ]
    assert refusal(player, "note", note="psst", who=bo, audience="owner")[0] == "who"


@pytest.mark.parametrize("link", ["javascript:alert(1)", "ftp://example.com/x"])
def test_a_link_must_be_a_web_address(player, link):
    with pytest.raises(Refusal) as caught:
        notes.write_note(player, ActionDraft([Note()], note="See", link=link))
    assert caught.value.field == "link"


def test_only_its_author_edits_a_note(gm, player, other_player):
    key = ask(player, "note", note="Nroth")
    for someone_else in (gm, other_player):
        with pytest.raises(Refusal):
            notes.edit_note(someone_else, key, "South", "")
    notes.edit_note(player, key, "North", "")
    assert read(other_player) == ["North"]


def test_its_author_or_a_gm_withdraws_it(gm, player, other_player, client_for):
    first, second = (ask(player, "note", note=text) for text in ("one", "two"))
    notes.withdraw_note(other_player, first)
    assert read(gm) == ["two", "one"]
    notes.withdraw_note(player, first)
    notes.withdraw_note(gm, second)
    assert read(gm) == ["", ""]
    assert "Note by pia, withdrawn" in client_for(gm).get(path("journal", gm)).text
