"""A row carries more than its viewer may know, so no page of the product's is handed one."""

import pytest
from django.db.models import Model
from django.template.backends.jinja2 import Template

from tests.urls.doors import readable_by


@pytest.mark.parametrize("role", ["gm", "player"])
def test_a_campaigns_pages_are_handed_sheets_and_never_rows(role, cast, client_for, monkeypatch):
    handed, render = {}, Template.render

    def noting(template, context=None, request=None):
        handed.update({(template.origin.template_name, n): v for n, v in context.items()})
        return render(template, context, request)

    monkeypatch.setattr(Template, "render", noting)
    client = client_for(getattr(cast, role))
    for door in readable_by(role):
        if door.in_a_campaign:
            client.get(door.path(cast))

    assert ("board/page.html", "member") in handed
    assert [place for place, value in handed.items() if isinstance(value, Model)] == []
