"""Pages tell apart namesakes, years, and a campaign that is put away."""

import re
from datetime import date

from django.urls import reverse

from campaigns.services.campaign import archiving
from campaigns.services.campaign.calendars import set_calendar
from campaigns.timekeeping.calendars.spec import Gregorian
from tests.support.table import act, add, board, journal, skip


def names(member):
    return sorted(card.name for card in board(member).characters)


def test_namesakes_are_numbered_alike_for_all_with_no_trace_of_a_hidden_one(
    gm, player, ada, client_for
):
    add(gm, "Ada", npc=True, hidden=True)
    assert names(player) == ["Ada"]
    twin = add(gm, "ada")
    act(gm, "drink", who=twin)
    assert (names(player), names(gm)) == (["Ada", "ada (2)"], ["Ada", "Ada (3)", "ada (2)"])
    assert journal(gm)[-1].startswith("ada (2): ")
    assert "ada (2)" in client_for(gm).get(reverse("action", args=[gm.campaign_id, "wound"])).text


def test_a_number_that_is_part_of_a_name_is_passed_over(gm, ada):
    add(gm, "Ada (2)")
    add(gm, "Ada")
    assert names(gm) == ["Ada", "Ada (2)", "Ada (3)"]


def test_the_same_day_of_two_years_has_two_headings(gm, ada, client_for):
    set_calendar(gm, Gregorian(start_date=date(1900, 3, 1)))
    skip(gm, "365 days")
    act(gm, "drink", who=ada)
    page = client_for(gm).get(reverse("journal", args=[gm.campaign_id])).text
    assert re.findall('class="date">([^<]+)', page) == ["1 March 1901", "1 March 1900"]


def test_an_archived_board_offers_nothing_that_would_be_refused(gm, ada, client_for):
    act(gm, "wound", who=ada, kind="open", pain=2)
    skip(gm, "1d")
    controls = ["+ hour", "Let it happen", ">Harm<", 'id="panel"', 'id="dangers"', "Add NPCs"]
    controls += ["Write a note", ">Undo<"]

    def offered():
        page = client_for(gm).get(reverse("board", args=[gm.campaign_id])).text
        return [control for control in controls if control in page]

    assert offered() == controls
    archiving.archive_campaign(gm)
    assert (offered(), board(gm).clock.summary) == ([], "archived")
