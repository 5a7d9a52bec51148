import csv
from io import StringIO

import pytest
from django.urls import reverse
from markdown_it import MarkdownIt

from campaigns.services.history import changes, corrections
from tests.support.table import act, add, skip


@pytest.fixture
def fetch(client_for):
    def fetch(member, kind):
        response = client_for(member).get(reverse(f"journal_{kind}", args=[member.campaign_id]))
        return response.content.decode("utf-8-sig")

    return fetch


def test_markdown_tells_the_story_by_day_with_what_was_struck_out(gm, player, ada, fetch):
    skip(gm, "1d")
    corrections.commit(gm, changes.undoing(act(gm, "supply", food=2), "too soon"))
    act(gm, "note", note="We rest.\nAll day.")

    assert fetch(player, "markdown").splitlines() == [
        "# The Long Pass",
        *("", "## Day 1", ""),
        "- **08:00** Ada: Joins.",
        *("", "## Day 2", ""),
        "- **08:00** The clock is moved on by 1 d.",
        "- **08:00** ~~Resupplied with 2 rations of food.~~ (undone by gwen: too soon)",
        "- **08:00** gwen",
        "  > We rest.",
        "  > All day.",
    ]


@pytest.mark.parametrize("kind", ["markdown", "csv"])
def test_a_secret_is_in_the_gms_journal_and_leaves_a_players_as_it_was(
    gm, player, ada, fetch, kind
):
    before = fetch(player, kind)
    act(gm, "disease", who=ada, name="Plague", pain=3, delay="3d", healing="1d")
    add(gm, "Spy", npc=True, hidden=True)

    assert fetch(player, kind) == before
    assert "Plague" in fetch(gm, kind)


def test_names_and_notes_stay_text(gm, fetch):
    act(gm, "note", who=add(gm, "=1+1 **Bo**"), note="@SUM(A1)\n# <img src=x> [a](http://b)")

    last = list(csv.DictReader(StringIO(fetch(gm, "csv"))))[-1]
    assert (last["Who"], last["Note"][:5]) == ("'=1+1 **Bo**", "'@SUM")
    html = MarkdownIt().render(fetch(gm, "markdown"))
    assert "=1+1 **Bo**" in html
    assert "# &lt;img src=x&gt; [a](http://b)" in html
