from fractions import Fraction

import pytest
from django.core.exceptions import ValidationError
from hypothesis import given, reject
from hypothesis import strategies as st

from campaigns.admin.chart import describe_outlooks
from campaigns.catalog.outlook import outlooks
from campaigns.models import Disease, Poison
from rules.quantities.durations import DAY, HOUR
from tests.catalog.conftest import admin_url
from tests.support.properties import examples

SPANS = st.sampled_from(["", "0", "Instant", "0.4s", "1s", "36 hours", "5200 weeks"])


def test_a_fixed_disease_builds_up_and_heals_by_the_health_factor():
    _, ordinary, hardy = outlooks(Disease(name="Ague", strength=5, buildup="6h", healing="10 days"))
    assert [(case.peak, case.chance) for case in ordinary.cases] == [
        (1, Fraction(2, 8)),
        (2, Fraction(5, 8)),
        (3, Fraction(1, 8)),
    ]
    assert ordinary.cases[1].length == 2 * 6 * HOUR + 3 * 7 * DAY
    assert (ordinary.death, hardy.unharmed) == (0, Fraction(2, 8))


def test_a_progressive_poison_kills_whoever_it_takes_hold_of():
    *_, hardy = outlooks(Poison(name="Gall", strength=5, progression="1h"))
    assert (hardy.death, hardy.cases[0].length) == (Fraction(6, 8), 6 * HOUR)


def test_an_entrys_page_shows_the_odds_of_death(client_for, gm):
    plague = Disease.objects.get(name="Bubonic plague")
    page = client_for(gm).get(admin_url("change", plague.pk)).text
    for heading in ("Health 1: 100% die", "Health 3: 12.5% die", "Health 5: 0% die"):
        assert heading in page


@pytest.mark.parametrize("kind", [Disease, Poison])
@examples(50)
@given(
    strength=st.integers(-2, 12) | st.sampled_from([-50, 100]),
    delay=SPANS | st.just("100d6-100 days"),
    buildup=SPANS,
    healing=SPANS,
    progression=SPANS,
)
def test_whatever_passes_the_check_runs_to_its_end(kind, **fields):
    entry = kind(name="Ague", **fields)
    try:
        entry.check_step_fields()
    except ValidationError:
        reject()
    assert [column["health"] for column in describe_outlooks(entry)["healths"]] == [1, 3, 5]
