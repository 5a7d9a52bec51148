from tests.support.table import act, skip


def test_the_hazard_and_the_end_of_a_place_leave_no_trace(twins, gm, ada):
    hazard = {"chance": 100, "every": "2h", "step": {"do": "poison", "pain": 1, "delay": "9d"}}
    secrets = {"hazard": hazard, "lasts": "2d", "lore": {"hazard": "Marsh gas"}}

    def story(twin):
        marsh = {"who": ada, "place": True, "scores": {"food": 0}, "name": "the marsh"}
        act(gm, "situation", key="marsh", **marsh, **secrets if twin.secret else {})
        twin.look()
        skip(gm, "5h")
        twin.search()

    twins.assert_alike(story)
