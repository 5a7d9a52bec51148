"""Two campaigns of one name, wherever one user sees them listed."""

import pytest
from django.urls import reverse

from campaigns.models import Campaign
from campaigns.sending import deliver
from campaigns.services.alerts.outbox import tell_gms
from campaigns.services.campaign.founding import found_campaign
from campaigns.sheets.alerts.facts import Text
from campaigns.sheets.campaign.names import campaign_names
from tests.alerts.helpers import confirm_email
from tests.catalog.conftest import admin_url, make_disease


def found(gm, name):
    return found_campaign(gm.user, Campaign(name=name)).campaign


@pytest.fixture
def twin(gm):
    return found(gm, "The Long Pass")


def test_later_namesakes_take_numbers_that_no_other_name_has(gm, player, twin):
    found(gm, "the long  pass")
    found(gm, "The Long Pass (2)")
    names = ["The Long Pass", "The Long Pass (3)", "the long  pass (4)", "The Long Pass (2)"]
    assert list(campaign_names(gm.user_id).values()) == names
    assert list(campaign_names(player.user_id).values()) == ["The Long Pass"]


def test_every_list_calls_the_second_by_its_number(client_for, gm, player, twin, outsider):
    twin.memberships.create(user=outsider)
    ague, client = make_disease(twin), client_for(gm)
    shown = {
        reverse("home"): "<strong>The Long Pass (2)</strong>",
        reverse("delete_account"): ">The Long Pass (2)</a>",
        admin_url("changelist"): '<td class="field-catalog">The Long Pass (2)</td>',
        admin_url("import"): f'<option value="{twin.pk}">The Long Pass (2)</option>',
        admin_url("change", make_disease(gm.campaign).pk): ">Copy to The Long Pass (2)<",
        admin_url("change", ague.pk): ">Copy to The Long Pass<",
    }
    assert [path for path, html in shown.items() if html not in client.get(path).text] == []


def test_a_campaign_called_library_is_not_taken_for_the_library(client_for, gm):
    found(gm, "Library")
    assert ">Library (campaign)</option>" in client_for(gm).get(admin_url("export")).text


def test_an_alert_says_which_of_them_it_is_about(client_for, gm, twin, settings, mailoutbox):
    settings.SENDS_EMAIL = True
    confirm_email(gm)
    tell_gms(twin, Text("News."))
    deliver(twin.outbox.get().pk)
    assert mailoutbox[0].subject == "[Woundclock] The Long Pass (2): News."
    assert ">The Long Pass (2)</a>" in client_for(gm).get(reverse("alerts")).text
