"""Run inside an install, to set the sample campaign up for these tests."""

import json

from campaigns.management.commands.demo import set_up_demo
from campaigns.models import Membership, Role
from campaigns.services.actions.acting import change_rules
from campaigns.services.clock import controls
from campaigns.timekeeping.pace import FASTEST_RATE, RealTime
from tests.support.table import act, add


def stage(count):
    """Each clock has an event due every half second once it runs, and nothing holds it."""
    demos = [set_up_demo() for _ in range(count)]
    for demo in demos:
        gm = Membership.objects.get(campaign=demo["campaign"], role=Role.GM)
        controls.change_settings(gm, safety_stop=False)
        change_rules(gm, {"exposure_interval": "6m"})
        demo["target"] = add(gm, "Straw man", npc=True, appetite=0)
        act(gm, "expose", who=demo["target"], type="frostbite", strength=-2)
        controls.set_pace(gm, RealTime(FASTEST_RATE))
    print(json.dumps(demos))
