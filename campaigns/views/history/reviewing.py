"""A change to the past is committed only by a request that confirms its preview."""

from typing import NamedTuple

from django.http import HttpRequest

from campaigns.models import Membership
from campaigns.services.errors import AlreadySo, Stale
from campaigns.services.history.changes import ChangeMaker
from campaigns.services.history.corrections import Preview, commit, preview
from campaigns.sheets.history.differences import Differences, differences_between
from campaigns.sheets.history.log import Mention, mention_of, outcome_of
from campaigns.sheets.journal.lines import Line
from campaigns.sheets.visibility import Viewer, Visibility


class Review(NamedTuple):
    outcome: list[Line]
    in_every_party: bool
    differences: Differences
    impossible: list[Mention]
    revived: list[Mention]
    stamp: str
    stale: str


def review_or_commit(request: HttpRequest, member: Membership, plan: ChangeMaker) -> Review | None:
    """Give a correction's preview, or carry it out if that was confirmed.

    Gives None once the change stands, by this click or by its twin.
    """
    stale = ""
    if stamp := request.POST.get("reviewed"):
        try:
            commit(member, plan, stamp)
        except Stale as notice:
            stale = str(notice)
        except AlreadySo:
            return None
        else:
            return None
    return review_of(member, preview(member, plan), stale)


def review_of(member: Membership, seen: Preview, stale: str = "") -> Review:
    visibility = Visibility(Viewer.of(member))
    return Review(
        outcome=outcome_of(visibility, seen.change.action, seen.events),
        in_every_party=any(each.action.do == "house_rules" for each in seen.change.copies),
        differences=differences_between(visibility, seen.before, seen.after, seen.change.action),
        impossible=[
            mention_of(visibility, action, *found) for action, found in seen.made_impossible
        ],
        revived=[mention_of(visibility, action) for action in seen.revived],
        stamp=seen.stamp,
        stale=stale,
    )
