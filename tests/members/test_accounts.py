import re

import pytest
from allauth.account.models import EmailAddress
from django.urls import reverse

from campaigns.models import Campaign, User
from campaigns.services.campaign.archiving import delete_campaign
from campaigns.services.history import changes, corrections
from tests.alerts.helpers import confirm_email
from tests.conftest import PASSWORD
from tests.members.helpers import sign_in, signed_in_as
from tests.support.table import act, add, board, pains

NEW_PASSWORD = {"password1": "seven silver spoons", "password2": "seven silver spoons"}


@pytest.mark.parametrize("login", ["gwen", "Gwen", "GWEN@example.com"])
def test_one_signs_in_by_name_or_by_confirmed_email(client, gm, login):
    confirm_email(gm)
    sign_in(client, login)
    assert signed_in_as(client) == "gwen"


def test_five_wrong_passwords_bar_even_the_right_one(client, gm):
    for _ in range(5):
        assert "do not match" in sign_in(client, "gwen", "wrong").text
    assert "Too many failed tries" in sign_in(client, "gwen").text
    assert not signed_in_as(client)


def test_signing_in_never_leads_to_another_site(client, gm):
    path = reverse("account_login", query={"next": "https://elsewhere.example/"})
    assert client.post(path, {"login": "gwen", "password": PASSWORD}).url == "/"


def test_a_new_password_signs_out_other_browsers(client_for, gm):
    here, elsewhere = client_for(gm), client_for(gm)
    here.post(reverse("account_change_password"), {"oldpassword": PASSWORD, **NEW_PASSWORD})
    assert (signed_in_as(here), signed_in_as(elsewhere)) == ("gwen", "")


def test_a_reset_link_sets_a_password_once(client, client_for, gm, emailed_link):
    confirm_email(gm)
    client.post(reverse("account_reset_password"), {"email": "gwen@example.com"})
    client.post(client.get(emailed_link()).url, NEW_PASSWORD)
    assert signed_in_as(client) == "gwen"
    assert User.objects.get().check_password(NEW_PASSWORD["password1"])
    assert "expired or been used" in client_for(None).get(emailed_link()).text


def test_a_reset_for_an_unknown_address_looks_the_same_and_mails_nobody(client, db, mailoutbox):
    page = client.post(reverse("account_reset_password"), {"email": "x@example.com"}, follow=True)
    assert "Check your email" in page.text
    assert mailoutbox == []


def test_a_new_address_takes_the_password_and_a_confirmation(client_for, gm, emailed_link):
    EmailAddress.objects.create(user=gm.user, email=gm.user.email, verified=True, primary=True)
    client = client_for(gm)
    asked = client.post(reverse("account_email"), {"email": "new@example.com", "action_add": ""})
    assert EmailAddress.objects.count() == 1
    assert "new@example.com" in client.post(asked.url, {"password": PASSWORD}, follow=True).text
    assert User.objects.get().email == "gwen@example.com"
    client.post(emailed_link())
    assert User.objects.get().email == "new@example.com"


def test_an_address_can_be_sent_its_link_again_and_removed(client_for, gm, mailoutbox):
    client, address = client_for(gm), {"email": "gwen@example.com"}
    page = client.post(reverse("account_email"), {**address, "action_send": ""}, follow=True)
    assert [mail.to for mail in mailoutbox] == [["gwen@example.com"]]
    assert mailoutbox[0].subject == "[Woundclock] Confirm your address"
    assert "Confirmation email sent" in page.text
    asked = client.post(reverse("account_email"), {**address, "action_remove": ""})
    client.post(asked.url, {"password": PASSWORD}, follow=True)
    assert User.objects.get().email == ""


@pytest.mark.parametrize(("chosen", "kept"), [("Asia/Tokyo", "Asia/Tokyo"), ("Mars/Base", "UTC")])
def test_only_a_real_time_zone_is_saved(client_for, gm, chosen, kept):
    client_for(gm).post(reverse("account"), {"time_zone": chosen})
    assert User.objects.get().time_zone == kept


def delete_account(client, password=PASSWORD):
    return client.post(reverse("delete_account"), {"password": password})


