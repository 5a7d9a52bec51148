from campaigns.services.history import changes, corrections
from tests.alerts.helpers import alerts, cut, infect, posts
from tests.support.table import act, add, draft, skip


def undo(gm, key, reason="", **options):
    corrections.commit(gm, changes.undoing(key, reason, **options))


def test_an_undo_says_what_no_longer_stands_and_how_things_are(gm, player, ada, discord):
    undo(gm, cut(gm, ada), "she parried")
    told = [
        "Correction: an entry was undone by gwen: she parried",
        "No longer stands: Ada: Sword cut: moderate, open. (Day 1, 08:00)",
        "Ada is now fit.",
    ]
    assert alerts(player) == posts(gm) == [told]


def test_a_replay_sends_no_old_alert(gm, player, ada):
    key = act(gm, "wound", who=ada, kind="closed", pain=1)
    infect(gm, ada)
    skip(gm, "1d")
    undo(gm, key)
    corrections.commit(gm, changes.redoing(key))
    assert [lines[0][:10] for lines in alerts(player)] == ["Ada: Unkno", "Correction", "Correction"]
    assert alerts(player)[-1][1].startswith("Now stands: Ada: Wound")


def test_an_undone_skip_gives_the_time_it_is_now(gm, player):
    skip(gm, "3d", key="skip")
    undo(gm, "skip")
    assert alerts(player)[-1][-1] == "It is now Day 1, 08:00."


def test_correcting_a_secret_tells_the_gm_alone(gm, player, ada, discord):
    undo(gm, infect(gm, ada))
    undo(gm, cut(gm, add(gm, "Lurker", npc=True, hidden=True)))
    assert (len(alerts(gm)), alerts(player), posts(gm)) == (2, [], [])


def test_one_who_saw_only_the_symptoms_is_not_given_the_reason(gm, player, ada):
    key = infect(gm, ada)
    skip(gm, "1d")
    undo(gm, key, "the marsh was safe")
    assert alerts(player)[-1] == ["Correction: the past has been changed.", "Ada is now fit."]


def test_what_the_gm_hides_is_not_repeated(gm, player, ada):
    undo(gm, cut(gm, ada), "spoiler", hide=True)
    assert alerts(player) == [["Correction: the past has been changed.", "Ada is now fit."]]


def test_amending_an_unknown_ailments_course_tells_its_owner_nothing(gm, player, ada):
    key = act(gm, "poison", who=ada, pain=1, healing="1d")
    symptoms = alerts(player)
    slower = draft(gm, "poison", key=key, who=ada, pain=1, healing="9d")
    corrections.commit(gm, changes.amending(slower))
    assert alerts(gm)[-1][0].startswith("Correction")
    assert alerts(player) == symptoms


def test_a_withdrawn_note_is_not_quoted(gm, player, ada):
    undo(gm, act(gm, "note", who=ada, note="Oops"))
    assert alerts(player)[0][1:] == ["No longer stands: Ada: A note. (Day 1, 08:00)"]


def test_moving_an_action_tells_both_times(gm, player, ada):
    skip(gm, "1h")
    wound = draft(gm, "wound", key="blow", who=ada, kind="closed", pain=1)
    corrections.commit(gm, changes.backdating(wound, 0))
    corrections.commit(gm, changes.amending(wound, at=1800))
    assert alerts(player)[-1][1:3] == [
        "No longer stands: Ada: Wound: light. (Day 1, 08:00)",
        "Now stands: Ada: Wound: light. (Day 1, 08:30)",
    ]
