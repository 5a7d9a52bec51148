"""What players wrote and asked for, after an export and an import."""

import json

import pytest

from campaigns.services.actions import notes
from campaigns.services.characters.editing import edit_character
from campaigns.services.errors import Refusal
from campaigns.services.requests import asking
from campaigns.services.requests.approving import approve
from campaigns.transfer.exporting import export_campaign
from campaigns.transfer.importing import import_campaign
from tests.alerts.helpers import alerts, cut
from tests.requests.helpers import ask, inbox, path
from tests.support.table import act, board


def copied(gm, *players):
    new_gm = import_campaign(gm.user, export_campaign(gm))
    return new_gm, *(new_gm.campaign.memberships.create(user=each.user) for each in players)


def test_authors_can_still_edit_their_notes_and_no_others(gm, player, client_for):
    gms, pias = ask(gm, "note", note="Nroth"), ask(player, "note", note="Suoth")
    gm, player = copied(gm, player)
    for member, key, text in ((gm, gms, "North"), (player, pias, "South")):
        client, page = client_for(member), path("edit_note", member, key)
        assert page in client.get(path("journal", member)).text
        assert "Save" in client.get(page).text
        client.post(page, {"note": text})
    for member, key in ((gm, pias), (player, gms)):
        with pytest.raises(Refusal):
            notes.edit_note(member, key, "West", "")
    assert [line.note for line in board(gm).journal] == ["South", "North"]


def test_a_private_note_is_still_for_the_same_player(gm, player, other_player, ada):
    act(gm, "note", who=ada, audience="owner", note="You are the heir.")
    gm, player, other_player = copied(gm, player, other_player)
    for member, reads in ((other_player, False), (player, True)):
        edit_character(gm, ada, {}, player=member)
        assert ("heir" in repr(board(member))) == reads


def test_waiting_requests_are_kept_and_are_still_their_askers(gm, player, other_player, ada, bo):
    asking.withdraw(player, ask(player, "fall", who=ada, metres=9))
    plea = ask(player, "treat", who=ada, target=cut(gm, ada), healer=bo, note="Please.")
    fall = ask(player, "fall", who=ada, metres=3)
    waiting = inbox(gm)
    gm, player, other_player = copied(gm, player, other_player)
    assert (inbox(gm), inbox(player), inbox(other_player)) == (waiting, waiting, [])
    asking.withdraw(player, fall)
    approve(gm, plea, when_asked=True)
    assert (gm.campaign.actions.get(key=plea).note, inbox(gm)) == ("Please.", [])
    assert alerts(player) == [[f"Your request was approved: {waiting[0][1]}"]]


@pytest.mark.parametrize(
    "damage",
    [
        {"kind": "rest"},
        {"kind": "ask"},
        {"doer": "nobody"},
        {"step": {"do": "fall", "who": "nobody", "metres": 3}},
        {"step": {"do": "note"}},
        {"name": "x" * 61},
    ],
)
def test_a_damaged_request_is_refused(gm, player, ada, damage):
    ask(player, "fall", who=ada, metres=3)
    file = json.loads(export_campaign(gm))
    file["requests"][0] |= damage
    with pytest.raises(Refusal, match="the requests"):
        import_campaign(gm.user, json.dumps(file).encode())
