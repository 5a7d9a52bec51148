"""A stand-in for the workers."""

from campaigns import tasks


def run_tasks_at_once(monkeypatch):
    """Have the tasks that a sweep queues run in its place."""
    for task in (
        tasks.settle_batch,
        tasks.look_ahead,
        tasks.run_job,
        tasks.deliver,
        tasks.deliver_email,
    ):
        monkeypatch.setattr(task, "delay", task.run)
