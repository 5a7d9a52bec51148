import pytest

from campaigns.services.campaign.founding import change_ruleset
from tests.support.table import act, add, journal, skip


@pytest.mark.parametrize(("known_to", "owner_reads"), [("bearer", "Venom"), ("gm", "Wound")])
def test_an_effects_damage_is_one_line_for_each_reader(
    gm, player, other_player, known_to, owner_reads
):
    change_ruleset(gm, "hit-points")
    gm.campaign.refresh_from_db()
    ada, _ = add(gm, "Ada", player), add(gm, "Bo", other_player)
    act(gm, "effect", who=ada, name="Venom", every="1h", repeat_damage=2, known_to=known_to)
    skip(gm, "90 min")
    told = [
        [line for line in journal(each) if " 2 " in line] for each in (gm, player, other_player)
    ]
    assert told == [[f"Ada: {name}: 2 damage."] for name in ("Venom", owner_reads, "Wound")]
