import pytest
from django.template.loader import render_to_string
from django.test import Client
from django.urls import reverse


def test_a_strangers_campaign_looks_like_one_that_does_not_exist(client_for, campaign, outsider):
    real, unreal = (
        client_for(outsider).get(reverse("people", args=[key])) for key in (campaign.id, "nope")
    )
    assert "Nothing here" in real.text
    assert real.text == unreal.text


def test_a_player_is_told_that_a_page_is_not_theirs(client_for, player):
    page = client_for(player).get(reverse("settings", args=[player.campaign_id]))
    assert "Your role does not allow it" in page.text


def test_a_form_without_its_token_is_told_what_to_do(db):
    page = Client(enforce_csrf_checks=True).post(reverse("account_login"))
    assert (page.status_code, "That form has expired" in page.text) == (403, True)


@pytest.mark.parametrize("status", [400, 429, 500])
def test_the_page_for_a_failure_needs_no_request_and_no_database(status):
    assert "Go to my campaigns" in render_to_string(f"{status}.html")


def test_htmx_is_told_of_an_expired_sign_in_and_not_redirected(client, campaign):
    path = reverse("people", args=[campaign.id])
    assert client.get(path, headers={"HX-Request": "true"}).status_code == 401


def test_signing_in_after_pressing_a_button_leads_to_a_page(client, campaign):
    response = client.post(reverse("archive_campaign", args=[campaign.id]))
    assert response.url == reverse("account_login") + "?next=/"
