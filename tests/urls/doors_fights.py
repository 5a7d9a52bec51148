from tests.urls.doors import GMS, MEMBERS, Door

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
]