def test_a_deleted_players_character_stays_in_the_game(client_for, campaign, player):
    campaign.characters.create(name="Ada", player=player)
    delete_account(client_for(player))
    assert not User.objects.filter(username="pia").exists()
    assert campaign.characters.get().player is None


def test_deleting_an_account_takes_its_password(client_for, player):
    assert "id_password_error" in delete_account(client_for(player), "wrong").text
    assert User.objects.filter(username="pia").exists()


def test_a_gm_cannot_delete_their_account_from_under_their_players(client_for, gm, player):
    assert "The Long Pass" in delete_account(client_for(gm)).text
    assert gm.campaign.memberships.count() == 2


def test_a_campaign_that_is_the_gms_alone_goes_with_their_account(client_for, gm):
    act(gm, "wound", who=add(gm, "Goblin"), kind="open", pain=2)
    delete_account(client_for(gm))
    assert not Campaign.objects.exists()


def test_a_campaign_already_deleted_does_not_hold_its_gm(client_for, gm, player):
    delete_campaign(gm)
    delete_account(client_for(gm))
    assert list(User.objects.all()) == [player.user]


def test_what_a_deleted_co_gm_did_still_stands(client_for, gm, co_gm, ada):
    act(co_gm, "wound", who=ada, name="Cut", kind="open", pain=2)
    lines = len(board(gm).journal)
    delete_account(client_for(co_gm))
    assert not User.objects.filter(username="cole").exists()
    assert (pains(gm, ada), len(board(gm).journal)) == ([2], lines)


def test_a_deleted_accounts_name_leaves_the_log_and_the_journal(client_for, gm, co_gm, ada):
    cut = act(co_gm, "wound", who=ada, name="Cut", kind="open", pain=2)
    corrections.commit(co_gm, changes.undoing(cut, "wrong target"))
    delete_account(client_for(co_gm))
    assert board(gm).journal[0].struck == "undone by the GM: wrong target"
    assert b"cole" not in client_for(gm).get(reverse("entry", args=[gm.campaign_id, cut])).content


def test_the_sites_only_owner_is_warned_and_must_agree(client_for, outsider):
    User.objects.update(is_superuser=True)
    client = client_for(outsider)
    assert "only owner" in client.get(reverse("delete_account")).text
    assert "id_give_up_site_error" in delete_account(client).text
    assert User.objects.exists()
    client.post(reverse("delete_account"), {"password": PASSWORD, "give_up_site": "on"})
    assert not User.objects.exists()


def test_one_of_two_owners_is_not_asked(client_for, gm, outsider):
    User.objects.update(is_superuser=True)
    client = client_for(outsider)
    assert "only owner" not in client.get(reverse("delete_account")).text
    delete_account(client)
    assert list(User.objects.all()) == [gm.user]


def test_a_reset_lifts_the_bar_on_the_name(client, client_for, gm, emailed_link):
    confirm_email(gm)
    for _ in range(5):
        sign_in(client, "Gwen", "wrong")
    client.post(reverse("account_reset_password"), {"email": "gwen@example.com"})
    client.post(client.get(emailed_link()).url, NEW_PASSWORD)
    elsewhere = client_for(None)
    sign_in(elsewhere, "gwen", NEW_PASSWORD["password1"])
    assert signed_in_as(elsewhere) == "gwen"


def test_the_new_password_pages_give_their_help_in_words(client, client_for, gm, emailed_link):
    confirm_email(gm)
    client.post(reverse("account_reset_password"), {"email": "gwen@example.com"})
    reset = client.get(emailed_link(), follow=True)
    for page in (reset, client_for(gm).get(reverse("account_change_password"))):
        assert "At least 8 characters" in page.text
        assert "&lt;" not in page.text


def test_reloading_the_token_page_makes_no_second_token(client_for, gm):
    client = client_for(gm)

    def filled_in(page):
        return {"name": "Bot", "key": re.search(r'name="key" value="(\w+)"', page.text)[1]}

    form = filled_in(client.get(reverse("tokens")))
    made, reloaded = client.post(reverse("tokens"), form), client.post(reverse("tokens"), form)
    assert "made already" in reloaded.text
    assert gm.user.tokens.count() == 1
    client.post(reverse("tokens"), filled_in(made))
    assert gm.user.tokens.count() == 2
