"""A GM reaches the library and their own campaigns' rows, whichever way they come."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from campaigns.models import Disease, Role
from tests.catalog.conftest import DISEASES, admin_url, make_disease

FIELDS = {"name": "Flux", "strength": 9, "healing": "1d", "contagion": 0}
LIST = admin_url("changelist")


@pytest.fixture
def secret(rival):
    return make_disease(rival.campaign, "Zymotic blight")


@pytest.fixture
def client(client_for, gm):
    return client_for(gm)


def test_the_signed_out_go_to_the_products_own_sign_in(client_for):
    assert client_for(None).get(LIST).url == f"{reverse('account_login')}?next={LIST}"


@pytest.mark.parametrize("door", ["login", "autocomplete", "password_change", "auth/user", "r/1/1"])
def test_the_admins_other_doors_do_not_exist(client_for, site_owner, door):
    assert client_for(site_owner).get(f"{reverse('admin:index')}{door}/").status_code == 404


def test_lists_searches_and_filters_show_nothing_of_another_campaign(client, ague, secret):
    assert "Ague" in client.get(LIST).text
    for query in ({}, {"q": "blight"}, {"catalog": secret.campaign_id}, {"all": ""}):
        page = client.get(LIST, query).text
        assert "Zymotic" not in page
        assert "Salt Road" not in page


def test_an_address_cannot_filter_on_the_campaigns_seed(client, ague):
    assert client.get(LIST, {"campaign__seed__startswith": "a"}).status_code == 400


@pytest.mark.parametrize("page", ["change", "history", "delete"])
def test_another_campaigns_entry_does_not_exist(client, client_for, site_owner, secret, page):
    url = admin_url(page, secret.pk)
    assert client.get(url).status_code == 404
    assert client.post(url, FIELDS | {"post": "yes"}).status_code == 404
    assert client_for(site_owner).get(url).status_code == 404


def test_bulk_actions_pass_over_another_campaign(client, campaign, secret, cold):
    for action in ("delete_selected", f"copy_to_{campaign.pk}"):
        client.post(LIST, {"action": action, "_selected_action": secret.pk, "post": "yes"})
    client.post(LIST, {"action": f"copy_to_{secret.campaign_id}", "_selected_action": cold.pk})
    assert list(Disease.objects.exclude(campaign=None)) == [secret]


def test_a_gm_cannot_add_or_import_outside_their_campaigns(client, campaign, rival):
    before = Disease.objects.count()
    upload = {"catalog": campaign.pk, "file": SimpleUploadedFile("a.csv", DISEASES.encode())}
    rows = client.post(admin_url("import"), upload).context_data["rows"]
    for catalog in (rival.campaign_id, "library"):
        added = client.post(admin_url("add"), FIELDS | {"catalog": catalog})
        imported = client.post(admin_url("import"), {"catalog": catalog, "rows": rows})
        assert "Select a valid choice" in added.text
        assert "Select a valid choice" in imported.text
    assert Disease.objects.count() == before


def test_an_entry_cannot_be_moved(client, campaign, ague, rival):
    client.post(admin_url("change", ague.pk), FIELDS | {"catalog": rival.campaign_id})
    ague.refresh_from_db()
    assert (ague.name, ague.campaign) == ("Flux", campaign)


def test_another_campaign_cannot_be_exported(client, secret):
    page = client.get(admin_url("export"), {"catalog": secret.campaign_id, "format": "csv"}).text
    assert "Select a valid choice" in page
    assert "Zymotic" not in page


def test_only_the_sites_owner_changes_the_library(client, client_for, site_owner, cold):
    bulk = {"action": "delete_selected", "_selected_action": cold.pk, "post": "yes"}
    assert "Nothing was deleted" in client.post(LIST, bulk, follow=True).text
    assert client.post(admin_url("delete", cold.pk), {"post": "yes"}).status_code == 403
    assert client.post(admin_url("change", cold.pk), FIELDS).status_code == 403
    client_for(site_owner).post(admin_url("change", cold.pk), FIELDS)
    cold.refresh_from_db()
    assert (cold.name, cold.campaign) == ("Flux", None)


def test_a_co_gm_who_steps_down_loses_the_admin_at_once(client_for, co_gm, ague):
    client = client_for(co_gm)
    assert client.get(admin_url("change", ague.pk)).status_code == 200
    co_gm.role = Role.PLAYER
    co_gm.save()
    assert client.get(admin_url("change", ague.pk)).status_code == 403


def test_a_gm_of_one_campaign_sees_nothing_of_one_they_play_in(client, gm, secret):
    secret.campaign.memberships.create(user=gm.user)
    assert client.get(admin_url("change", secret.pk)).status_code == 404


def test_an_archived_campaign_is_read_only_and_a_deleted_one_is_gone(client, campaign, ague):
    url = admin_url("change", ague.pk)
    campaign.archived_at = timezone.now()
    campaign.save()
    assert (client.get(url).status_code, client.post(url, FIELDS).status_code) == (200, 403)
    campaign.deleted_at = timezone.now()
    campaign.save()
    assert client.get(url).status_code == 403
