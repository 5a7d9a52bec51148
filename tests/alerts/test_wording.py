"""An alert is worded when it is shown or sent, for its reader as they are then."""

from campaigns.models import Alert, Role
from campaigns.services.actions import rewording
from campaigns.services.characters.editing import edit_character
from campaigns.services.clock import controls
from campaigns.services.history import changes, corrections
from campaigns.services.members import roles
from campaigns.services.requests.asking import withdraw
from campaigns.timekeeping.pace import RealTime
from rules.quantities.durations import HOUR
from tests.alerts.helpers import alerts, confirm_email, cut, infect, posts, work
from tests.requests.helpers import ask, inbox
from tests.support.table import act, add, draft, skip


def test_a_co_gm_made_a_player_reads_what_a_player_would(gm, co_gm, other_player, player, ada):
    lurker = add(gm, "Lurker", npc=True, hidden=True)
    corrections.commit(gm, changes.undoing(cut(gm, lurker), "too soon"))
    infect(gm, lurker, delay="1h")
    infect(gm, ada, delay="1h")
    ask(player, "fall", who=ada, metres=3)
    cut(gm, ada)
    skip(gm, "1d")
    assert all(word in str(alerts(co_gm)) for word in ("Lurker", "too soon", "Marsh", "request"))
    roles.change_role(gm, co_gm.pk, Role.PLAYER)
    assert alerts(co_gm) == alerts(other_player) != []


def test_a_gms_early_warning_is_no_longer_theirs_as_a_player(gm, co_gm, ada, wall):
    cut(gm, ada)
    controls.set_pace(gm, RealTime(HOUR), start=True)
    work()
    assert alerts(co_gm)
    roles.change_role(gm, co_gm.pk, Role.PLAYER)
    assert alerts(co_gm) == []


def test_an_email_that_waits_is_worded_as_it_is_sent(gm, co_gm, ada, mailbox):
    confirm_email(co_gm)
    infect(gm, ada, delay="1h")
    skip(gm, "1h")
    assert gm.campaign.outbox.count() == 1
    roles.change_role(gm, co_gm.pk, Role.PLAYER)
    work()
    assert (mailbox.emails, gm.campaign.outbox.count()) == ([], 0)


def test_an_npc_hidden_since_is_no_longer_named(gm, player, ada):
    medic = add(gm, "Mirela", npc=True)
    ask(player, "treat", who=ada, target=cut(gm, ada), healer=medic)
    withdraw(player, ask(player, "treat", who=medic, target=cut(gm, medic), healer=ada))
    edit_character(gm, medic, {"hidden": True})
    assert inbox(player) == [
        ("waiting", "Ada asks someone to treat Ada’s Sword cut."),
        ("withdrawn", "Ada offers to treat someone’s Wound."),
    ]
    assert inbox(gm) == [("waiting", "Ada asks Mirela to treat Ada’s Sword cut.")]


def test_a_new_name_changes_its_own_alerts_and_no_others(gm, player, ada, discord):
    cuthbert = add(gm, "Cuthbert", player)
    scratch = act(gm, "wound", who=ada, name="Cut", kind="open", pain=2)
    infect(gm, cuthbert, delay="0")
    skip(gm, "1d")
    rewording.reword(gm, scratch, {"name": "Gash"}, {})
    held = ["The clock has stopped. Ada’s gash is about to turn critical."]
    assert alerts(player) == [["Cuthbert: Unknown ailment: light. (Day 1, 08:00)"], held]
    assert posts(gm) == [held]


def test_a_secret_new_name_does_not_reach_an_old_alert_or_request(gm, player, ada, bo):
    key = infect(gm, ada, name="Cold", delay="0", diagnosed=True)
    ask(player, "treat", who=ada, target=key, healer=bo)
    assert "Cold" in str(alerts(player))
    secret = draft(gm, "disease", "Plague", key, who=ada, pain=1, delay="0", healing="1d")
    corrections.commit(gm, changes.amending(secret))
    assert "Plague" not in str(alerts(player) + inbox(player))
    assert "Plague" in alerts(gm)[0][0]


def test_no_name_or_reason_is_stored_in_an_alert(gm, player, ada, bo):
    key = cut(gm, ada)
    act(gm, "treat", who=ada, target=key, healer=bo)
    corrections.commit(gm, changes.undoing(infect(gm, ada, delay="0"), "a slip"))
    stored = str(list(Alert.objects.values_list("facts")))
    assert all(word in str(alerts(gm)) for word in ("Ada", "Sword", "Marsh", "a slip"))
    assert not [word for word in ("Ada", "Bo", "Sword", "Marsh", "a slip") if word in stored]


def test_a_danger_that_several_share_is_told_once(gm, ada, bo, wall):
    for who in (ada, bo, add(gm, "Cy")):
        cut(gm, who)
    controls.set_pace(gm, RealTime(HOUR), start=True)
    work()
    (warning,) = alerts(gm)
    assert [line.partition(" in ")[0] for line in warning if "critical" not in line] == [
        "Ada, Bo and Cy will go down from sword cut",
        "Ada, Bo and Cy will die of sword cut",
    ]
