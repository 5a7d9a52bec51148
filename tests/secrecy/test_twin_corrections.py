"""Twins whose past is replayed. Secrets change where runs of routine events are stored apart."""

from campaigns.services.clock import controls
from campaigns.services.history import changes, corrections
from campaigns.timekeeping.pace import RealTime
from rules.quantities.durations import HOUR
from tests.secrecy.plots import COLD_MARCH, ROT, infect, undo, wound
from tests.support.table import act, draft, now, skip


def test_undoing_or_backdating_a_secret_leaves_no_trace(twins, gm, ada):
    def story(twin):
        act(gm, "routine", blocks=COLD_MARCH)
        wound(gm, ada)
        twin.glance()
        if twin.secret:
            infect(gm, ada, key=ROT)
        twin.glance()
        skip(gm, "2d")
        controls.set_pace(gm, RealTime(HOUR), start=True)
        twin.wait(hours=5)
        if twin.secret:
            undo(gm, ROT, "Too cruel.")
            late = draft(gm, "poison", who=ada, pain=3, delay="90d")
            corrections.commit(gm, changes.backdating(late, now(gm) - 30 * HOUR))
        twin.look()

    twins.assert_alike(story)


def test_the_folds_around_a_struck_line_do_not_show_when_a_secret_was_entered(twins, gm, ada):
    def story(twin):
        act(gm, "routine", blocks=COLD_MARCH)
        controls.set_pace(gm, RealTime(HOUR), start=True)
        twin.wait(hours=10)
        if twin.secret:
            infect(gm, ada)
        twin.wait(hours=10)
        mistake = wound(gm, ada)
        twin.wait(hours=10)
        undo(gm, mistake)
        twin.glance()

    twins.assert_alike(story)
