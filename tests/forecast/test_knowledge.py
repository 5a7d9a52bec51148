import pytest

from rules.forecast import as_known_to, foresee
from rules.quantities.durations import DAY, HOUR
from tests.forecast.staging import CUT, FEVER, STITCH, arrival, staged

SPY = arrival("spy", npc=True, hidden=True)
TWINS = {
    "an incubating disease": ([], [{**FEVER, "delay": "2d", "contagion": 50}]),
    "an undiagnosed course": ([FEVER], [{**FEVER, "do": "poison", "progression": "2h"}]),
    "a hidden NPC": ([], [SPY, {**CUT, "who": "spy"}, {"do": "order", "who": "spy"}]),
    "another's illness": ([CUT, STITCH], [{**FEVER, "who": "bo"}, CUT, STITCH]),
    "an entered outcome": ([CUT, {**STITCH, "success": True}], [CUT, {**STITCH, "roll": 1}]),
    "a hidden healer": (
        [SPY, CUT, {**STITCH, "healer": "spy"}],
        [arrival("elf", npc=True, hidden=True, healing=18), CUT, {**STITCH, "healer": "elf"}],
    ),
}


@pytest.mark.parametrize("open_party", [True, False])
@pytest.mark.parametrize("secret", TWINS)
def test_a_secret_leaves_no_trace_in_what_a_player_knows(secret, open_party):
    one, other = (staged(*steps, 60) for steps in TWINS[secret])
    assert one != other
    known = as_known_to(one, {"ada"}, open_party=open_party)
    assert known == as_known_to(other, {"ada"}, open_party=open_party)


def test_a_player_foresees_a_disease_only_once_it_is_diagnosed():
    plague = {**FEVER, "progression": "1h"}
    assert foresee(as_known_to(staged(plague), {"ada"}), DAY).stops == []
    diagnosed = staged({**plague, "diagnosed": True})
    assert foresee(as_known_to(diagnosed, {"ada"}), DAY).stops[0].at == 2 * HOUR


def test_the_water_runs_out_for_one_when_it_does_for_all():
    party_state = staged({"do": "supply", "water": 8}, HOUR)
    hers = [stop for stop in foresee(party_state, 30 * DAY).stops if stop.who == "ada"]
    assert hers
    assert foresee(as_known_to(party_state, {"ada"}), 30 * DAY).stops == hers


def test_a_companions_standing_order_counts_only_in_an_open_party():
    party_state = staged({"do": "order", "who": "bo", "tends": "bleeding"}, CUT)
    assert foresee(as_known_to(party_state, {"ada"}), DAY).stops
    assert not foresee(as_known_to(party_state, {"ada"}, open_party=True), DAY).stops
