"""A fight with a hidden foe gives a player the same bytes as one without."""

from campaigns.services.fights.foes import add_foes
from tests.fights.helpers import arm, attack, strike
from tests.support.table import act


def test_a_hidden_foe_in_a_fight_leaves_no_trace(twins, gm, ada):
    def story(twin):
        claws = [attack(gm, "Claw", kind="open", pain=1)]
        unseen = add_foes(gm, "Goblin", {}, claws, count=2, hidden=True) if twin.secret else []
        twin.glance()
        goblins = add_foes(gm, "Goblin", {}, count=2, begin=True, key="goblins")
        twin.glance()
        sword = arm(gm, ada)
        strike(gm, ada, sword, goblins[0], *unseen)
        twin.search()
        act(gm, "end_combat", clears=goblins + unseen)
        twin.search()

    twins.assert_alike(story)


def test_a_player_cannot_tell_which_hidden_foe_struck(twins, gm, ada):
    def story(twin):
        lurker, shade = (add_foes(gm, n, {}, hidden=True, key=n)[0] for n in ("Lurker", "Shade"))
        attacker = lurker if twin.secret else shade
        strike(gm, attacker, arm(gm, attacker, "Claw"), ada)
        twin.search()

    twins.assert_alike(story)
