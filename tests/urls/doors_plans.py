from tests.support.table import plan
from tests.urls.doors import GMS, Door


def a_plan(cast):
    if not cast.campaign.has_logged("aplan"):
        plan(cast.gm, "900d", {"do": "note", "audience": "gm"}, key="aplan")
    return "aplan"


DOORS = [
    Door("new_plan", GMS),
    Door("change_plan", GMS, key=a_plan),
    Door("settle_plan", GMS, only="POST", key=lambda cast: "any"),
]
