from campaigns.forms.asking import asking_forms
from campaigns.services.characters.sharing import share
from campaigns.services.requests.asking import ask
from tests.secrecy.plots import LURKER, ROT
from tests.support.table import draft
from tests.urls.doors import ANYONE, GMS, IN, MEMBERS, SIGN_IN, Door, outcomes
from tests.urls.doors_table import HER_PLAYER, ada

PLAYERS = outcomes(403, 403, IN, IN, 404, SIGN_IN)


def asked(do, **fields):
    def key(cast):
        name = f"Tumble {cast.player.requests.count()}"  # the same report cannot wait twice
        asked = draft(cast.player, do, who=cast.ada, name=name, **fields)
        ask(cast.player, asked)
        return asked.key

    return key


def token(cast):
    return share(cast.gm, cast.ada).token


def presses(cast):
    return [
        {"do": "set", "who": cast.ada, "exertion": "rest"},
        {"do": "drink", "who": cast.ada},
        {"do": "drink", "who": LURKER},
        {"do": "clean", "who": cast.ada, "target": ROT},
    ]


def things_to_ask(cast):
    treat = {"key": "a" * 12, "target": f"{cast.ada}:{ROT}"}
    treatments = [treat | {"healer": who} for who in (cast.ada, LURKER)]
    return [
        *treatments,
        {"who": cast.bo},
        *({"do": do} for do in asking_forms(cast.campaign.ruleset)),
    ]


def styles(cast):
    return [{"markup": "bbcode", "full_detail": "on"}]


request, note = asked("fall", metres=2), asked("note", note="We press on.")

DOORS = [
    Door("own_move", PLAYERS, only="POST", page=False, asks=presses),
    Door("ask", PLAYERS, page=False, asks=things_to_ask, who=ada, do=lambda cast: "treat"),
    Door("approve_request", GMS, only="POST", page=False, key=request),
    Door("decline_request", GMS, only="POST", page=False, key=request),
    Door("withdraw_request", MEMBERS, only="POST", page=False, key=request),
    Door("request_settings", GMS),
    Door("new_note", MEMBERS),
    Door("edit_note", HER_PLAYER, key=note),
    Door("withdraw_note", MEMBERS, only="POST", key=note),
    Door("post_text", MEMBERS, page=False, asks=styles),
    Door("share_link", HER_PLAYER, who=ada),
    Door("shared", ANYONE, only="GET", token=token),
    Door("shared_poll", ANYONE, only="GET", page=False, token=token),
]
