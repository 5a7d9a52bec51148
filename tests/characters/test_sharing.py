import re

import pytest

from campaigns.services.campaign import archiving
from campaigns.services.characters.editing import edit_character
from campaigns.services.characters.sharing import share, stop_sharing
from campaigns.services.errors import NotAllowed
from campaigns.services.members import roles
from tests.alerts.helpers import infect
from tests.requests.helpers import ask
from tests.support.table import act, add, skip


@pytest.fixture
def link(player, ada):
    return share(player, ada).get_absolute_url()


def test_it_shows_that_one_characters_view_whatever_the_address_says(gm, player, ada, link, client):
    infect(gm, ada, delay="0")
    hers_too = add(gm, "Cy", player)
    infect(gm, hers_too, delay="0", name="Gout", diagnosed=True)
    page = client.get(link, {"as": gm.pk, "only": hers_too}).text
    assert "Unknown ailment" in page
    assert not re.search("Marsh fever|Gout", page)


def test_it_offers_nothing_that_needs_an_account(gm, player, ada, bo, link, client):
    act(gm, "expose", who=ada, type="frostbite", strength=4)
    skip(gm, "3h")
    act(gm, "wound", who=ada, kind="open", pain=1)
    ask(player, "note", note="Brr")
    page = client.get(link).text.partition('<div id="request-trouble"')[0]
    addresses = re.findall(r'(?:href|action|hx-get|hx-post)="(/[^"]*)', page)
    assets = ("/static/", "/bundles/")
    assert [each for each in addresses if not each.startswith(assets)] == [f"{link}poll/"]
    assert "<button" not in page


def test_it_keeps_its_address_to_itself(link, client):
    headers = client.get(link).headers
    assert headers["Referrer-Policy"] == "no-referrer"
    assert "noindex" in headers["X-Robots-Tag"]
    assert "no-store" in headers["Cache-Control"]


def test_it_updates_by_itself_but_not_for_a_secret(gm, ada, link, client):
    seen = {"token": re.search(r'name="token" value="(\w+)"', client.get(link).text)[1]}
    infect(gm, ada)
    assert client.get(f"{link}poll/", seen).status_code == 204
    act(gm, "wound", who=ada, name="Kick", kind="closed", pain=1)
    assert "Kick" in client.get(f"{link}poll/", seen).text


ENDINGS = {
    "revoked": lambda cast: stop_sharing(cast.gm, cast.ada),
    "hidden": lambda cast: act(cast.gm, "set", who=cast.ada, npc=True, hidden=True),
    "deleted": lambda cast: archiving.delete_campaign(cast.gm),
    "player removed": lambda cast: roles.remove_member(cast.gm, cast.player.pk),
    "given away": lambda cast: edit_character(cast.gm, cast.ada, {}, player=cast.other_player),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_dead_link_is_answered_as_one_that_never_was(cast, link, client, ending):
    seen = {"token": re.search(r'name="token" value="(\w+)"', client.get(link).text)[1]}
    assert client.get(f"{link}poll/", seen).status_code == 204
    ENDINGS[ending](cast)
    never = client.get("/shared/never/")
    for answer in (client.get(link), client.get(f"{link}poll/", seen)):
        assert (answer.status_code, answer.text) == (404, never.text)


def test_a_link_stays_dead_when_the_character_is_given_back(cast, link, client):
    edit_character(cast.gm, cast.ada, {}, player=cast.player, name="Adah")
    assert client.get(link).status_code == 200
    for player in (cast.other_player, cast.player):
        edit_character(cast.gm, cast.ada, {}, player=player)
    assert client.get(link).status_code == 404


def test_a_link_made_after_revoking_is_a_new_one(player, ada, link):
    assert share(player, ada).get_absolute_url() == link
    stop_sharing(player, ada)
    assert share(player, ada).get_absolute_url() != link


def test_another_player_cannot_make_one(other_player, ada):
    with pytest.raises(NotAllowed):
        share(other_player, ada)
