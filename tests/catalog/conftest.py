import io

import pytest
from django.urls import reverse

from campaigns.catalog.cells import cells_of
from campaigns.catalog.formats import read_file
from campaigns.catalog.importing import plan_import
from campaigns.models import Campaign, Disease
from campaigns.services.campaign.founding import found_campaign
from tests.conftest import make_user

DISEASES = (
    "name,strength,delay,healing,mental,symptoms\n"
    'Fièvre lente,5,36 hours,2d,yes,"Chills, then “sweats”"\n'
    "Bog cough,0,1d4+1 days,1 week,no,\n"
)


def admin_url(page, *args, kind="disease"):
    return reverse(f"admin:campaigns_{kind}_{page}", args=args)


def rows_of(data, name="file.csv", kind=Disease):
    content = data.encode() if isinstance(data, str) else data
    return read_file(kind, name, io.BytesIO(content)).rows


def as_read(data, name="file.csv", kind=Disease):
    changes = plan_import(kind, Campaign(), rows_of(data, name, kind))
    return [cells_of(change.entry) for change in changes]


def make_disease(campaign, name="Ague", **fields):
    fields = {"strength": 5, "healing": "2 days"} | fields
    return Disease.objects.create(campaign=campaign, name=name, **fields)


@pytest.fixture
def ague(campaign):
    return make_disease(campaign)


@pytest.fixture
def cold(db):
    return Disease.objects.get(campaign=None, name="Common cold")


@pytest.fixture
def rival(db):
    """The GM of another campaign."""
    return found_campaign(make_user("rex"), Campaign(name="The Salt Road"))


@pytest.fixture
def site_owner(outsider):
    outsider.is_superuser = True
    outsider.save()
    return outsider
