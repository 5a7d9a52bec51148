from datetime import timedelta

from allauth.account.models import EmailAddress
from django.utils import timezone

from campaigns import tasks
from campaigns.config.celery import GATHER_EVERY
from campaigns.models import Dispatch
from campaigns.services.alerts.outbox import word_dispatch
from campaigns.services.clock import due_jobs
from campaigns.sheets.alerts.inbox import alert_sheets
from campaigns.sheets.visibility import Viewer, Visibility
from tests.support.table import act


def alerts(member):
    """Each message in the app, oldest first, as its lines."""
    return [each.lines for each in alert_sheets(member.alerts.order_by("pk"))]


def worded(dispatch):
    public = Viewer(dispatch.campaign, party=dispatch.channel)
    reader = Viewer.of(dispatch.member) if dispatch.member else public
    return word_dispatch(dispatch, Visibility(reader))


def posts(member):
    """The same for those that wait to go to the campaign's channel."""
    waiting = Dispatch.objects.filter(campaign=member.campaign_id, member=None)
    return [worded(each) for each in waiting.order_by("pk")]


def work(wall=None, **span):
    """Let real time pass, then do as beat would: a round on each quarter minute, and sweeps."""
    if wall:
        before = _quarter_minute()
        wall.shift(timedelta(**span))
        if _quarter_minute() != before:
            _sweep_until_done()
            tasks.gather()
    _sweep_until_done()


def _quarter_minute():
    return timezone.now().timestamp() // GATHER_EVERY.total_seconds()


def _sweep_until_done():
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


def kick(gm, who, name="Kick"):
    return act(gm, "wound", who=who, name=name, kind="closed", pain=1)
