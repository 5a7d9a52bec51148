import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns.models import Campaign
from campaigns.services.clock import running
from campaigns.sheets.journal.pages import fold_page, journal_page
from campaigns.sheets.visibility import Viewer, Visibility
from tests.support.table import act, add, board, card, journal, skip


def visibility_of(member):
    member.campaign.refresh_from_db()
    return Visibility(Viewer.of(member))


def queries_for(client, path, **data):
    with CaptureQueriesContext(connection) as seen:
        client.get(path, data)
    return len(seen)


def test_the_board_makes_the_same_queries_however_large_the_party(gm, client_for):
    client, counts = client_for(gm), []
    for size in (2, 20):
        for number in range(size):
            act(gm, "wound", who=add(gm, f"Goblin {number}"), name="Cut", kind="open", pain=1)
        counts.append(queries_for(client, reverse("board", args=[gm.campaign_id])))
    assert counts[0] == counts[1]


def test_a_poll_is_empty_and_cheap_until_something_changes_for_that_viewer(
    gm, player, ada, client_for
):
    client, poll = client_for(player), reverse("poll", args=[gm.campaign_id])
    token = re.search(r'name="token" value="(\w+)"', client.get(poll).text)[1]
    assert queries_for(client, poll, token=token) == 3  # the session, the user and the revision
    act(gm, "disease", who=ada, pain=2, delay="1d", healing="1d")
    assert client.get(poll, {"token": token}).status_code == 204
    act(gm, "wound", who=ada, name="Bruise", kind="closed", pain=1)
    assert "Bruise" in client.get(poll, {"token": token}).text


def test_an_undiagnosed_illness_shows_only_its_symptoms_and_severity(gm, player, ada):
    lore = {"symptoms": "Chills", "severe_symptoms": "Delirium"}
    fever = act(gm, "disease", who=ada, name="Fever", pain=3, buildup="1h", healing="1d", lore=lore)
    skip(gm, "1h")
    [seen] = card(player, ada).conditions
    assert (seen.name, seen.symptoms, seen.severity, seen.course) == (
        "Unknown ailment",
        "Chills",
        "light",
        [],
    )
    act(gm, "diagnose", who=ada, target=fever)
    skip(gm, "2h")
    [seen] = card(player, ada).conditions
    assert (seen.name, seen.symptoms, seen.trend) == ("Fever", "Delirium", "healing")


def test_others_see_a_word_and_visible_wounds_unless_the_gm_closes_that(gm, other_player, ada, bo):
    act(gm, "wound", who=ada, name="Gash", kind="open", pain=1)
    act(gm, "poison", who=ada, name="Wine", pain=3, diagnosed=True)
    seen = card(other_player, ada)
    assert (seen.word, seen.penalty) == ("badly hurt", None)
    assert [each.name for each in seen.conditions] == ["Gash"]
    assert [line.working for line in board(other_player).journal if line.working] == []
    Campaign.objects.update(open_party=False)
    assert [each.name for each in board(other_player).characters] == ["Bo"]
    assert journal(other_player) == ["Bo: Joins."]


class TestAWeekInTheCold:
    @pytest.fixture(autouse=True, params=[4000, 30])
    def cold(self, request, gm, ada, monkeypatch):
        monkeypatch.setattr(running, "SLICE", request.param)
        act(gm, "expose", who=ada, type="frostbite", strength=3)
        skip(gm, "1 week")

    def test_like_conditions_are_one_line_on_the_card(self, gm, ada):
        [frostbite] = card(gm, ada).conditions
        assert (frostbite.name, frostbite.count > 5) == ("Frostbite", True)

    def test_routine_events_are_one_line_that_opens_to_all_of_them(self, player):
        [fold] = [line for line in board(player).journal if line.folded]
        told, until = [], fold.at
        while until is not None:
            page = fold_page(visibility_of(player), None, None, fold.since, until)
            told, until = told + page.lines, page.until
        assert len(told) == fold.folded > 168


def test_the_journal_is_paged_without_losing_a_line_and_can_be_filtered(gm, ada, bo):
    for number in range(120):
        act(gm, "drink", who=ada, note=str(number))
        if number == 70:
            skip(gm, "1h")
    act(gm, "wound", who=bo, name="Cut", kind="open", pain=1)
    notes, page = [], journal_page(visibility_of(gm), who=ada)
    while True:
        notes += [int(line.note) for line in page.lines if line.note]
        if page.until is None:
            break
        page = journal_page(visibility_of(gm), who=ada, until=page.until, passed=page.passed)
    assert notes == list(reversed(range(120)))
    assert [line.text for line in journal_page(visibility_of(gm), kind="Harm").lines] == [
        "Cut: light, open."
    ]
