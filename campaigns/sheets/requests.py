"""Players' requests in words: for a GM all that wait, and for a player their own."""

from collections.abc import Collection
from typing import Any

from msgspec import Struct

from campaigns.models import PlayerRequest, RequestKind
from campaigns.models.player_request import asked_by
from campaigns.sheets.labels import UNKNOWN, Labels
from campaigns.sheets.sight import Sight
from campaigns.sheets.units import in_imperial
from rules.pain.condition import WOUND
from rules.pain.orders import DUTIES

ANSWERS_SHOWN = 4
_SPENDING = {"used": "uses", "burnt": "burns"}
_CARE = {"clean": "cleans", "dress": "dresses", "extract": "takes out what is stuck in"}


class RequestSheet(Struct):
    key: str
    summary: str
    note: str
    asker: str
    asked: str
    status: str
    reason: str
    past: bool  # so "when it was asked" and "now" differ


def request_sheets(sight: Sight) -> list[RequestSheet]:
    requests = sight.campaign.requests.order_by("pk")
    if not sight.is_gm:
        requests = requests.filter(asked_by(sight.viewer.seat))
    shown = list(requests.filter(status=PlayerRequest.Status.WAITING))
    if not sight.is_gm:
        shown += requests.exclude(closed_at=None).order_by("-closed_at", "-pk")[:ANSWERS_SHOWN]
    summaries = say_requests(sight, shown)
    return [_sheet(sight, request, summaries[request.key]) for request in shown]


def say_requests(sight: Sight, requests: Collection[PlayerRequest]) -> dict[str, str]:
    """A sentence for each, by its key, with names as the viewer knows them now."""
    labels = Labels(sight, [request.target_cause for request in requests])
    return {
        request.key: f"{_capital(sight, request.doer)} {_predicate(sight, request, labels)}."
        for request in requests
    }


def _sheet(sight: Sight, request: PlayerRequest, summary: str) -> RequestSheet:
    world = sight.world(who=request.step["who"])
    moving = sight.parties[world.id].anchor_real is not None
    return RequestSheet(
        key=request.key,
        summary=summary,
        note=request.note,
        asker=request.signed,
        asked=sight.dates.show_briefly(request.at),
        status=request.status,
        reason=request.reason,
        past=moving or request.at < world.now,
    )


def _capital(sight: Sight, who: str) -> str:
    return sight.name(who).capitalize() if who in sight.hidden else sight.name(who)


def _predicate(sight: Sight, request: PlayerRequest, labels: Labels) -> str:
    step = request.step
    match RequestKind(request.kind):
        case RequestKind.REST:
            return f"{step['exertion']}s"
        case RequestKind.DRINK:
            return "drinks"
        case RequestKind.STAMINA:
            return f"{_SPENDING[step['kind']]} {step['points']} Stamina"
        case RequestKind.ORDER:
            duty = DUTIES.get(step.get("tends", ""))
            washing = ", cleaning and dressing first" if step.get("washes") else ""
            return f"{duty} from now on{washing}" if duty else "ends the standing order"
        case RequestKind.HARM:
            return f"is harmed: {request.name or step['do']} ({_particulars(sight, step)})"
        case RequestKind.ASK:
            return f"asks {sight.name(step['healer'])} to treat {_target(sight, request, labels)}"
        case RequestKind.OFFER:
            return f"offers to treat {_target(sight, request, labels)}"
        case RequestKind.TEND:
            return f"{_CARE.get(step['do'], 'treats')} {_target(sight, request, labels)}"


def _target(sight: Sight, request: PlayerRequest, labels: Labels) -> str:
    who, what = request.step["who"], request.target_what
    in_view = what == WOUND and who not in sight.hidden
    if what == "ailment":
        harm = UNKNOWN
    else:
        harm = labels.harm(what, request.target_cause if in_view or sight.knows_fully(who) else "")
    return f"{sight.name(who)}’s {harm}"


def _particulars(sight: Sight, step: dict[str, Any]) -> str:
    """Every figure of a report, since the GM approves it on this."""
    forms = {"kind": "{}", "strength": "strength {}", "points": "damage {}"}
    said = [form.format(step[name]) for name, form in forms.items() if name in step]
    if step.get("metres") is not None:
        height = f"{float(step['metres']):g} m"
        said.append(in_imperial(height) if sight.campaign.imperial else height)
    said += [f"{step['slope']} slope"] if step.get("slope") else []
    said += [*step.get("tags", ()), *(["in combat"] if step.get("combat") else [])]
    return ", ".join(said).replace("_", " ")
