import re
from collections import Counter

import pytest
from django.http import QueryDict
from django.urls import reverse

from campaigns.forms.actions import form_for
from campaigns.forms.characters.editing import CharacterForm
from campaigns.services.campaign.founding import change_ruleset
from campaigns.services.campaign.preferences import change_preferences
from campaigns.services.characters.editing import edit_character
from campaigns.services.clock.settling import look
from campaigns.services.fights.foes import add_foes
from campaigns.services.history.verifying import verify
from campaigns.sheets.fights.aftermath import aftermath_of
from campaigns.sheets.fights.odds import odds_on_each
from campaigns.sheets.posts.news import post_sheet
from campaigns.sheets.visibility import Viewer
from rules.pain.healers import Healers
from rules.rulesets import RULESETS
from tests.fights.helpers import LIGHT_BLOW, arm, attack, strike
from tests.support.table import act, add, board, body, journal, pains


@pytest.fixture
def visit(gm, client_for):
    def visit(name, *args, data=None, by=gm, **query):
        address, client = reverse(name, args=[gm.campaign_id, *args]), client_for(by)
        return client.get(address, query) if data is None else client.post(address, data)

    return visit


def seen_by(member):
    member.campaign.refresh_from_db()
    visibility = look(Viewer.of(member))
    return visibility, visibility.party_state()


def test_the_odds_on_a_target_are_what_the_eight_faces_do(gm, ada):
    goblins = add_foes(gm, "Goblin", {"armour": 2}, count=8)
    sword = arm(gm, ada, kind="closed", strength=4, combat=True)
    shown = odds_on_each(*seen_by(gm), ada, sword)[goblins[0]]
    for face, goblin in enumerate(goblins, 1):
        strike(gm, ada, sword, goblin, rolled=str(face))
    done = Counter(foe.card.conditions[0].severity for foe in board(gm).fight.foes)
    assert {band.label: band.percent for band in shown.bands} == {
        severity: 100 * count / 8 for severity, count in done.items()
    }


def test_foes_are_no_part_of_the_party(gm, player, ada, bo):
    (goblin,) = add_foes(gm, "Goblin", {"healing": 18})
    for who in (ada, goblin):
        act(gm, "wound", who=who, kind="open", pain=2)
    assert "Goblin" not in post_sheet(player, seen_by(gm)[1].id).table
    assert [each.id for each in board(player).characters] == [ada, bo]
    healers = form_for("totte", "treat")(None, *seen_by(gm)).fields["healer"].choices
    assert {who for who, _ in healers} == {ada, bo}
    assert form_for("totte", "set")(None, *seen_by(gm)).initial["who"] == [ada, bo]


def test_players_see_foes_even_where_health_is_private(gm, player, ada):
    change_preferences(gm, open_party=False)
    add_foes(gm, "Goblin", {}, [attack(gm, "Spear", kind="open", strength=3)])
    (foe,) = board(player).fight.foes
    assert (foe.card.word, foe.card.full, foe.attacks) == ("fit", False, [])


def test_tending_them_all_does_what_the_account_says(gm, ada, bo, visit):
    cy = add(gm, "Cy", healing=12)
    add_foes(gm, "Goblin", {"healing": 18})
    act(gm, "wound", who=cy, kind="closed", pain=1)
    act(gm, "wound", who=ada, kind="open", pain=2, tags=["dirty"])
    account = aftermath_of(*seen_by(gm))
    assert [each.card.id for each in account.patients] == [ada, cy]
    assert account.patients[0].care.startswith("Bo treats them")

    visit("aftermath", data={"key": "stale", "stamp": "another"})
    assert not gm.campaign.actions.filter(do=account.steps[0]["do"]).exists()
    visit("aftermath", data={"key": "fresh", "stamp": account.stamp})
    assert gm.campaign.actions.latest("entry").steps == account.steps
    assert Healers.of(seen_by(gm)[1]).work_of(bo).patient == ada


