from datetime import timedelta

from allauth.account.models import EmailAddress

from campaigns import tasks
from campaigns.models import Dispatch
from campaigns.services import errands
from campaigns.services.outbox import word_dispatch
from campaigns.sheets.alerts.inbox import alert_sheets
from tests.support.table import act


def alerts(seat):
    """Each message in the app, oldest first, as its lines."""
    return [each.lines for each in alert_sheets(seat.alerts.order_by("pk"))]


def posts(seat):
    """The same for those that wait to go to the campaign's channel."""
    waiting = Dispatch.objects.filter(campaign=seat.campaign_id, seat=None)
    return [word_dispatch(each) for each in waiting.order_by("pk")]


def work(wall=None, **span):
    """Let real time pass, then sweep until nothing is due."""
    if wall:
        wall.shift(timedelta(**span))
    for _ in range(100):
        if not errands.anything_due():
            return
        tasks.sweep()
    raise AssertionError("Something stays due.")


def confirm_email(seat):
    user = seat.user
    EmailAddress.objects.create(user=user, email=user.email, verified=True, primary=True)


def cut(gm, who):
    """It turns critical in 2 hours, fells in 3 and kills in 4."""
    return act(gm, "wound", who=who, name="Sword cut", kind="open", pain=2)


def infect(gm, who, **fields):
    fields = {"pain": 1, "delay": "1d", "healing": "1d", "name": "Marsh fever"} | fields
    return act(gm, "disease", who=who, **fields)
