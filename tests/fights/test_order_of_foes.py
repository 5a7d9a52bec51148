from campaigns.services.characters.parties import join, split
from campaigns.services.fights.foes import add_foes
from tests.support.table import board, campaign_state


def test_foes_keep_their_order_through_a_split_and_a_join(gm, ada, bo):
    first, *_ = add_foes(gm, "Goblin", {}, count=3)
    home = campaign_state(gm).live[0].id
    join(gm, home, split(gm, [bo, first], "Scouts"))
    assert [foe.card.name for foe in board(gm).fight.foes] == ["Goblin 1", "Goblin 2", "Goblin 3"]
