"""A change to the past is committed only by a request that confirms its preview."""

from typing import NamedTuple

from django.http import HttpRequest

from campaigns.models import Membership
from campaigns.services.changes import Plan
from campaigns.services.corrections import Preview, commit, preview
from campaigns.services.errors import AlreadySo, Stale
from campaigns.sheets.differences import Differences, differences_between
from campaigns.sheets.journal import Line
from campaigns.sheets.log import Mention, mention_of, outcome_of
from campaigns.sheets.sight import Sight, Viewer


class Review(NamedTuple):
    outcome: list[Line]
    in_every_party: bool
    differences: Differences
    impossible: list[Mention]
    revived: list[Mention]
    stamp: str
    stale: str


def review_or_commit(request: HttpRequest, seat: Membership, plan: Plan) -> Review | None:
    """Gives None once the change stands, by this click or by its twin."""
    stale = ""
    if stamp := request.POST.get("reviewed"):
        try:
            commit(seat, plan, stamp)
        except Stale as notice:
            stale = str(notice)
        except AlreadySo:
            return None
        else:
            return None
    return review_of(seat, preview(seat, plan), stale)


def review_of(seat: Membership, seen: Preview, stale: str = "") -> Review:
    sight = Sight(Viewer.of(seat))
    return Review(
        outcome=outcome_of(sight, seen.change.action, seen.events),
        in_every_party=any(each.action.do == "house_rules" for each in seen.change.copies),
        differences=differences_between(sight, seen.before, seen.after, seen.change.action),
        impossible=[mention_of(sight, action, *found) for action, found in seen.made_impossible],
        revived=[mention_of(sight, action) for action in seen.revived],
        stamp=seen.stamp,
        stale=stale,
    )
