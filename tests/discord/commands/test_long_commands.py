"""Commands that outlast Discord's patience: long ones, and those that a restart cuts short."""

from concurrent.futures import Future
from contextlib import ExitStack
from datetime import timedelta
from threading import Event

import pytest
from django.core.cache import cache

from campaigns.discord.commands import dispatch, follow_ups, responding
from campaigns.models import Job
from campaigns.services.clock import controls
from campaigns.services.jobs import effort, queueing, spare_threads
from campaigns.services.site import heartbeat
from campaigns.timekeeping.pace import RealTime
from rules.quantities.durations import HOUR
from tests.alerts.helpers import cut, work
from tests.support.slash_commands import Chatter, deliver
from tests.support.table import act, pains
from tests.support.workers import run_tasks_at_once

DEFERRED = 5


class Killed(BaseException):
    pass


@pytest.fixture
def long_undo(gm, gwen, ada, monkeypatch):
    """The press of a button that is too much work for a request."""
    act(gm, "wound", who=ada, kind="closed", pain=2)
    press = gwen.button(gwen.send("undo").buttons["Undo it"])
    monkeypatch.setattr(effort, "IMMEDIATE", 10)
    run_tasks_at_once(monkeypatch)
    heartbeat.record()
    return press


def test_a_long_undo_is_a_job_for_the_worker(gm, ada, long_undo, discord):
    for _ in range(2):
        assert deliver(long_undo).json()["type"] == DEFERRED
    assert (Job.objects.get().campaign_id, pains(gm, ada)) == (gm.campaign_id, [2])
    work()
    (answer,) = discord.edits
    assert answer["content"].startswith("Undone: ")
    assert (pains(gm, ada), bytes(Job.objects.get().request)) == ([], b"")


def test_a_job_that_can_no_longer_be_answered_is_not_done(gm, ada, long_undo, time_machine):
    deliver(long_undo)
    time_machine.move_to(timedelta(minutes=16))
    work()
    assert pains(gm, ada) == [2]


def test_a_worker_that_is_killed_after_the_change_still_answers(
    gm, ada, long_undo, discord, monkeypatch
):
    def die(*arguments, **keywords):
        raise Killed

    deliver(long_undo)
    with monkeypatch.context() as patch, pytest.raises(Killed):  # noqa: PT012
        patch.setattr(follow_ups, "send", die)
        work()
    work()
    (answer,) = discord.edits
    assert ("undone" in answer["content"], pains(gm, ada)) == (True, [])


def test_someone_with_too_many_jobs_is_told_so(long_undo, discord, monkeypatch):
    monkeypatch.setattr(queueing, "MOST_UNFINISHED", 0)
    deliver(long_undo)
    assert "still under way" in discord.edits[0]["content"]


@pytest.mark.parametrize("done", [False, True])
def test_a_slow_command_that_a_restart_cuts_short_is_answered_and_applied_once(
    gm, gwen, ada, discord, monkeypatch, done
):
    class Unfinished(Future):
        def result(self):
            raise Killed

    def begin(threads, task):
        if threads is not responding._working or done:
            task()
        return Unfinished()

    monkeypatch.setattr(responding, "_begin", begin)
    monkeypatch.setattr(responding, "PATIENCE_SECONDS", 0)
    with pytest.raises(Killed):
        deliver(gwen.command("harm", amount="1", more="pain: 2", what="Axe"))
    cache.clear()
    run_tasks_at_once(monkeypatch)
    work()
    (answer,) = discord.edits
    assert ("Axe" in answer["content"], pains(gm, ada)) == (True, [2])


def test_with_no_worker_long_undos_take_only_the_spare_threads(gm, gwen, ada, monkeypatch):
    act(gm, "wound", who=ada, kind="closed", pain=2)
    monkeypatch.setattr(effort, "IMMEDIATE", 10)
    with ExitStack() as taken:
        for _ in range(spare_threads.SPARE_THREADS):
            taken.enter_context(spare_threads.spare_thread())
        assert "Other long work is under way" in gwen.send("undo")
        assert "Ada" in gwen.send("party")
    assert "Undone: " in gwen.press(gwen.send("undo"), "Undo it")
    assert pains(gm, ada) == []


def test_suggestions_write_nothing_and_so_wait_for_no_lock(
    gm, gwen, ada, time_machine, django_assert_max_num_queries
):
    cut(gm, ada)
    controls.set_pace(gm, RealTime(rate=HOUR))
    controls.run(gm)
    time_machine.move_to(timedelta(days=1))
    with django_assert_max_num_queries(8) as made:
        assert "Ada" in gwen.suggestions("harm", "who")
    assert all(each["sql"].startswith("SELECT") for each in made.captured_queries)


def test_late_suggestions_leave_what_was_typed_to_be_chosen(discord, monkeypatch):
    go_on = Event()
    monkeypatch.setattr(responding, "PATIENCE_SECONDS", 0)
    monkeypatch.setattr(dispatch, "suggest", lambda interaction: go_on.wait(60))
    try:
        assert Chatter(discord, "pia").suggestions("harm", "who", "Ad") == {"Ad": "Ad"}
    finally:
        go_on.set()
