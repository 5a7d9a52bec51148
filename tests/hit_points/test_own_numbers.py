"""Players keep their own numbers."""

import re

import pytest
from django.urls import reverse

from campaigns.forms.asking import asking_forms
from campaigns.services.campaign.preferences import change_preferences
from campaigns.services.clock.settling import look
from campaigns.services.errors import NotAllowed
from campaigns.services.history import changes, corrections
from campaigns.services.requests.asking import ask
from campaigns.sheets.requests import request_sheets
from campaigns.sheets.visibility import Viewer
from tests.support.table import act, add, board, body, card, draft


def waiting(gm):
    return [each.summary for each in request_sheets(look(Viewer.of(gm)))]


@pytest.fixture
def enter(player, ada, post):
    return lambda do, **data: post(player, "ask", ada, do, **{"who": ada, **data})


def test_entries_apply_at_once_under_the_players_name_and_can_be_undone(gm, player, ada, enter):
    enter("temporary", points=3)
    enter("wound", points=41, scale="half")
    enter("magic", points=4, name="a {potion}")
    enter("hit_die", roll=5)
    enter("effect", name="Bless", lasts="10 rounds", tone="good")
    sheet = card(gm, ada)
    assert (sheet.readings["hp"], sheet.readings["hit_dice"], waiting(gm)) == (24, 2, [])
    assert [each.name for each in sheet.conditions] == ["Bless"]
    assert "Healed by a {potion}: 4 hit points." in [line.text for line in board(gm).journal]
    assert [line.signed for line in board(gm).journal[:5]] == [player.user.username] * 5

    corrections.commit(gm, changes.undoing(gm.campaign.actions.get(do="hit_die").key))
    assert card(gm, ada).readings["hp"] == 17


def test_every_form_of_a_players_opens_without_the_gms_fields(player, ada, client_for, enter):
    for do in asking_forms("hit-points"):
        page = client_for(player).get(reverse("ask", args=[player.campaign_id, ada, do]))
        assert page.status_code == 200
        assert not re.search(r'name="(success|half|when|level)"', page.text)
        assert enter(do, key="").status_code == 422


def test_a_player_can_end_a_good_effect_that_they_know_of_and_no_other(gm, player, ada, post):
    terms = {"Bless": {"tone": "good"}, "Curse": {}, "Luck": {"tone": "good", "known_to": "gm"}}
    for name, each in terms.items():
        effect = act(gm, "effect", who=ada, name=name, lasts="1h", **each)
        post(player, "own_move", do="remove", who=ada, target=effect)
    assert [each.name for each in card(gm, ada).conditions] == ["Curse", "Luck"]


def test_a_players_own_last_death_save_does_not_wait(gm, ada, enter):
    act(gm, "begin_combat")
    enter("wound", points=30)
    for roll in (1, 9):
        enter("death_save", roll=roll)
    assert not body(gm, ada).alive


def test_damage_that_would_kill_outright_waits_for_the_gm(gm, ada, enter):
    enter("wound", points=120, name="A slip of the finger")
    assert waiting(gm) == ["Ada is harmed: A slip of the finger (damage 120)."]
    assert body(gm, ada).missing == 0


def test_with_the_setting_off_every_entry_waits_with_its_figures(gm, ada, enter):
    act(gm, "wound", who=ada, points=9)
    change_preferences(gm, applied_at_once=[])
    enter("magic", points="2d4+2")
    enter("hit_die", roll=5)
    enter("short_rest", dice=2)
    enter("effect", name="Bless", lasts="1 minute", tone="good")
    assert body(gm, ada).missing == 9
    assert waiting(gm) == [
        "Ada is healed by 2d4+2.",
        "Ada spends a hit die (rolled 5).",
        "Ada takes a short rest, to spend up to 2 hit dice.",
        "Ada is under Bless (for 1 minute).",
    ]


def test_a_roll_beyond_their_hit_die_is_refused_beside_its_field(gm, ada, enter):
    act(gm, "wound", who=ada, points=20)
    assert 'id="id_roll_error"' in enter("hit_die", roll=9).text


@pytest.mark.parametrize(
    "fields",
    [
        {"do": "set_points", "points": 30},
        {"do": "exhaust", "levels": -1},
        {"do": "effect", "level": 1},
    ],
)
def test_rulings_stay_the_gms(gm, player, ada, fields):
    with pytest.raises(NotAllowed):
        ask(player, draft(player, who=ada, **fields))


def test_nobody_enters_anothers_numbers(gm, player, ada, bo, post):
    assert post(player, "own_move", do="wound", who=bo, points=3).status_code == 422
    assert (body(gm, bo).missing, waiting(gm)) == (0, [])


def test_first_aid_is_offered_to_the_dying_in_view_alone(gm, player, ada, bo, post, client_for):
    lurker = add(gm, "Lurker", npc=True, hidden=True)
    for who in (bo, lurker):
        act(gm, "set_points", who=who, points=0)
    page = client_for(player).get(reverse("ask", args=[gm.campaign_id, ada, "stabilize"])).text
    assert (bo in page, lurker in page) == (True, False)
    hidden, unknown = (
        post(player, "own_move", do="stabilize", who=who, healer=ada).text for who in (lurker, "x")
    )
    assert hidden == unknown
    post(player, "ask", ada, "stabilize", patient=bo)
    assert waiting(gm) == ["Ada offers to treat Bo."]
