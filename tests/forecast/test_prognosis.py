from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaigns.models import Campaign
from campaigns.services.campaign.founding import found_campaign
from campaigns.services.campaign.preferences import change_preferences
from campaigns.services.clock import controls
from campaigns.services.clock.settling import look
from campaigns.services.errors import Refusal
from campaigns.sheets.prognosis import dangers_ahead, prognosis_sheet, skip_outlook
from campaigns.sheets.visibility import Viewer
from rules.quantities.durations import DAY, HOUR
from rules.rulesets import RULESETS
from tests.conftest import make_user
from tests.support.properties import examples, isolated
from tests.support.steps import BOOKKEEPING, plays
from tests.support.table import act, add, skip


def prognosis(member, **choice):
    member.campaign.refresh_from_db()
    visibility = look(Viewer.of(member))
    return prognosis_sheet(visibility, visibility.party_state(), **choice)


def facts(sheet, title):
    course = next(each for each in sheet.courses if each.title == title)
    return {f.name: (f.odds.chance, f.odds.at) for f in course.facts if f.odds}


def table_of(ruleset):
    return found_campaign(make_user("gail"), Campaign(name="Afar", ruleset=ruleset))


def test_treatment_is_compared_with_leaving_it_and_by_the_healer_chosen(gm, ada, bo):
    act(gm, "wound", who=ada, kind="open", pain=3)
    sheet = prognosis(gm)
    assert facts(sheet, "As things stand") == {"down": ("", 2 * HOUR), "dead": ("", 3 * HOUR)}
    assert facts(sheet, "Treated now").keys() == {"fit again"}
    assert "dead" in facts(prognosis(gm, healer=ada), "Treated now")


def test_bed_rest_ends_the_cold_and_a_march_wears_the_wounded_down(gm, ada):
    act(gm, "wound", who=ada, kind="closed", pain=4)
    act(gm, "wound", who=ada, kind="closed", pain=2)
    act(gm, "wound", who=ada, kind="closed", pain=1)
    assert facts(prognosis(gm), "Marching on")["down"] == ("", 5 * HOUR)
    act(gm, "expose", who=ada, type="frostbite", strength=4)
    sheet = prognosis(gm)
    assert "down" in facts(sheet, "As things stand")
    assert facts(sheet, "Bed rest").keys() == {"fit again"}


def test_running_out_of_stocks_is_a_course_of_its_own(gm, ada):
    act(gm, "wound", who=ada, kind="closed", pain=1)
    act(gm, "supply", water=2)
    sheet = prognosis(gm)
    assert facts(sheet, "As things stand").keys() == {"fit again"}
    assert facts(sheet, "No resupply")["dead"] == ("", DAY + 6 * 14 * HOUR)


def test_the_gm_sees_whoever_needs_it_most_unless_they_choose(gm, ada, bo):
    act(gm, "wound", who=ada, kind="closed", pain=3)
    act(gm, "disease", who=bo, pain=2, healing="1d", delay="9d")
    assert prognosis(gm).name == "Ada"
    act(gm, "wound", who=bo, kind="open", pain=1)
    assert (prognosis(gm).name, prognosis(gm, who=ada).name) == ("Bo", "Ada")


def test_a_player_cannot_ask_for_anothers(player, ada, bo, words):
    assert "Ada is fit" in words(player, "prognosis")
    assert words(player, "prognosis", patient=bo) == ""
    assert "Prognosis" not in words(player, "dangers", patient=bo)
    assert words(player, "prognosis", only=bo) == ""


def test_the_chart_joins_the_past_to_the_future_and_marks_the_death(gm, ada):
    act(gm, "wound", who=ada, kind="open", pain=1)
    skip(gm, "90m")
    (chart,) = prognosis(gm).charts
    past, line = chart.past.split(), chart.lines[0]
    heights = [float(corner.split(",")[1]) for corner in past + line.middle.split()]
    assert past[-1] == line.middle.split()[0]
    assert heights == sorted(heights, reverse=True)
    assert (len(set(heights)), line.band, line.death[1]) == (5, "", chart.down)


def test_points_are_charted_where_the_ruleset_has_them(db):
    gm = table_of("cairn-hill")
    ada = add(gm, "Ada")
    act(gm, "wound", who=ada, kind="critical", points=12)
    sheet = prognosis(gm)
    assert [chart.title for chart in sheet.charts] == ["Hit points"]
    assert facts(sheet, "As things stand") == {"fit again": ("", 84 * DAY)}
    act(gm, "poison", who=ada, pain=2)
    assert [chart.title for chart in prognosis(gm).charts] == ["Hit points", "Penalty"]


def test_a_chart_of_points_goes_by_the_campaigns_own_word(db):
    gm = table_of("damage-points")
    change_preferences(gm, points_name="Vigour")
    act(gm, "wound", who=add(gm, "Ada"), kind="closed", points=5)
    assert [chart.title for chart in prognosis(gm).charts] == ["Vigour"]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_any_play_can_be_forecast_for_the_gm_and_for_a_player(db, ruleset):
    gm = table_of(ruleset)
    cast = add(gm, "Ada"), add(gm, "Bo", healing=8)

    @examples(6)
    @given(st.data())
    @isolated()
    def check(data):
        without = BOOKKEEPING | {"house_rules"}
        for wait, step in data.draw(plays(ruleset, cast, without, length=10)):
            with suppress(Refusal):
                act(gm, key=step.pop("id"), **step)
                controls.skip(gm, controls.by(min(wait, HOUR)))
        gm.campaign.refresh_from_db()
        for viewer in (Viewer.of(gm), Viewer(gm.campaign, character=cast[0])):
            visibility = look(viewer)
            party_state = visibility.party_state()
            assert len(dangers_ahead(visibility, party_state).nearest) <= len(cast)
            assert skip_outlook(visibility, party_state, party_state.now + DAY).basis
            for chart in getattr(prognosis_sheet(visibility, party_state), "charts", []):
                drawn = " ".join([chart.past, *(f"{e.middle} {e.band}" for e in chart.lines)])
                assert all(0 <= float(n) <= 100 for n in drawn.replace(",", " ").split())

    check()


def test_the_chart_does_not_draw_the_same_day_for_a_year(gm, ada):
    blocks = [{"length": "8h", "exertion": "moderate"}, {"length": "16h", "exertion": "sleep"}]
    act(gm, "routine", blocks=blocks)
    act(gm, "condition", who=ada, name="Curse", pain=2)
    line = prognosis(gm).charts[0].lines[0]
    assert 4 < len(line.middle.split()) < 40


def test_one_who_is_fit_is_told_when_the_cold_will_end_that(gm, ada):
    night = {"length": "20h", "exertion": "sleep", "exposure": "frostbite", "strength": 12}
    act(gm, "routine", blocks=[{"length": "4h", "exertion": "rest"}, night], starts=0)
    told = facts(prognosis(gm), "As things stand")
    assert next(iter(told)) == "unfit"
    assert told["unfit"][1] <= DAY
