import pytest
from django.core.exceptions import ValidationError

from campaigns.models import Disease, Poison
from rules.quantities.dice_text import read_delay
from rules.quantities.durations import DAY, HOUR
from tests.catalog.conftest import make_disease

pytestmark = pytest.mark.both_databases


@pytest.mark.parametrize("delay", ["Instant", "0", ""])
def test_instant_zero_and_blank_mean_no_delay(campaign, delay):
    assert read_delay(make_disease(campaign, delay=delay).step_fields()["delay"]).highest == 0


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("delay", "1d4-5 days"),
        ("delay", "1d0 days"),
        ("buildup", "soon"),
        ("healing", "0"),
        ("healing", ""),
        ("progression", "-2 days"),
        ("strength", 101),
        ("strength", -1),
        ("contagion", 101),
        ("notes", "a\x00b"),
    ],
)
def test_an_entry_that_could_fail_later_is_not_saved(campaign, field, value):
    with pytest.raises(ValidationError) as caught:
        make_disease(campaign, **{field: value})
    assert list(caught.value.error_dict) == [field]
    assert not campaign.disease_set.exists()


def test_durations_stay_as_typed_and_reach_the_rules_as_seconds(campaign):
    make_disease(campaign, "Grey  LUNG", buildup="36 hours", progression="never")
    entry = campaign.disease_set.get()
    assert entry.buildup == "36 hours"
    assert entry.step_fields() == {
        "strength": 5,
        "delay": "",
        "buildup": 36 * HOUR,
        "healing": 2 * DAY,
        "progression": None,
        "mental": False,
        "contagion": 0,
        "immunity": False,
        "strain": "grey lung",
    }


def test_a_poison_heals_in_a_day_and_lists_its_routes_in_order(campaign):
    poison = Poison.objects.create(
        campaign=campaign, name="Gall", strength=3, routes="Inhaled or into the blood"
    )
    assert (poison.step_fields()["healing"], poison.routes) == (DAY, "blood, inhaled")


def test_a_campaign_uses_its_own_entry_in_place_of_the_librarys(campaign, rival, cold):
    own = make_disease(campaign, "COMMON cold")
    foreign = make_disease(rival.campaign, "Cholera")
    library = set(Disease.objects.filter(campaign=None))
    assert set(Disease.objects.usable_in(campaign)) == library - {cold} | {own}
    assert {cold, foreign} <= set(Disease.objects.usable_in(rival.campaign))
