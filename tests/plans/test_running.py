"""What the clock, the journal and corrections make of plans."""

from datetime import time, timedelta

import pytest

from campaigns.services.actions import notes
from campaigns.services.actions.guards import NeedsConfirmation
from campaigns.services.actions.submitting import submit
from campaigns.services.clock import controls
from campaigns.services.errors import Refusal
from campaigns.services.history import changes, corrections
from campaigns.services.history.verifying import verify
from campaigns.sheets.prognosis.dangers import dangers_ahead
from campaigns.sheets.prognosis.skip import skip_outlook
from campaigns.sheets.visibility import Viewer, Visibility
from campaigns.timekeeping.pace import RealTime, Scheduled
from campaigns.transfer.exporting import export_campaign
from campaigns.transfer.importing import import_campaign
from rules.common import plans
from rules.quantities.durations import DAY, HOUR
from tests.support.table import act, add, board, draft, journal, now, pains, plan, skip


def bruise(who, pain=1):
    return {"do": "wound", "who": who, "kind": "closed", "pain": pain}


def line(member, kind):
    return next(each for each in board(member, lines=50).journal if each.kind == kind)


@pytest.mark.parametrize("safety_stop", [True, False])
@pytest.mark.parametrize(
    "pace", [RealTime(HOUR), Scheduled(frozenset(range(7)), time(13), "UTC", DAY)], ids=type
)
def test_a_running_clock_stops_at_the_second_and_players_see_a_plain_pause(
    gm, player, wall, pace, safety_stop
):
    controls.change_settings(gm, safety_stop=safety_stop)
    plan(gm, 2 * HOUR + 7, stops=True, note="Tarn")
    controls.set_pace(gm, pace, start=True)
    wall.shift(timedelta(days=3))

    assert (board(player).clock.summary, now(gm)) == ("paused", 2 * HOUR + 7)
    assert line(gm, "reminder").note == "Tarn"
    assert not any(each.note or each.kind == "plan" for each in board(player).journal)
    assert verify(gm.campaign_id) == []


def test_a_skip_ends_at_a_planned_stop_and_the_next_goes_past_it(gm):
    plan(gm, "3h", stops=True)
    skip(gm, "1d")
    assert now(gm) == 3 * HOUR
    skip(gm, "1d")
    assert now(gm) == DAY + 3 * HOUR


def test_a_hold_in_the_second_of_a_planned_stop_drops_the_rest_of_the_skip(gm, ada):
    plan(gm, "3h", *[bruise(ada, 3)] * 4, stops=True)
    skip(gm, "1d")
    hold = board(gm).clock.hold
    controls.carry_on(gm, hold.stamp)
    assert (hold.remaining, now(gm)) == (0, 3 * HOUR)


