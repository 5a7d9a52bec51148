from contextlib import suppress

import pytest
from hypothesis import given

from campaigns.forms.actions import form_for
from campaigns.models import Campaign, Poison
from campaigns.services.campaign.founding import found_campaign
from campaigns.services.errors import Refusal
from rules.common.weather import Weather
from rules.quantities.durations import HOUR
from rules.rulesets import RULESETS
from tests.conftest import client_for
from tests.history.visiting import Visit
from tests.support.properties import examples, isolated
from tests.support.steps import BOOKKEEPING, CAST, plays
from tests.support.table import act, add, board, body, pains, skip


def last(gm):
    return gm.campaign.actions.latest("entry")


def move_by_form(client, gm, key):
    """Says whether it could be moved on by a second."""
    skip(gm, "1s")
    page = Visit.of(client, "amend", gm.campaign_id, key).press("Preview", when="now")
    if "not possible then" in page.text or "Nothing would change" in page.text:
        return False
    assert "Amend it" in page.text, page.text
    return "It is amended." in page.press("Amend it").text


def figures_of(gm, key):
    steps = gm.campaign.actions.get(key=key).read_steps(gm.campaign.ruleset)
    return [step.model_dump() for step in steps]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_form_sent_back_untouched_with_a_new_time_keeps_every_figure(ruleset, gm):
    client, moved = client_for(gm), set()

    @examples(4)
    @given(plays(ruleset, without=BOOKKEEPING, length=14))
    @isolated()
    def check(play):
        member = found_campaign(gm.user, Campaign(name="Twin", ruleset=ruleset, imperial=True))
        cast = {name: add(member, name) for name in CAST}
        for step in (step for _, step in play if form_for(ruleset, step["do"])):
            fields = step | {n: cast[step[n]] for n in ("who", "healer") if n in step}
            with suppress(Refusal):
                key = act(member, key=fields.pop("id"), name="As named", **fields)
                entered = figures_of(member, key)
                if move_by_form(client, member, key):
                    moved.add(step["do"])
                assert figures_of(member, key) == entered

    check()
    assert len(moved) >= 5


@pytest.mark.both_databases
def test_an_amendment_keeps_the_die_and_a_double_click_commits_once(gm, visit, ada):
    bruise = act(gm, "wound", who=ada, kind="closed", strength=5)
    [pain] = pains(gm, ada)
    page = visit("amend", bruise).press("Preview", strength=6)
    assert all("It is amended." in page.press("Amend it").text for _ in range(2))
    assert (pains(gm, ada), last(gm).corrections.count()) == ([pain + 1], 1)


@pytest.mark.both_databases
def test_a_figure_can_be_cleared(gm, visit, ada):
    bruise = act(gm, "wound", who=ada, kind="closed", strength=5, absorb=2)
    visit("amend", bruise).press("Preview", absorb="").press("Amend it")
    assert "absorb" not in last(gm).steps[0]


@pytest.mark.both_databases
def test_changing_nothing_is_said(gm, visit, ada):
    visit("action", "wound").press("Apply", strength=3)
    assert "how it stands already" in visit("amend", last(gm).key).press("Preview").text


@pytest.mark.both_databases
def test_catalog_figures_stay_as_they_were_copied(gm, visit, ada):
    gall = Poison.objects.create(campaign=gm.campaign, name="Gall", strength=4, symptoms="Sick")
    visit("action", "poison").press("Apply", entry=gall.pk)
    before = last(gm)
    Poison.objects.filter(pk=gall.pk).update(strength=1, healing="1 hour", symptoms="Giddy")
    visit("amend", before.key).press("Preview", doses=1).press("Amend it")
    assert last(gm).steps == [before.steps[0] | {"doses": "1"}]
    assert (last(gm).name, last(gm).lore) == ("Gall", before.lore)


def test_a_struck_line_does_not_betray_the_undiagnosed_poison_put_in_its_place(
    gm, player, visit, ada
):
    wine = act(gm, "poison", who=ada, name="Wine", pain=1, diagnosed=True)
    gall = Poison.objects.create(campaign=gm.campaign, name="Gall", strength=4)
    visit("amend", wine).press("Preview", entry=gall.pk, diagnosed="").press("Amend it")
    assert last(gm).name == "Gall"
    assert "Gall" not in repr(board(player))


def test_a_preset_for_several_is_recalled(gm, visit, ada, bo):
    visit("action", "set").press("Set", preset="blizzard", food=50)
    page = visit("amend", last(gm).key)
    assert [page.value(name) for name in ("who", "preset", "food")] == [
        [ada, bo],
        ["blizzard"],
        ["50"],
    ]
    page.press("Preview", who=[bo]).press("Amend it")
    assert [len(Weather.of(body(gm, who)).exposures) for who in (ada, bo)] == [0, 2]


def test_an_arrival_is_moved_in_time_but_a_skip_is_not(gm, visit):
    skip(gm, "5h", key="theskip")
    add(gm, "Cy", key="cy")
    visit("amend", "cy").press("Preview", when="Day 1 09:00").press("Move it")
    assert last(gm).at == HOUR
    assert "Move in time" not in visit("entry", "theskip").text
    assert "cannot be moved" in visit("amend", "theskip").press("Preview", when="9am").text
