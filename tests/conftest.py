"""The cast: Gwen runs The Long Pass with Cole's help, Pia and Otto play, and Una is a stranger."""

from datetime import timedelta

import pytest
from django.core.cache import cache
from django.test import Client

from campaigns.models import Campaign, Membership, Role, User
from campaigns.services.campaign.founding import found_campaign
from campaigns.services.clock import controls
from campaigns.services.members.invitations import invite
from tests.support.table import act, add, skip
from tests.urls.doors import Cast

PASSWORD = "a long walk in the snow"


def make_user(name):
    return User.objects.create_user(name, f"{name}@example.com", PASSWORD)


def client_for(who):
    """A client signed in as a membership's user or as a user; for None, an anonymous one."""
    client = Client()
    if who is not None:
        client.force_login(who.user if isinstance(who, Membership) else who)
    return client


@pytest.fixture(name="client_for")
def client_for_fixture(db):
    return client_for


@pytest.fixture(autouse=True)
def _forget_rate_limits():
    cache.clear()


@pytest.fixture
def gm(db):
    return found_campaign(make_user("gwen"), Campaign(name="The Long Pass"))


@pytest.fixture
def campaign(gm):
    return gm.campaign


@pytest.fixture
def co_gm(campaign):
    return campaign.memberships.create(user=make_user("cole"), role=Role.CO_GM)


@pytest.fixture
def player(campaign):
    return campaign.memberships.create(user=make_user("pia"))


@pytest.fixture
def other_player(campaign):
    return campaign.memberships.create(user=make_user("otto"))


@pytest.fixture
def outsider(db):
    return make_user("una")


@pytest.fixture
def invitation(gm):
    return invite(gm, timedelta(days=7))


@pytest.fixture
def cast(request):
    return Cast(request)


@pytest.fixture
def ada(gm, player):
    """The key of Pia's character."""
    return add(gm, "Ada", player)


@pytest.fixture
def bo(gm, other_player):
    """The key of Otto's character, a good healer."""
    return add(gm, "Bo", other_player, healing=14)


@pytest.fixture
def bled_out(gm, ada, bo):
    controls.change_settings(gm, safety_stop=False)
    cut = act(gm, "wound", who=ada, name="Cut", kind="open", pain=2)
    skip(gm, "1d", key="theskip")
    return cut