def test_the_end_clears_the_dead_and_does_as_chosen_with_the_living(gm, ada, visit):
    dead, gone, captive, latecomer = add_foes(gm, "Goblin", {}, count=4, begin=True)
    act(gm, "wound", who=dead, kind="open", pain=6)
    visit("end_fight", data={"key": "end", f"foe-{gone}": "clear", f"foe-{captive}": "captive"})
    sheet = board(gm)
    assert [each.id for each in sheet.characters] == [ada, captive]
    assert (sheet.fight.round, [each.card.id for each in sheet.fight.foes]) == (None, [latecomer])


def test_an_open_fight_screen_reloads_once_the_fight_is_over(gm, visit):
    act(gm, "begin_combat")
    assert "Next round" in visit("board").text
    assert "To the fight" in visit("board", screen="cards").text
    act(gm, "end_combat")
    assert visit("poll", screen="fight")["HX-Refresh"] == "true"


@pytest.mark.parametrize("ruleset", RULESETS)
def test_an_attack_is_saved_on_its_page_and_its_name_stays_text(gm, ada, visit, ruleset):
    change_ruleset(gm, ruleset)
    gm.campaign.refresh_from_db()
    name = '<b x="y">Axe'
    assert visit("saved_attacks", ada, data={"name": name}).status_code == 200
    visit("saved_attacks", ada, data={"name": name, "kind": "open", **LIGHT_BLOW[ruleset]})
    saved = gm.campaign.attacks.get()
    assert saved.step.items() >= LIGHT_BLOW[ruleset].items()
    (goblin,) = add_foes(gm, name, {}, begin=True)
    strike(gm, ada, saved.key, goblin)
    for page in (
        visit("board"),
        visit("saved_attacks", ada),
        visit("end_fight"),
        visit("add_foes"),
    ):
        assert "&lt;b x=" in page.text
        assert "<b x=" not in page.text


def test_a_dying_fighters_row_offers_a_death_save(gm, ada, visit):
    change_ruleset(gm, "hit-points")
    gm.campaign.refresh_from_db()
    act(gm, "begin_combat")
    act(gm, "wound", who=ada, points=body(gm, ada).pool[1])
    assert f'id="death_save-{ada}"' in visit("board").text


def test_the_end_of_a_fight_is_undone_on_its_page(gm, ada, visit):
    goblins = add_foes(gm, "Goblin", {}, count=2, begin=True)
    strike(gm, ada, arm(gm, ada), goblins[0])
    ended = act(gm, "end_combat", clears=goblins)
    assert "Goblin 1" in visit("undo", ended).text
    visit("undo_at_once", ended, data={})
    assert (board(gm).fight.round, pains(gm, goblins[0])) == (1, [2])
    assert verify(gm.campaign_id) == []


def test_an_amended_blow_keeps_its_attacker(gm, ada, visit):
    (goblin,) = add_foes(gm, "Goblin", {}, begin=True)
    blow = strike(gm, goblin, arm(gm, goblin, "Spear"), ada)
    typed = {"who": ada, "name": "Spear", "kind": "open", "pain": 1}
    page = visit("amend", blow, data=typed).text
    stamp = re.search(r'name="(\w+)" value="([0-9a-f]{16})"', page)
    visit("amend", blow, data=typed | {stamp[1]: stamp[2]})
    assert pains(gm, ada) == [1]
    assert "Goblin hits Ada with Spear: light, open." in journal(gm)


def test_an_npc_changes_sides_on_its_form(gm):
    turncoat = add(gm, "Turncoat", npc=True)
    for side in ("foe", "npc"):
        scores = body(gm, turncoat).scores
        options = {"as_gm": True, "scores": scores, "initial": {"name": "Turncoat"}}
        shown = CharacterForm(None, gm.campaign, **options)
        typed = QueryDict(mutable=True)
        for bound in shown:
            typed[bound.name] = typed[bound.html_initial_name] = str(bound.value() or "")
        typed.update({name: str(value) for name, value in shown.shown.items()} | {"player": side})
        form = CharacterForm(typed, gm.campaign, **options)
        assert form.is_valid(), form.errors
        edit_character(gm, turncoat, form.changes_to(scores))
        assert body(gm, turncoat).scores.foe == (side == "foe")
