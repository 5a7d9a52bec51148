"""What happened since my last post."""

import pytest

from campaigns.services.errors import Stale
from campaigns.services.history import changes, corrections
from campaigns.services.posts import mark_posted, note_copy
from tests.alerts.helpers import infect
from tests.requests.helpers import post
from tests.support.table import act, campaign_state, draft, skip


def mark(member, stamp=None):
    mark_posted(member, campaign_state(member).live[0].id, stamp or post(member).stamp)


def news(member):
    return post(member).news.splitlines()[1:]


def bruise(gm, who, name):
    return act(gm, "wound", who=who, name=name, kind="closed", pain=1)


def test_it_begins_after_the_mark_even_within_one_second(gm, player, other_player, ada):
    bruise(gm, ada, "Kick")
    mark(player)
    assert post(player).news == ""
    bruise(gm, ada, "Punch")
    assert news(player) == ["Ada: hurt · new: Punch (light)"]
    assert news(other_player) == ["Ada: hurt · new: Kick (light), Punch (light)"]


def test_the_mark_does_not_pass_over_what_came_after_the_copy(gm, player, ada):
    copied = post(player).stamp
    bruise(gm, ada, "Kick")
    with pytest.raises(Stale):
        mark(player, copied)
    assert news(player)[-1] == "Ada: hurt · new: Kick (light)"


def test_only_what_was_copied_is_marked_though_the_page_has_moved_on(gm, player, ada):
    bruise(gm, ada, "Kick")
    note_copy(player, campaign_state(gm).live[0].id, post(player).stamp)
    bruise(gm, ada, "Punch")
    mark(player)
    assert news(player) == ["Ada: hurt · new: Punch (light)"]
    mark(player)
    assert news(player) == []


def test_a_copy_from_a_page_that_was_behind_marks_nothing(gm, player, ada):
    shown = post(player).stamp
    bruise(gm, ada, "Kick")
    note_copy(player, campaign_state(gm).live[0].id, shown)
    with pytest.raises(Stale):
        mark(player)
    assert news(player)[-1] == "Ada: hurt · new: Kick (light)"


def test_a_secret_does_not_disturb_the_mark(gm, player, ada):
    copied = post(player).stamp
    infect(gm, ada)
    mark(player, copied)
    assert post(player).news == ""


def test_what_is_dated_back_to_before_the_mark_is_news(gm, player, ada):
    skip(gm, "2h")
    mark(player)
    late = draft(gm, "wound", who=ada, name="Kick", kind="closed", pain=1)
    corrections.commit(gm, changes.backdating(late, 60))
    assert news(player) == ["Ada: fit → hurt · new: Kick (light)"]


def test_an_undo_is_news_only_if_what_it_undid_was_posted(gm, player, ada):
    posted = bruise(gm, ada, "Kick")
    mark(player)
    for key in (bruise(gm, ada, "Punch"), posted):
        corrections.commit(gm, changes.undoing(key))
    assert news(player) == ["Corrected: Ada: Kick: light. (undone by gwen)", "Ada: hurt → fit"]


def test_time_that_is_played_again_is_news_again(gm, player, ada, cut):
    skip(gm, "90min", key="a" * 12)
    mark(player)
    corrections.commit(gm, changes.undoing("a" * 12))
    skip(gm, "70min")
    assert news(player)[-1] == "Ada: badly hurt · worse: Sword cut (serious)"


def test_it_is_bounded_and_says_so(gm, player, ada):
    for name in "ABCDEF":
        bruise(gm, ada, name)
    assert news(player)[0].endswith("C (light), D (light) and 2 more")
