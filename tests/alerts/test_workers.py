"""The real server, with its real Celery workers."""

from campaigns import tasks
from campaigns.config.celery import WORKERS, app
from tests.hosting.clocks import is_settled, leave_a_campaign_overdue
from tests.support.discord import TOKEN
from tests.support.processes import wait_until


def test_a_post_from_before_the_start_is_sent_and_a_hanging_receiver_delays_no_clock(
    install, server
):
    install.env["WOUNDCLOCK_PRIVATE_WEBHOOKS"] = "true"
    install.run("migrate")
    leave_a_campaign_overdue(install)
    install.python(
        "from campaigns.discord.connecting import set_webhook\n"
        f"set_webhook(Membership.objects.get(), {server.url!r}, [])"
    )
    server.awake.clear()
    site = install.serve()
    wait_until(lambda: server.posts)

    leave_a_campaign_overdue(install)
    wait_until(lambda: is_settled(install))

    server.awake.set()
    wait_until(lambda: not install.sql("SELECT id FROM campaigns_dispatch"))
    assert TOKEN not in site.output


def test_only_the_clocks_tasks_are_on_the_clocks_queue_and_every_queue_has_a_worker():
    ours = [task for task in app.tasks.values() if task.name.startswith(tasks.__name__)]
    queues = {task.name: app.amqp.router.route({}, task.name)["queue"].name for task in ours}
    assert set(queues.values()) == {queue for queue, _ in WORKERS}
    on_clocks = {name for name, queue in queues.items() if queue == "clocks"}
    assert on_clocks == {tasks.sweep.name, tasks.settle_batch.name}


def test_beat_makes_the_rounds_that_post_a_status(install, server):
    install.env["WOUNDCLOCK_PRIVATE_WEBHOOKS"] = "true"
    install.run("migrate")
    leave_a_campaign_overdue(install)
    install.python(
        "from campaigns.discord.connecting import set_webhook\n"
        f"set_webhook(Membership.objects.get(), {server.url!r}, [], keeps_status=True)"
    )
    install.serve()
    wait_until(lambda: any(each.startswith("**The party, Day ") for each in server.channel()))
