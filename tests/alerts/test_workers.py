"""The real server, with its real Celery workers."""

from campaigns.config.celery import app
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
        "from campaigns.services.alerts.subscriptions import set_webhook\n"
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


def test_sending_has_a_queue_of_its_own():
    assert app.amqp.router.route({}, "campaigns.tasks.deliver")["queue"].name == "messages"
