import pytest
from django.urls import reverse

from campaigns.services.clock.settling import look
from campaigns.services.errors import Refusal
from campaigns.services.requests import asking
from campaigns.sheets.posts.news import post_sheet
from campaigns.sheets.requests import request_sheets
from campaigns.sheets.visibility import Viewer
from tests.support.table import campaign_state, draft


def ask(member, do, **fields):
    """Returns the key, of the action or of the request."""
    asked = draft(member, do, **fields)
    asking.ask(member, asked)
    return asked.key


def refusal(member, do, **fields):
    with pytest.raises(Refusal) as caught:
        ask(member, do, **fields)
    return caught.value.field, str(caught.value)


def inbox(member):
    member.campaign.refresh_from_db()
    return [(each.status, each.summary) for each in request_sheets(look(Viewer.of(member)))]


def post(member, party=None):
    member.campaign.refresh_from_db()
    return post_sheet(member, party or campaign_state(member).live[0].id)


def path(name, member, *args):
    return reverse(name, args=[member.campaign_id, *args])
