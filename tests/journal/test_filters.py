"""A filter finds events of its kinds, within runs of routine events too."""

from html import unescape
from re import findall

import pytest
from django.urls import reverse

from campaigns.models import Campaign
from campaigns.services.campaign.founding import found_campaign
from campaigns.services.clock import controls
from campaigns.services.clock.settling import look
from campaigns.sheets.journal.pages import KINDS, fold_page, journal_page
from campaigns.sheets.visibility import Viewer
from campaigns.transfer.importing import import_campaign
from rules.events import Kind
from tests.support.install import PROJECT_DIR
from tests.support.table import act, add, skip


def unfolded(member, kind=""):
    """Every line under a filter. Each fold must hold as many as it says."""
    member.campaign.refresh_from_db()
    visibility, lines, place = look(Viewer.of(member)), [], {}
    while place is not None:
        page = journal_page(visibility, kind=kind, **place)
        for line in page.lines:
            lines += opened(visibility, line, kind) if line.folded else [line]
        place = None if page.until is None else {"until": page.until, "passed": page.passed}
    return sorted((line.at, line.kind, line.text) for line in lines)


def opened(visibility, fold, kind):
    lines, until = [], fold.at
    while until is not None:
        page = fold_page(visibility, None, None, fold.since, until, kind)
        lines, until = lines + page.lines, page.until
    assert len(lines) == fold.folded
    return lines


def assert_filters_share_out_the_journal(member):
    everything = unfolded(member)
    for name, kinds in KINDS.items():
        assert unfolded(member, name) == [line for line in everything if line[1] in kinds]


def told(member, kind):
    return " ".join(text for *_, text in unfolded(member, kind))


@pytest.fixture
def hard_day(gm, ada):
    controls.change_settings(gm, safety_stop=False)
    act(gm, "set", who=ada, exertion="heavy")
    skip(gm, "2h")
    act(gm, "set", who=ada, exertion="sleep")
    act(gm, "expose", who=ada, type="frostbite", strength=5)
    skip(gm, "3h")
    act(gm, "shelter", who=ada)
    skip(gm, "9d")


def test_every_kind_is_under_one_filter():
    assert sorted(kind for kinds in KINDS.values() for kind in kinds) == sorted(Kind)


@pytest.mark.both_databases
def test_frostbite_and_fatigue_are_harm_and_their_passing_is_healing(gm, player, hard_day):
    for kind in ("Harm", "Healing"):
        assert {"Frostbite", "Fatigue"} <= set(findall(r"\w+", told(gm, kind)))
    assert_filters_share_out_the_journal(gm)
    assert_filters_share_out_the_journal(player)


def test_boxes_that_clear_are_healing(outsider):
    gm = found_campaign(outsider, Campaign(name="Thaw", ruleset="cairn-hill"))
    act(gm, "wound", who=add(gm, "Ada"), kind="standard", points=3)
    skip(gm, "2d")
    assert [kind for _, kind, _ in unfolded(gm, "Healing")].count(Kind.RESTORED) == 3


def test_the_runs_of_an_earlier_release_are_filtered_too(outsider):
    gm = import_campaign(outsider, (PROJECT_DIR / "tests/lasting/0.1.0/export.json").read_bytes())
    assert gm.campaign.journal.filter(run_length__gt=0).exists()
    assert_filters_share_out_the_journal(gm)


def test_a_fold_on_a_filtered_page_opens_on_that_kind_alone(gm, hard_day, client_for):
    client = client_for(gm)
    page = client.get(reverse("journal", args=[gm.campaign_id]), {"kind": "Healing"}).text
    folds = findall(r'<details class="fold"[^>]* hx-get="(.+?)"', page)
    lines = "".join(client.get(unescape(fold)).text for fold in folds)
    assert "is gone" in lines
    assert "alarming" not in lines
