from django.contrib.auth import get_user
from django.urls import reverse

from tests.conftest import PASSWORD


def sign_up(client, path, name="nell", **more):
    return client.post(path, {"username": name, "password1": PASSWORD, **more}, follow=True)


def sign_in(client, login, password=PASSWORD):
    return client.post(reverse("account_login"), {"login": login, "password": password})


def signed_in_as(client):
    return get_user(client).username
