from tests.urls.doors import GMS, MEMBERS, Door
from tests.urls.doors_api import TOKENS_ONLY

API_READS = ["read_fight_state", "read_attack_odds", "read_aftermath"]
API_WRITES = ["strike_blow", "approve_reported_blows", "tend_everyone", "save_attack"]

DOORS = [
    Door("attack_odds", GMS, only="GET", page=False),
    Door("strike", MEMBERS, only="POST", page=False),
    Door("approve_blows", GMS, only="POST", page=False),
    Door("begin_fight", GMS, only="POST"),
    Door("end_fight", GMS),
    Door("aftermath", GMS),
    Door("add_foes", GMS),
    Door("forget_foe_kind", GMS, only="POST", key=lambda cast: "any"),
    Door("saved_attacks", GMS, who=lambda cast: cast.ada),
    *(Door(f"api:{name}", TOKENS_ONLY, only="GET") for name in API_READS),
    # One address, with a name for each of its two methods.
    *(Door(f"api:{name}", TOKENS_ONLY) for name in ("list_foe_kinds", "add_foes")),
    *(Door(f"api:{name}", TOKENS_ONLY, only="POST") for name in API_WRITES),
    Door("api:forget_foe_kind", TOKENS_ONLY, only="POST", kind_id=lambda cast: "any"),
    Door("api:remove_attack", TOKENS_ONLY, only="POST", attack_id=lambda cast: "any"),
]
