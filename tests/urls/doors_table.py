from campaigns.forms.actions import groups_of
from campaigns.sheets.journal.pages import KINDS
from rules.quantities.durations import HOUR
from tests.urls.doors import GMS, IN, MEMBERS, SIGN_IN, Door, outcomes

HER_PLAYER = outcomes(IN, IN, IN, 404, 404, SIGN_IN)


def ada(cast):
    return cast.ada


def journal_filters(cast):
    cuts = ({"until": hours * HOUR} for hours in (10, 20, 40))
    return [{"who": cast.ada}, {"who": cast.bo}, *({"kind": kind} for kind in KINDS), *cuts]


def every_form(cast):
    groups = groups_of(cast.campaign.ruleset).values()
    return [{"do": form.do} for forms in groups for form in forms]


def folds(cast):
    return [{"only": cast.ada}, {"only": cast.bo}, {"since": 10 * HOUR, "until": 20 * HOUR}]


DOORS = [
    Door("board", MEMBERS, only="GET"),
    Door("poll", MEMBERS, only="GET", page=False),
    Door("view_as", GMS, only="GET"),
    Door("action", GMS, do=lambda cast: "wound", asks=every_form),
    Door("action_odds", GMS, only="POST", page=False, do=lambda cast: "wound"),
    Door("move", GMS, only="POST", page=False),
    Door("move_clock", GMS, only="POST", page=False),
    Door("skip", GMS, page=False),
    Door("clock_settings", GMS),
    Door("journal", MEMBERS, only="GET", asks=journal_filters),
    Door("journal_fold", MEMBERS, only="GET", page=False, asks=folds),
    Door("characters", MEMBERS, only="GET"),
    Door("new_character", MEMBERS),
    Door("new_characters", GMS),
    Door("claim_character", MEMBERS, only="POST", page=False),
    Door("character", HER_PLAYER, only="GET", who=ada),
    Door("edit_character", HER_PLAYER, who=ada),
    Door("retire_character", GMS, only="POST", who=ada),
]
