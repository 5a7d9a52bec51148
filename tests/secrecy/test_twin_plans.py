"""A secret plan leaves no trace, and a known one gives away no other secret."""

from campaigns.services.actions import planning
from campaigns.services.clock import controls
from campaigns.timekeeping.pace import RealTime
from rules.quantities.durations import HOUR
from tests.secrecy.plots import LURKER, add_lurker, undo, wound
from tests.support.table import act, plan, skip


def blow(who, pain=6):
    return {"do": "wound", "who": who, "kind": "closed", "pain": pain}


def rot(who, **more):
    return {"do": "disease", "who": who, "pain": 2, "delay": "400d", "healing": "2d"} | more


def test_secret_plans_leave_no_trace_until_the_players_can_see_them_happen(twins, gm, ada):
    def story(twin):
        act(gm, "supply", food=3, water=40)
        if twin.secret:
            plan(gm, "9d", blow("everyone"), name="Avalanche", key="avalanche")
            plan(gm, "8d", {"do": "note"}, note="The bridge is down.", stops=True, key="bridge")
            plan(gm, "1h", rot("everyone"), every="5h", chance_each=50, key="well")
            plan(gm, "2h", {"do": "note", "audience": "gm"}, note="Wolves gather.", key="wolves")
        twin.look()
        wound(gm, ada)
        skip(gm, "90m")
        controls.set_pace(gm, RealTime(HOUR), start=True)
        for _ in range(3):
            twin.wait(hours=3, minutes=7)
            twin.glance()
        if twin.secret:
            planning.cancel_plan(gm, "bridge", None, "nobridge")
            undo(gm, "avalanche", "too harsh")
        twin.search()

    twins.assert_alike(story)


def test_a_known_plan_keeps_hidden_npcs_and_undiagnosed_figures_to_itself(twins, gm, ada):
    def story(twin):
        hidden = []
        if twin.secret:
            add_lurker(gm)
            hidden = [blow(LURKER), rot(LURKER)]
            plan(gm, "1d", *hidden, name="Betrayal", known=True, key="betrayal")
        plan(gm, "2d", *hidden, blow(ada, 1), name="Hail", known=True, key="hail")
        name, pain = ("Black rot", 6) if twin.secret else ("Sniffles", 1)
        fever = rot(ada, pain=pain, delay="1h")
        plan(gm, "3d", fever, name=name, note=name, known=True, key="fever")
        skip(gm, "1h")
        twin.search()

    twins.assert_alike(story)
