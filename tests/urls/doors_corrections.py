from campaigns.services.characters import parties
from tests.secrecy import plots
from tests.support.table import campaign_state
from tests.urls.doors import GMS, Door


def wound(cast):
    return plots.wound(cast.gm, cast.ada, key="blow")


def one_of_each_sort(cast):
    return [{"key": key} for key in dict(cast.campaign.actions.values_list("do", "key")).values()]


def camp(cast):
    return campaign_state(cast.gm).live[0].id


def scouts(cast):
    assert cast.ada  # who stays behind
    return parties.split(cast.gm, [cast.bo], "Scouts")


DOORS = [
    *(Door(name, GMS, key=wound, asks=one_of_each_sort) for name in ("entry", "undo", "amend")),
    Door("restore", GMS, key=wound),
    Door("undo_at_once", GMS, only="POST", page=False, key=wound),
    Door("hide_entry", GMS, only="POST", key=wound),
    Door("parties", GMS),
    Door("join_parties", GMS, one=camp, other=scouts),
    Door("call_off_join", GMS, only="POST", page=False, party=camp),
]
