"""An amendment does what the same form would have done in the first place, or says why not."""

from itertools import permutations

import pytest

from campaigns.forms.actions.surroundings import presets_of
from campaigns.models import Poison
from campaigns.services.campaign.founding import change_ruleset
from tests.support.table import act, add, body, pains, skip


def last(gm):
    return gm.campaign.actions.latest("entry")


@pytest.mark.slow
def test_a_preset_amended_to_another_is_that_other_alone(gm, visit, ada):
    def entered(preset):
        visit("action", "set").press("Set", who=ada, preset=preset, food=50)
        return last(gm)

    steps = {}
    for preset in filter(None, presets_of("totte")):
        action = entered(preset)
        steps[preset] = action.steps
        act(gm, "set", who=ada, excused=False)
    for first, then in permutations(steps, 2):
        key = entered(first).key
        page = visit("amend", key).press("Preview", preset=then)
        assert page.value("exertion") == [""]
        page.press("Amend it")
        assert last(gm).steps == steps[then], f"{first} to {then}"
        act(gm, "set", who=ada, excused=False)


def test_an_entered_pain_does_not_silently_outlast_a_new_strength(gm, visit, ada):
    bruise = act(gm, "wound", who=ada, kind="closed", pain=1)
    page = visit("amend", bruise).press("Preview", strength=6, roll=4)
    assert "This takes the place of what you changed" in page.text
    page.press("Preview", pain="").press("Amend it")
    assert pains(gm, ada) == [3]


def test_an_entered_outcome_does_not_silently_outlast_a_new_die(gm, visit, ada, bo):
    cut = act(gm, "wound", who=ada, kind="open", pain=2)
    care = act(gm, "treat", who=ada, target=cut, healer=bo, success=False)
    page = visit("amend", care).press("Preview", roll=8)
    assert "This takes the place of what you changed" in page.text


@pytest.mark.parametrize(("typed", "factor"), [("", "20"), ("7", "7")])
def test_an_antidote_amended_to_another_poison_takes_its_factor(gm, visit, ada, typed, factor):
    targets = []
    for name, listed in [("Gall", 3), ("Bane", 20)]:
        figures = {"strength": 4, "antidote": "Herb", "antidote_factor": listed}
        entry = Poison.objects.create(campaign=gm.campaign, name=name, **figures)
        visit("action", "poison").press("Apply", entry=entry.pk, roll=4)
        targets.append(f"{ada}:{last(gm).key}")
    visit("action", "antidote").press("Give the antidote", target=targets[0], factor=typed)
    visit("amend", last(gm).key).press("Preview", target=targets[1]).press("Amend it")
    assert last(gm).steps[0]["factor"] == factor


def test_scores_that_would_kill_are_refused_late_or_amended(gm, visit):
    change_ruleset(gm, "damage-points")
    cy = add(gm, "Cy")
    act(gm, "wound", who=cy, kind="closed", points=15)
    lowered = act(gm, "set", who=cy, max_dp=19)
    skip(gm, "1h")
    pages = [
        visit("action", "set").press("Set", max_dp=4),
        visit("action", "set").press("Set", max_dp=4, when="10 minutes ago"),
        visit("amend", lowered).press("Preview", max_dp=4),
    ]
    assert all("That would kill Cy at once" in page.text for page in pages)
    assert body(gm, cy).alive
