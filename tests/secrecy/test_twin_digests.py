"""Neither the words of a status message or a digest nor its moment may depend on a secret."""

import pytest

from campaigns.discord.posting import post_for
from campaigns.services.campaign.preferences import change_preferences
from campaigns.services.characters import parties
from campaigns.services.clock import controls
from campaigns.sheets.posts.news import ROUND
from campaigns.timekeeping.pace import RealTime
from rules.quantities.durations import HOUR
from tests.secrecy import plots
from tests.support.table import act, add, campaign_state, skip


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


@pytest.mark.slow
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


@pytest.mark.slow
def test_the_main_channel_learns_nothing_of_a_party_that_is_apart(twins, gm, bo):
    def story(twin):
        cy = add(gm, "Cy", key="cy")
        scouts = parties.split(gm, [bo, cy], "Scouts", key="split")
        twin.wait(seconds=15)
        if twin.secret:
            parties.split(gm, [cy], "Rearguard")
            plots.wound(gm, bo)
            skip(gm, "1h", scouts)
        twin.wait(hours=7)

    twins.assert_alike(story)
    assert sum("split up" in text for name, text in twins.seen.items() if "posts" in name) == 1


@pytest.mark.slow
@pytest.mark.parametrize("open_figures", [False, True])
def test_a_posted_round_and_its_digest_hold_no_secret(twins, gm, ada, bo, open_figures):
    change_preferences(gm, open_figures=open_figures)

    def story(twin):
        act(gm, "begin_combat", key="fight")
        plots.wound(gm, ada)
        act(gm, "note", note="Smoke.", key="smoke")
        if twin.secret:
            plots.add_lurker(gm)
            plots.infect(gm, bo)
            act(gm, "note", note="An ambush.", audience="gm")
            act(gm, "note", note="You hear it.", audience="owner", who=bo)
        twin.glance()
        post_for(gm, campaign_state(gm).live[0].id, ROUND, "")
        skip(gm, "1min", key="skip")
        twin.wait(seconds=15)

    twins.assert_alike(story)
    posted = "".join(text for name, text in twins.seen.items() if name.endswith("posts"))
    assert all(words in posted for words in ("**Round 1**", "Smoke."))
