from rules.forecast import foresee
from rules.quantities.durations import DAY, HOUR, MINUTE
from rules.stops import Peril
from rules.storage import copy_of
from tests.forecast.staging import CUT, STITCH, arrival, staged


def perils(party_state, until=30 * DAY):
    return [(stop.peril, stop.what, stop.at) for stop in foresee(party_state, until).stops]


def test_a_cut_turns_critical_then_fells_then_kills():
    party_state = staged(CUT)
    before = copy_of(party_state)
    assert perils(party_state) == [
        (Peril.CRITICAL, "wound", 2 * HOUR),
        (Peril.DOWN, "wound", 3 * HOUR),
        (Peril.DEATH, "wound", 4 * HOUR),
    ]
    assert party_state == before


def test_nothing_past_the_given_second_is_told():
    assert perils(staged(CUT), until=2 * HOUR - 1) == []


def test_what_luck_could_avert_is_not_certain():
    assert perils(staged(CUT, STITCH)) == []
    assert perils(staged({**CUT, "tags": ["bite"]}, {**STITCH, "success": True})) == []


def test_a_hopeless_treatment_only_puts_it_off():
    first = perils(staged(CUT, {**STITCH, "healer": "ada"}))[0]
    assert first == (Peril.CRITICAL, "wound", 2 * HOUR + 20 * MINUTE)


def test_dice_on_the_way_do_not_hide_a_certain_death():
    cold = {"do": "expose", "who": "ada", "type": "frostbite", "strength": 3}
    assert perils(staged(CUT, cold))[-1] == (Peril.DEATH, "wound", 4 * HOUR)


def test_npcs_are_passed_over():
    assert perils(staged(arrival("orc", npc=True), {**CUT, "who": "orc"})) == []
