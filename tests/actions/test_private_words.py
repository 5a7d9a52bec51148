"""Notes for one player, and a player's own remarks."""

from campaigns.services.characters.editing import edit_character
from campaigns.services.characters.sharing import share
from campaigns.services.clock.settling import look
from campaigns.services.requests.approving import approve
from campaigns.sheets.board import board_sheet
from campaigns.sheets.visibility import Viewer
from tests.alerts.helpers import infect
from tests.requests.helpers import ask, path
from tests.support.table import act, add, board


def words(member):
    return [line.note for line in board(member).journal if line.note]


def test_a_private_note_stays_with_the_player_it_was_written_for(gm, player, other_player, ada):
    act(gm, "note", who=ada, audience="owner", note="You are the heir.")
    ask(player, "note", who=ada, audience="owner", note="I will betray them.")
    act(gm, "note", who=ada, note="Ada sings.")
    edit_character(gm, ada, {}, player=other_player)
    assert words(other_player) == ["Ada sings."]
    edit_character(gm, ada, {}, player=player)
    assert words(player) == words(gm) == ["Ada sings.", "I will betray them.", "You are the heir."]


def test_a_share_link_shows_the_notes_of_the_present_player_alone(gm, other_player, ada):
    act(gm, "note", who=ada, audience="owner", note="For Pia.")
    edit_character(gm, ada, {}, player=other_player)
    act(gm, "note", who=ada, audience="owner", note="For Otto.")

    def shared():
        visibility = look(Viewer(share(gm, ada).character.campaign, character=ada))
        return [
            line.note
            for line in board_sheet(visibility, visibility.party_state()).journal
            if line.note
        ]

    assert shared() == ["For Otto."]
    edit_character(gm, ada, {}, player=None)
    assert shared() == []


def test_a_note_written_before_anyone_plays_them_goes_to_the_first(gm, player, other_player):
    cid = add(gm, "Cid")
    act(gm, "note", who=cid, audience="owner", note="You owe the duke.")
    edit_character(gm, cid, {}, player=player)
    assert words(player) == ["You owe the duke."]
    edit_character(gm, cid, {}, player=other_player)
    assert words(other_player) == []


def test_only_a_private_note_is_marked_as_one(gm, player, ada, client_for):
    act(gm, "note", who=ada, audience="owner", note="Psst.")
    act(gm, "note", who=ada, note="Hear ye.")
    for member in (gm, player):
        page = client_for(member).get(path("journal", gm)).text
        assert page.count(">private<") == page.count("Note by gwen, for pia and the GMs") == 1


def test_a_player_reads_their_own_remark_on_an_unknown_ailment_but_not_the_gms(gm, player, ada, bo):
    fever, ague = (infect(gm, ada, delay="0", note="From the marsh.") for _ in range(2))
    ask(player, "treat", who=ada, target=fever, healer=ada, note="Willow bark.")
    approve(
        gm, ask(player, "treat", who=ada, target=ague, healer=bo, note="Help."), when_asked=False
    )
    cid = add(gm, "Cid", player)
    act(gm, "treat", who=cid, target=infect(gm, cid, delay="0"), healer=cid, note="Marsh fever.")
    assert words(player) == ["Help.", "Willow bark."]
