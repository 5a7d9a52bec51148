"""Nobody is left with a permanent penalty unwarned."""

import pytest

from campaigns.services.actions.acting import change_rules
from campaigns.services.clock import controls
from rules.common.marks import Marks
from rules.quantities.durations import HOUR, MINUTE, WEEK
from tests.forecast.staging import CALM
from tests.support.table import act, board, body, card, now, pains, skip

ARSENIC = {"do": "poison", "name": "Arsenic", "pain": 4, "healing": "1d", "diagnosed": True}
BUILDING = ARSENIC | {"buildup": "1h"}
SPARED = "a permanent −1, which a successful treatment would spare"


def dangers(member):
    hold = board(member).clock.hold
    return hold and [danger.text for danger in hold.dangers]


def carry_on(gm):
    controls.carry_on(gm, board(gm).clock.hold.stamp)


def test_a_build_up_holds_the_clock_while_a_healer_can_still_spare_them(gm, ada, bo):
    arsenic = act(gm, who=ada, **BUILDING)
    skip(gm, "3 weeks")
    assert (now(gm), dangers(gm)) == (4 * HOUR - 1, ["Ada’s arsenic is about to turn critical."])
    act(gm, "treat", who=ada, target=arsenic, healer=bo, success=True)
    carry_on(gm)
    assert (now(gm), Marks.of(body(gm, ada)).marks) == (3 * WEEK, [])


def test_a_build_up_that_has_been_treated_cannot_cripple_and_holds_nothing(gm, ada, bo):
    arsenic = act(gm, who=ada, **BUILDING | {"pain": 5})
    act(gm, "treat", who=ada, target=arsenic, healer=bo, success=True)
    skip(gm, "3 weeks")
    assert (now(gm), Marks.of(body(gm, ada)).marks) == (3 * WEEK, [])


def test_lack_of_air_holds_the_clock_while_air_can_still_spare_them(gm, ada):
    act(gm, "suffocate", who=ada)
    skip(gm, "1h")
    carry_on(gm)
    assert dangers(gm) == ["Ada’s suffocation is about to turn critical."]
    act(gm, "breathe", who=ada)
    carry_on(gm)
    assert (now(gm), Marks.of(body(gm, ada)).marks) == (HOUR, [])


def test_what_is_critical_from_its_onset_holds_the_clock_once_it_can_be_treated(gm, ada, bo):
    arsenic = act(gm, who=ada, **ARSENIC, delay="30 min")
    skip(gm, "3 weeks")
    act(gm, "set", who=bo, mass=80)
    assert (now(gm), dangers(gm)) == (30 * MINUTE, ["Ada’s arsenic is critical from its onset."])
    act(gm, "treat", who=ada, target=arsenic, healer=bo, success=True)
    assert dangers(gm) == []
    carry_on(gm)
    assert (now(gm), Marks.of(body(gm, ada)).marks) == (3 * WEEK, [])


@pytest.mark.parametrize("course", [{"delay": "30 min"}, {"buildup": "1h"}])
def test_an_undiagnosed_reason_is_only_a_pause_to_the_player(gm, player, ada, course):
    act(gm, who=ada, **ARSENIC | course | {"diagnosed": False})
    skip(gm, "3 weeks")
    assert dangers(gm)
    assert dangers(player) is None


def test_cold_that_adds_up_holds_the_clock_once_before_it_is_critical(gm, ada):
    change_rules(gm, {"temperature": "stacking"})
    act(gm, "expose", who=ada, type="frostbite", strength=3)
    skip(gm, "3 weeks")
    assert dangers(gm) == ["Ada’s frostbite is about to turn critical."]
    assert pains(gm, ada)[0] < 4
    carry_on(gm)
    assert "critical" not in dangers(gm)[0]


def test_every_forecast_names_the_penalty_that_then_comes(gm, ada, bo, words):
    act(gm, who=ada, **BUILDING)
    assert words(gm, "dangers").startswith(
        "Ada’s arsenic turns critical in 4 h."
        " Unless it is treated with success, it leaves a permanent −1."
    )
    preview = words(gm, "skip_preview", span="3 weeks")
    assert "The safety stop will hold it after 4 h" in preview
    assert f"Ada is left with {SPARED}" in preview
    prognosis = words(gm, "prognosis")
    assert f"leaves {SPARED}" in prognosis
    assert "spares the permanent −1" in prognosis
    skip(gm, "3 weeks")
    carry_on(gm)
    assert body(gm, ada).penalty() == -1


def test_what_is_critical_already_is_warned_of_until_it_is_past_treating(gm, ada, bo, words):
    act(gm, who=ada, **ARSENIC)
    assert "Ada’s arsenic is past treating in 16 h 48 min" in words(gm, "dangers")
    assert ("cripples if untreated", "warning") in card(gm, ada).conditions[0].tags
    assert f"is left with {SPARED}" in words(gm, "skip_preview", span="1 day")
    skip(gm, "1 day")
    assert words(gm, "dangers") == CALM
    assert ("will cripple", "warning") in card(gm, ada).conditions[0].tags
    assert "is left with a permanent −1;" in words(gm, "skip_preview", span="3 weeks")


def test_with_crippling_off_no_penalty_is_foretold(gm, ada, words):
    change_rules(gm, {"crippling": False})
    act(gm, who=ada, **ARSENIC, delay="30 min")
    assert "permanent" not in words(gm, "skip_preview", span="3 weeks") + words(gm, "prognosis")
    skip(gm, "3 weeks")
    assert now(gm) == 3 * WEEK
