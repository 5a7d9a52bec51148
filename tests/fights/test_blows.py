import pytest

from campaigns.forms.fights import carrying
from campaigns.models import Poison
from campaigns.services.errors import Refusal
from campaigns.services.fights import attacks
from campaigns.services.fights.foes import add_foes, forget_kind
from campaigns.services.history.verifying import verify
from campaigns.sheets.fights.attacks import attacks_of
from tests.fights.helpers import arm, attack, strike
from tests.support.table import act, card, journal, pains
from tests.transfer.conftest import assert_alike, moved


@pytest.fixture
def goblin(gm):
    return add_foes(gm, "Goblin", {}, begin=True)[0]


@pytest.fixture
def venom(campaign):
    entry = Poison(campaign=campaign, name="Venom", strength=5, delay="0", symptoms="Cold sweat")
    carries, lore = carrying("poison", entry)
    return {"carries": carries, "lore": lore}


def names_of(gm, who):
    return [each.name for each in attacks_of(gm.campaign, [who])[who]]


def test_the_journal_says_who_struck_whom(gm, player, ada, goblin):
    strike(gm, goblin, arm(gm, goblin, "Spear"), ada)
    assert journal(player)[-1].startswith("Goblin hits Ada with Spear")


def test_a_hidden_attacker_stays_something_even_once_it_is_shown(gm, player, ada):
    (lurker,) = add_foes(gm, "Lurker", {}, hidden=True)
    strike(gm, lurker, arm(gm, lurker, "Claw"), ada)
    assert journal(gm)[-1].startswith("Lurker hits Ada with Claw")
    act(gm, "set", who=lurker, hidden=False)
    assert journal(player)[-1].startswith("Something hits Ada with Claw")


def test_a_wounding_hit_gives_its_poison_under_its_own_name(gm, player, ada, goblin, venom):
    strike(gm, goblin, arm(gm, goblin, "Dart", kind="closed", pain=1, **venom), ada)
    assert {each.name for each in card(gm, ada).conditions} == {"Dart", "Venom"}
    felt = {each.name: each.symptoms for each in card(player, ada).conditions}
    assert felt == {"Dart": "", "Unknown ailment": "Cold sweat"}
    assert "Venom" not in str(journal(player))
    assert verify(gm.campaign_id) == []


def test_a_hit_that_does_no_harm_carries_nothing(gm, ada, goblin, venom):
    strike(gm, goblin, arm(gm, goblin, kind="closed", strength=0, absorb=9, **venom), ada)
    assert pains(gm, ada) == []


@pytest.mark.parametrize("rolled", ["9", "six", "-1"])
def test_a_die_that_cannot_have_been_rolled_is_refused(gm, ada, goblin, rolled):
    with pytest.raises(Refusal, match="rolled"):
        strike(gm, goblin, arm(gm, goblin, kind="open", strength=3), ada, rolled=rolled)


def test_a_blow_just_entered_is_saved_without_its_die(gm, ada, goblin):
    blow = act(gm, "wound", name="Axe", who=goblin, kind="open", strength=4, roll=3)
    attacks.save_blow(gm, ada, blow)
    saved = gm.campaign.attacks.get()
    assert (saved.name, saved.step) == ("Axe", {"do": "wound", "kind": "open", "strength": 4})


def test_a_kind_of_foe_keeps_its_scores_and_attacks_until_it_is_forgotten(gm):
    (first,) = add_foes(gm, "Orc", {"armour": 3}, [attack(gm, "Axe", kind="open", strength=5)])
    arm(gm, first, "Bite")
    (second,) = add_foes(gm, "orc")
    assert names_of(gm, second) == ["Axe", "Bite"]
    assert gm.campaign.foe_kinds.get().scores == {"armour": 3}
    forget_kind(gm, gm.campaign.foe_kinds.get().key)
    assert names_of(gm, second) == []


def test_an_attack_replaces_its_namesake_and_there_can_be_only_so_many(gm, ada, monkeypatch):
    monkeypatch.setattr(attacks, "MOST_ATTACKS", 1)
    assert arm(gm, ada, "Sword") == arm(gm, ada, "sword")
    with pytest.raises(Refusal, match="Remove one first"):
        arm(gm, ada, "Bow")


def test_kinds_attacks_and_cleared_foes_travel_in_the_export(gm, ada, goblin, venom):
    strike(gm, goblin, arm(gm, goblin, "Dart", kind="closed", pain=1, **venom), ada)
    arm(gm, ada)
    act(gm, "end_combat", clears=[goblin])
    copy = moved(gm)
    assert_alike(copy, gm)
    assert names_of(copy, ada) == ["Sword"]
    assert names_of(copy, add_foes(copy, "Goblin")[0]) == ["Dart"]
