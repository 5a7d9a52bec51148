import pytest
from django.urls import reverse

from campaigns.models import User
from campaigns.services.errors import Refusal
from campaigns.services.members.first_account import claim_site, first_account_path
from tests.members.helpers import sign_up, signed_in_as

pytestmark = pytest.mark.django_db


@pytest.fixture
def open_door(settings):
    settings.OPEN_SIGNUP = True
    return reverse("account_signup")


def test_the_first_link_makes_the_owner_and_then_stops_working(client_for):
    path, client = first_account_path(), client_for(None)
    sign_up(client, path)
    assert User.objects.get(username=signed_in_as(client)).is_superuser
    assert first_account_path() is None
    assert sign_up(client_for(None), path, "second").status_code == 404
    assert User.objects.count() == 1


def test_the_first_link_outlasts_restarts_and_ordinary_accounts(cast):
    path = first_account_path()
    assert not cast.gm.user.is_superuser
    assert first_account_path() == path


def test_a_used_first_link_stays_dead_when_the_owner_is_gone(client_for):
    path = first_account_path()
    sign_up(client_for(None), path)
    User.objects.all().delete()
    assert first_account_path() not in (path, None)
    assert client_for(None).get(path).status_code == 404


def test_of_two_who_open_the_first_link_at_once_only_one_owns_the_site(gm, outsider):
    token = first_account_path().split("/")[-2]
    claim_site(gm.user, token)
    with pytest.raises(Refusal):
        claim_site(outsider, token)


def test_a_guessed_first_link_makes_no_account(client):
    first_account_path()
    assert sign_up(client, reverse("first_account", args=["guess"])).status_code == 404
    assert not User.objects.exists()


def test_sign_up_is_closed_by_default(client):
    assert "by invitation" in sign_up(client, reverse("account_signup")).text
    assert not User.objects.exists()


def test_open_sign_up_makes_an_ordinary_account(client, open_door):
    sign_up(client, open_door)
    assert signed_in_as(client) == "nell"
    assert not User.objects.get().is_staff


@pytest.mark.parametrize(
    ("guess", "kept"), [("Europe/Berlin", "Europe/Berlin"), ("Etc/Unknown", "UTC"), ("", "UTC")]
)
def test_the_browsers_time_zone_is_kept_if_it_exists(client, open_door, guess, kept):
    sign_up(client, open_door, time_zone=guess)
    assert User.objects.get().time_zone == kept


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("username", "GWEN"),
        ("username", "pia@example.com"),
        ("username", "n" * 31),
        ("email", "gwen@example.com"),
        ("password1", "password"),
    ],
)
def test_a_bad_sign_up_is_refused_beside_its_field(client, open_door, gm, field, value):
    assert f'id="id_{field}_error"' in sign_up(client, open_door, **{field: value}).text
    assert User.objects.count() == 1


def test_a_mail_server_that_is_down_does_not_break_a_sign_up(client, open_door, monkeypatch):
    def refuse(message):
        raise ConnectionRefusedError

    monkeypatch.setattr("django.core.mail.EmailMessage.send", refuse)
    page = sign_up(client, open_door, email="nell@example.com").text
    assert "could not be sent" in page
    assert "email sent" not in page
    assert signed_in_as(client) == "nell"
