"""Styles and scripts come joined and compressed, and pages compressed."""

import gzip
import re

import pytest
from django.templatetags.static import static
from django.urls import reverse


def bundle(client, name, **headers):
    return client.get(reverse("bundle", args=[name]), headers=headers)


def test_every_stylesheet_but_the_admins_is_in_the_one_with_the_tokens_first(client, settings):
    css = bundle(client, "site.css").text
    for path in (settings.ASSETS_DIR / "static/css").glob("*.css"):
        if path.stem != "tokens":
            assert (path.read_text() in css) != path.stem.startswith("admin"), path.name
    assert css.startswith("@font-face")


def test_what_the_stylesheet_refers_to_is_served(client):
    addresses = re.findall(r'url\("(.*?)"\)', bundle(client, "site.css").text)
    assert {client.get(address).status_code for address in addresses} == {200}


@pytest.mark.parametrize("name", ["site.css", "site.js", "board.js"])
def test_a_bundle_is_compressed_and_kept_for_good(client, name):
    response = bundle(client, name, accept_encoding="gzip")
    assert gzip.decompress(response.content) == bundle(client, name).content
    assert "immutable" in response["Cache-Control"]


def test_an_unknown_bundle_is_not_found_and_not_kept(client):
    response = bundle(client, "admin.css")
    assert (response.status_code, response["Cache-Control"]) == (404, "no-store")


def test_pages_and_other_static_files_are_compressed(client_for, gm):
    for path in (reverse("board", args=[gm.campaign_id]), static("admin/css/base.css")):
        response = client_for(gm).get(path, headers={"accept-encoding": "gzip"})
        assert response["Content-Encoding"] == "gzip"


def test_no_page_links_a_stylesheet_of_its_own(settings):
    templates = (settings.ASSETS_DIR / "templates").rglob("*.html")
    assert [t.name for t in templates if 'rel="stylesheet"' in t.read_text()] == ["base.html"]
