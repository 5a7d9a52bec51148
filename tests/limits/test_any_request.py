"""Hostile values at every address and in every form.

The dice are seeded by the test's name and `--hypothesis-seed`. Each request stands alone and has
one spoilt field, so a failure needs no shrinking.
"""

import random
import socket
from copy import deepcopy
from urllib.parse import quote, urlsplit

import pytest
from django.core.cache import cache
from django.db import transaction
from django.http import QueryDict
from django.urls import reverse

from campaigns.forms.actions import groups_of
from campaigns.models import Campaign
from campaigns.services.campaign.samples import found_sample
from campaigns.services.history.verifying import verify
from campaigns.services.members.tokens import make_token
from rules.rulesets import RULESETS
from tests.catalog.conftest import admin_url, make_disease
from tests.limits.hostile import encode, forms_on, spoil
from tests.support.properties import command_line
from tests.support.table import act
from tests.urls.doors import IN, all_doors

pytestmark = pytest.mark.both_databases

ROUNDS = command_line.examples or 5  # for each way in
FORM = "application/x-www-form-urlencoded"


class CarelessVisitor:
    def __init__(self, client, campaign, seed, asked):
        self.client, self.campaign, self.asked = client, campaign, asked
        self.changed = set()  # the addresses at which something took effect
        self.dice = random.Random(seed)
        rows = (campaign.memberships, campaign.characters, campaign.parties, campaign.actions)
        self.ids = [getattr(row, "key", row.pk) for each in rows for row in each.all()[:3]]

    def send(self, method, path, data=None):
        """Whatever it changes is checked, and then taken back so that the next starts afresh."""
        cache.clear()
        cookies, before = deepcopy(self.client.cookies), self._revision()
        headers = self.dice.choice([{}, {"HX-Request": "true"}])
        with transaction.atomic():
            if method == "GET":
                path, data = f"{urlsplit(path).path}?{encode(data or {})}", None
            body = encode(data or {})
            response = self.client.generic(method, path, body, FORM, headers=headers)
            assert response.status_code < 500 or "healthz" in path
            if self._revision() not in (before, None):
                self.changed.add(urlsplit(path).path)
                assert verify(self.campaign.pk) == []
                assert self.client.get(reverse("board", args=[self.campaign.pk])).status_code < 500
            transaction.set_rollback(True)
        self.client.cookies = cookies
        return response

    def pester(self, method, path, data, rounds=None):
        self.asked.clear()
        self.send(method, path, data)
        names = sorted((self.asked | data.keys()) - {"csrfmiddlewaretoken"})
        for _ in range((rounds or ROUNDS) if names else 0):
            self.send(method, path, spoil(data, names, self.dice, self.ids))

    def pester_forms(self, page):
        forms = list(forms_on(self.client.get(page, follow=True).content, page))
        forms = [form for form in forms if form[1] != reverse("account_logout")]
        for method, path, data in self.dice.sample(forms, min(len(forms), ROUNDS // 2 + 1)):
            self.pester(method, path, data)

    def _revision(self):
        return Campaign.objects.filter(pk=self.campaign.pk).values_list("revision").first()


@pytest.fixture
def visit(request, client_for, monkeypatch):
    """Notes each name that a view looks for, so that no list of them can fall behind."""
    asked = set()

    def noting(method):
        return lambda self, name, *rest: asked.add(name) or method(self, name, *rest)

    for method in ("__getitem__", "__contains__", "getlist"):
        monkeypatch.setattr(QueryDict, method, noting(getattr(QueryDict, method)))
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: pytest.fail("It reached out."))
    seed = request.node.name + (command_line.seed or "")
    return lambda who, campaign: CarelessVisitor(client_for(who), campaign, seed, asked)


@pytest.mark.parametrize("door", all_doors(), ids=repr)
def test_nothing_sent_to_an_address_breaks_it(door, cast, gm, ada, bo, visit):
    act(gm, "wound", who=ada, kind="open", pain=3)
    path = door.path(cast)
    roles = [role for role in ("player", "anonymous") if door.access["GET"][role] == IN]
    for role in ["gm", *roles[-1:]]:
        visitor = visit(getattr(cast, role), gm.campaign)
        if door.name.startswith("api:"):
            visitor.client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {make_token(gm.user, 'Bot')}"
        for method in [door.only] if door.only else ["GET", "POST"]:
            asked = door.data | visitor.dice.choice([*door.asks(cast)] or [{}])
            visitor.pester(method, path, dict(QueryDict(encode(asked)).lists()))
            if door.arguments:
                blank = door.path(cast, **dict.fromkeys(door.arguments, "BLANK"))
                for wrong in ("\0", "9" * 30, "x" * 5000, visitor.dice.choice(visitor.ids)):
                    visitor.send(method, blank.replace("BLANK", quote(wrong)))
        if door.only != "POST":
            visitor.pester_forms(path)


@pytest.mark.slow
@pytest.mark.parametrize("ruleset", RULESETS)
def test_nothing_typed_into_an_action_form_breaks_it(ruleset, outsider, visit):
    gm = found_sample(outsider, ruleset)
    Campaign.objects.update(imperial=ruleset != "totte")
    visitor = visit(gm, gm.campaign)
    for form in (form for group in groups_of(ruleset).values() for form in group):
        page = reverse("action", args=[gm.campaign_id, form.do])
        visitor.pester("GET", page, {}, rounds=2)
        for method, path, data in forms_on(visitor.client.get(page).content, page):
            if urlsplit(path).path == page:
                visitor.pester(method, path, data)
    assert len(visitor.changed) >= 15  # or the forms are filled in too badly to reach the rules


@pytest.mark.parametrize("query", ["_to_field=", "_to_field=seed", "_changelist_filters=%5B"])
def test_the_admins_own_parameters_do_not_break_it(query, gm, client_for):
    path = admin_url("change", make_disease(gm.campaign).pk)
    assert client_for(gm).get(f"{path}?{query}").status_code in (200, 400)


def test_a_next_page_that_is_no_address_is_passed_over(gm, client_for):
    assert client_for(gm).get(reverse("account_login"), {"next": "//["}).url == reverse("home")