def test_next_event_stops_at_every_plan_secret_or_known(gm, ada):
    plan(gm, "1h", {"do": "disease", "who": ada, "pain": 1, "delay": "30d", "healing": "1d"})
    plan(gm, "2h", {"do": "note", "audience": "gm"}, stops=True)
    plan(gm, "3h", bruise(ada), chance=1, known=True)
    plan(gm, "4h", bruise(ada))
    reached = []
    for _ in range(4):
        controls.skip(gm, controls.next_event)
        reached.append(now(gm) // HOUR)
    assert reached == [1, 2, 3, 4]


def test_a_planned_note_is_told_on_time_and_signed_like_any_other(gm, player):
    key = plan(gm, "1h", {"do": "note"}, name="Caravan", note="Bells on the road.", known=True)
    assert [each.note for each in board(player).journal] == [""]
    notes.edit_note(gm, key, "Bells in the snow.", "")
    skip(gm, "2h")
    told = line(player, "note")
    assert (told.at, told.note, told.signed) == (HOUR, "Bells in the snow.", "gwen")


def test_a_planned_private_note_is_not_for_a_later_player(gm, player, other_player, ada):
    plan(gm, "1h", {"do": "note", "who": ada, "audience": "owner"}, note="You are followed.")
    skip(gm, "2h")
    assert line(player, "note").note == "You are followed."
    gm.campaign.characters.update(player=other_player)
    assert not any(each.note for each in board(other_player).journal)


def test_undoing_a_plan_strikes_what_it_did_and_restoring_it_tells_it_once(gm, player, ada):
    key = plan(gm, "1h", bruise("everyone"), name="Hail", every="1h", times=2)
    skip(gm, "2h")
    told = journal(player)
    corrections.commit(gm, changes.undoing(key))
    hail = [each for each in board(player).journal if "Hail" in each.text]
    assert [each.struck for each in hail] == ["undone by gwen"] * 2
    assert (pains(gm, ada), verify(gm.campaign_id)) == ([], [])
    corrections.commit(gm, changes.redoing(key))
    assert (journal(player), verify(gm.campaign_id)) == (told, [])


def test_a_plan_under_way_travels_in_an_export(gm, ada, outsider):
    plan(gm, "1h", bruise("everyone"), name="Hail", every="1h", times=5, chance_each=50)
    skip(gm, "2h")
    copy = import_campaign(outsider, export_campaign(gm))
    assert (board(copy).agenda, journal(copy)) == (board(gm).agenda, journal(gm))
    assert verify(copy.campaign_id) == []


def test_a_brisk_repeat_with_no_end_is_folded_and_ends_by_itself(gm, ada, monkeypatch):
    monkeypatch.setattr(plans, "MOST_TIMES", 200)
    plan(gm, "1m", {"do": "supply", "mode": "add", "food": 1}, every="1m", name="Forage")
    skip(gm, "1d")
    assert "Forage has fallen due 200 times, which is the most, and is over." in journal(gm)
    assert gm.campaign.journal.count() < 20
    assert [item.kind for item in board(gm).agenda] == ["shortage"]


def test_the_guards_judge_the_steps_that_a_plan_holds(gm, ada):
    def send(*steps):
        submit(gm, draft(gm, "plan", steps=steps, **{"in": "1h"}))

    with pytest.raises(NeedsConfirmation, match="This may kill Ada"):
        send(bruise("everyone", 6))
    with pytest.raises(Refusal, match="plain action"):
        send({"do": "arrive", "who": "ghost"})
    with pytest.raises(Refusal, match="only those who are with its party"):
        send(bruise("ghost"))
    assert board(gm).agenda == []


def dangers(member):
    member.campaign.refresh_from_db()
    visibility = Visibility(Viewer.of(member))
    return dangers_ahead(visibility, visibility.party_state()).nearest


def test_a_plan_that_will_kill_is_warned_of_and_held_for_in_secret(gm, player, ada):
    plan(gm, "5h", bruise(ada, 6), name="Avalanche")
    (danger,) = dangers(gm)
    assert "avalanche" in danger.text
    assert (danger.odds.at, danger.odds.chance) == (5 * HOUR, "")
    assert dangers(player) == []
    skip(gm, "1d")
    assert (now(gm), board(player).clock.hold) == (5 * HOUR - 1, None)


def test_a_known_plan_is_in_the_forecast_of_its_player(gm, player, ada):
    plan(gm, "5h", bruise("everyone", 6), name="Avalanche", known=True)
    assert [danger.odds.at for danger in dangers(player)] == [5 * HOUR]


def test_a_known_plan_names_no_hidden_npc_and_no_undiagnosed_ailment(gm, player, ada):
    spy = add(gm, "Spy", npc=True, hidden=True)
    plan(gm, "1h", bruise(spy), name="Ambush", known=True)
    plan(gm, "2h", bruise(spy), bruise(ada), name="Hail", known=True)
    plan(
        gm, "3h", {"do": "disease", "who": ada, "pain": 6, "healing": "1d"}, name="Rot", known=True
    )
    agenda = [(item.text, item.details) for item in board(player).agenda]
    assert agenda == [("Hail", "Ada"), ("Unknown ailment", "Ada")]
    assert not any(word in " ".join(journal(player)) for word in ("Ambush", "Rot"))
    assert dangers(player) == []


def test_the_agenda_lists_plans_ends_and_shortages_in_order(gm, ada):
    act(gm, "supply", food=2)
    plan(gm, "3d", bruise("everyone"), name="Hail", every="1d", times=3, chance_each=10)
    act(gm, "expose", who=ada, type="frostbite", strength=1, lasts="6h", name="Frost")
    assert [(each.text, each.details, each.at, each.last) for each in board(gm).agenda] == [
        ("Frost ends", "", 6 * HOUR, None),
        ("The food runs out", "", 2 * DAY, None),
        ("Hail", "everyone, 10% each, every 1 d", 3 * DAY, 5 * DAY),
    ]


def test_a_skips_preview_ends_where_the_skip_will(gm, ada):
    plan(gm, "3h", stops=True)
    plan(gm, "5h", bruise(ada, 6))
    gm.campaign.refresh_from_db()
    visibility = Visibility(Viewer.of(gm))
    outlook = skip_outlook(visibility, visibility.party_state(), DAY)
    skip(gm, "1d")
    assert (outlook.until, outlook.planned_stop, outlook.characters) == (now(gm), True, [])


def test_the_boards_undo_is_never_beside_what_a_plan_did(gm, ada, wall):
    plan(gm, "1h", bruise(ada))
    controls.set_pace(gm, RealTime(HOUR), start=True)
    wall.shift(timedelta(hours=1))
    assert (board(gm).journal[0].kind, board(gm).latest_action.kind) == ("harmed", "plan")


def test_a_partys_plans_hold_a_bounded_number_of_steps(gm, ada, bo, monkeypatch):
    monkeypatch.setattr(plans, "MOST_HELD", 3)
    plan(gm, "1h", bruise("everyone"))
    plan(gm, "1h", bruise(ada))
    with pytest.raises(Refusal, match="3 steps in all"):
        plan(gm, "1h", bruise(bo))
