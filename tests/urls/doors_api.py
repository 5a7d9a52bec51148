"""A session opens none of the API. `tests/api/test_access.py` tries each role's token."""

from tests.secrecy.plots import LURKER, ROT
from tests.urls.doors import ANYONE, SIGNED_IN, Door, outcomes

TOKENS_ONLY = outcomes(*[401] * 6)
READS = ["list_campaigns", "read_campaign", "read_journal", "read_forecast", "export_campaign"]
READS += ["read_agenda"]
WRITES = ["advance_clock", "carry_on", "run_clock", "pause_clock", "split_party", "join_parties"]


def steps(cast):
    treat = {"do": "treat", "who": cast.ada, "target": ROT, "healer": cast.ada}
    others = [{"do": do, "who": LURKER} for do in ("drink", "note")]
    return [treat, treat | {"healer": LURKER}, treat | {"who": LURKER}, *others]


DOORS = [
    Door("tokens", SIGNED_IN),
    Door("revoke_token", SIGNED_IN, only="POST", token_id=lambda cast: "any"),
    Door("api:api-root", outcomes(*[404] * 6)),
    Door("api:openapi-json", ANYONE, page=False),
    Door("api:openapi-view", ANYONE),
    *(Door(f"api:{name}", TOKENS_ONLY, only="GET") for name in READS),
    *(Door(f"api:{name}", TOKENS_ONLY, only="POST") for name in WRITES),
    Door("api:read_house_rules", TOKENS_ONLY),
    Door("api:change_house_rules", TOKENS_ONLY),
    Door("api:enter_action", TOKENS_ONLY, only="POST", asks=steps),
    Door("api:add_character", TOKENS_ONLY, only="POST", data={"name": "Cy"}),
    Door("api:undo_action", TOKENS_ONLY, only="POST", action_id=lambda cast: "any"),
]
