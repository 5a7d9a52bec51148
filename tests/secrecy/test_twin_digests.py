"""Neither the words of a status message or a digest nor its moment may depend on a secret."""

import pytest

from campaigns.services.campaign.preferences import change_preferences
from campaigns.services.clock import controls
from campaigns.timekeeping.pace import RealTime
from rules.quantities.durations import HOUR
from tests.secrecy import plots
from tests.support.table import skip


@pytest.mark.parametrize("open_figures", [False, True])
def test_secrets_move_neither_the_text_nor_the_moment_of_a_post(twins, gm, ada, bo, open_figures):
    change_preferences(gm, open_figures=open_figures)

    def story(twin):
        controls.set_pace(gm, RealTime(rate=60 * HOUR))
        controls.run(gm)
        twin.wait(seconds=20)
        for key in ("first", "second"):
            if twin.secret:
                plots.infect(gm, bo, key=f"rot{key}")
            twin.wait(seconds=7)
            plots.wound(gm, ada, key=key)
            for _ in range(3):
                twin.wait(seconds=4)
        if twin.secret:
            plots.add_lurker(gm)
            plots.wound(gm, plots.LURKER)
        twin.wait(minutes=1)
        skip(gm, "2h", key="skip")
        twin.wait(seconds=15)
        twin.look()

    twins.assert_alike(story)
    for what in ("posts", "edits", "emails"):
        assert any("Bruise" in text for name, text in twins.seen.items() if name.endswith(what))


def test_nor_do_they_when_the_worker_has_been_away(twins, gm, ada, bo):
    def story(twin):
        twin.wait(seconds=15)
        for order in (("secret", "known"), ("known", "secret")):
            for change in order:
                if change == "known":
                    plots.wound(gm, ada, key=order[0])
                elif twin.secret:
                    plots.infect(gm, bo, key=f"rot{order[0]}")
                if change == order[0]:
                    twin.wait_unattended(seconds=65)
            for _ in range(5):
                twin.wait(seconds=4)

    twins.assert_alike(story)
    assert sum("Bruise" in text for name, text in twins.seen.items() if name.endswith("edits")) == 2
