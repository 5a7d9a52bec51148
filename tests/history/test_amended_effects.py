"""An amended effect keeps each figure that was left alone, whichever form entered it."""

from campaigns.models import Effect
from campaigns.services.campaign.founding import change_ruleset
from rules.quantities.durations import HOUR
from tests.support.table import act, card, skip


def test_a_disease_from_the_catalog_keeps_its_stages_and_symptoms(gm, visit, ada):
    change_ruleset(gm, "hit-points")
    plague = Effect.objects.get(name="Sewer Plague")
    visit("action", "disease").press("Apply", entry=plague.pk, roll=1)
    before = gm.campaign.actions.latest("entry")
    visit("amend", before.key).press("Preview", roll=2).press("Amend it")
    after = gm.campaign.actions.latest("entry")
    [was], [now] = before.read_steps("hit-points"), after.read_steps("hit-points")
    assert now.model_dump() == was.model_dump() | {"roll": 2}
    assert (after.name, after.lore) == ("Sewer Plague", plague.lore())


def test_a_longer_time_brings_back_an_effect_that_had_ended(gm, visit, ada):
    torch = act(gm, "effect", who=ada, name="Torch", lasts="1h", down=True, known_to="party")
    skip(gm, "2h")
    visit("amend", torch).press("Preview", lasts="6 hours", down="").press("Amend it")
    (line,) = card(gm, ada).conditions
    assert (line.course[0].at, card(gm, ada).word) == (6 * HOUR, "fit")
