from datetime import timedelta

from allauth.account.models import EmailAddress

from campaigns import tasks
from campaigns.models import Dispatch
from campaigns.services.alerts.outbox import word_dispatch
from campaigns.services.clock import due_jobs
from campaigns.sheets.alerts.inbox import alert_sheets
from tests.support.table import act


def alerts(member):
    """Each message in the app, oldest first, as its lines."""
    return [each.lines for each in alert_sheets(member.alerts.order_by("pk"))]


def posts(member):
    """The same for those that wait to go to the campaign's channel."""
    waiting = Dispatch.objects.filter(campaign=member.campaign_id, member=None)
    return [word_dispatch(each) for each in waiting.order_by("pk")]


def work(wall=None, **span):
    """Let real time pass, then sweep until nothing is due."""
    if wall:
        wall.shift(timedelta(**span))
    for _ in range(100):
        if not due_jobs.anything_due():
            return
        tasks.sweep()
    raise AssertionError("Something stays due.")


def confirm_email(member):
    user = member.user
    EmailAddress.objects.create(user=user, email=user.email, verified=True, primary=True)


def cut(gm, who):
    """It turns critical in 2 hours, fells in 3 and kills in 4."""
    return act(gm, "wound", who=who, name="Sword cut", kind="open", pain=2)


def infect(gm, who, **fields):
    fields = {"pain": 1, "delay": "1d", "healing": "1d", "name": "Marsh fever"} | fields
    return act(gm, "disease", who=who, **fields)
