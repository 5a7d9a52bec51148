"""What a card says when it is folded, and which buttons it offers."""

import pytest
from django.urls import reverse

from campaigns.sheets.characters.buttons import move_buttons
from tests.support import table
from tests.support.table import act, add


def board(client, member):
    return client.get(reverse("board", args=[member.campaign_id])).text


def is_open(page, who):
    return f'data-card="{who}" open' in page


def test_cards_start_open_until_there_is_much_to_show(client_for, gm, ada, bo):
    assert is_open(board(client_for(gm), gm), ada)
    for name in ("Cy", "Di"):
        add(gm, name)
    assert not is_open(board(client_for(gm), gm), ada)


def test_the_readers_choice_wins_and_nonsense_is_passed_over(client_for, gm, ada, bo):
    client = client_for(gm)
    client.cookies["cards"] = f"{ada}:0|::|nobody:1|"
    page = board(client, gm)
    assert (is_open(page, ada), is_open(page, bo)) == (False, True)


def test_what_has_cost_nothing_yet_has_no_row(client_for, gm, ada):
    act(gm, "set", who=ada, exertion="moderate")
    page = board(client_for(gm), gm)
    assert "Fatigue: " in page
    assert 'class="condition"' not in page


@pytest.mark.parametrize(
    ("move", "label", "opens_form", "takes_target"),
    [
        ("clean", "Clean", False, True),
        ("breathe", "Give air", False, False),
        ("antidote", "Antidote", True, True),
        ("treat", "Treat", True, True),
    ],
)
def test_a_step_describes_its_own_button(move, label, opens_form, takes_target):
    button = move_buttons("totte")[move]
    assert (button.label, button.opens_form, button.takes_target) == (
        label,
        opens_form,
        takes_target,
    )


def test_a_row_names_the_most_pressing_harm_first_and_effects_apart(gm, ada):
    act(gm, "wound", who=ada, name="Bruise", kind="closed", pain=2)
    act(gm, "wound", who=ada, name="Nick", kind="open", pain=1)
    act(gm, "effect", who=ada, name="Bless", lasts="1m", tone="good")
    (card,) = table.board(gm).characters
    assert card.troubles == ["Nick", "Bruise"]
    assert [each.name for each in card.effects] == ["Bless"]
    assert card.next_step[0] == "worsening"


def test_a_companions_wound_shows_its_pain(gm, player, ada, bo):
    act(gm, "wound", who=bo, kind="open", pain=3)
    (wound,) = table.board(player).characters[1].conditions
    assert (wound.pain, wound.says) == (3, "")
