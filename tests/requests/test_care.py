"""A player's drink, and their part in treatment."""

import re
from fractions import Fraction

from campaigns.services.campaign.preferences import change_preferences
from campaigns.services.requests.approving import approve
from rules.common.supplies import Supplies
from rules.pain.treatment import Treatments
from tests.requests.helpers import ask, inbox, path, refusal
from tests.support.table import act, add, campaign_state, card, skip


def water(gm):
    return Supplies.of(campaign_state(gm).live[0]).stocks["water"].amount


def test_a_drink_is_from_the_stock_whatever_the_player_sends(gm, player, ada):
    act(gm, "supply", water=10)
    ask(player, "drink", who=ada)
    portion = 10 - water(gm)
    ask(player, "drink", who=ada, from_stock=False)
    assert water(gm) == 10 - 2 * portion < 10


def test_a_drink_is_refused_when_the_water_is_not_there(gm, player, ada):
    act(gm, "supply", water="0.1")
    assert "too little water" in refusal(player, "drink", who=ada)[1]
    assert water(gm) == Fraction(1, 10)


def test_a_drink_that_waited_is_from_a_stock_begun_since(gm, player, ada):
    change_preferences(gm, applied_at_once=[])
    drink = ask(player, "drink", who=ada)
    act(gm, "supply", water=10)
    approve(gm, drink, when_asked=False)
    assert water(gm) < 10


def test_only_the_healers_player_breaks_off_and_need_not_wait(
    gm, player, other_player, ada, bo, cut
):
    change_preferences(gm, applied_at_once=[])
    untreated = refusal(player, "break_off", who=ada, target=cut)
    act(gm, "treat", who=ada, target=cut, healer=bo)
    assert refusal(player, "break_off", who=ada, target=cut) == untreated
    ask(other_player, "break_off", who=ada, target=cut)
    assert (Treatments.of(campaign_state(gm).live[0]).treatments, inbox(gm)) == ([], [])


def test_a_healers_card_offers_to_stop_unless_the_patient_is_hidden(
    gm, other_player, bo, client_for
):
    spy = add(gm, "Spy", npc=True)
    bump = act(gm, "wound", who=spy, kind="closed", pain=2)
    act(gm, "treat", who=spy, target=bump, healer=bo)
    client = client_for(other_player)
    assert "Stop treating Spy" in client.get(path("board", gm)).text
    act(gm, "set", who=spy, hidden=True)
    page = client.get(path("board", gm)).text
    assert [trace for trace in ("Stop treating", spy, bump) if trace in page] == []


def test_with_no_healer_up_the_player_is_told_so(gm, player, ada, client_for):
    act(gm, "wound", who=ada, kind="open", pain=5)
    client = client_for(player)
    assert (
        "Nobody who could give treatment is up"
        in client.get(path("ask", player, ada, "treat")).text
    )
    assert "Get treatment" not in client.get(path("board", player)).text
    add(gm, "Mirela", npc=True)
    assert "Get treatment" in client.get(path("board", player)).text
    assert "Ask Mirela" in client.get(path("ask", player, ada, "treat")).text


def test_a_players_order_may_include_washing_and_shows_no_others(gm, player, ada, client_for):
    act(gm, "order", who=add(gm, "Lurker", npc=True, hidden=True), tends="bleeding")
    client, page = client_for(player), path("ask", player, ada, "order")
    assert 'name="washes"' in client.get(page).text
    client.post(page, {"key": "a" * 12, "who": ada, "tends": "bleeding", "washes": "on"})
    ((_, summary),) = inbox(gm)
    assert summary.endswith("from now on, cleaning and dressing first.")


def test_the_healer_who_is_likeliest_to_succeed_is_offered_first(gm, player, ada, client_for):
    act(gm, "wound", who=ada, kind="open", pain=2)
    for name, ability in [("Al", 0), ("Mirela", 14), ("Zed", 6)]:
        add(gm, name, npc=True, healing=ability)
    form = client_for(player).get(path("ask", player, ada, "treat")).text
    assert re.findall(r">Ask (\w+)<", form) == ["Mirela", "Zed", "Al"]


def test_a_request_names_the_wound_and_not_the_weapon(gm, player, ada, bo):
    change_preferences(gm, applied_at_once=[])
    stab = act(gm, "wound", who=ada, kind="open", pain=2, name="Rusty spear")
    ask(player, "treat", who=ada, target=stab, healer=bo)
    assert inbox(gm) == [("waiting", "Ada asks Bo to treat Ada’s wound from the rusty spear.")]


def test_the_worst_of_many_frostbites_can_be_asked_for_as_the_form_offers_it(gm, player, ada, bo):
    act(gm, "expose", who=ada, type="frostbite", strength=5)
    skip(gm, "3h")
    (group,) = (each for each in card(player, ada).conditions if each.count > 1)
    ask(player, "treat", who=ada, target=group.worst_treatable, healer=bo)
    assert [summary for _, summary in inbox(gm)] == ["Ada asks Bo to treat Ada’s Frostbite."]
