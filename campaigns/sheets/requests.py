"""Players' requests in words: for a GM all that wait, and for a player their own."""

from collections.abc import Collection
from typing import Any

from msgspec import Struct

from campaigns.models import PlayerRequest, RequestKind
from campaigns.models.player_request import asked_by
from campaigns.sheets.labels import UNKNOWN, Labels
from campaigns.sheets.visibility import Visibility
from rules.common.injuries import WOUND
from rules.facts import fact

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


def request_sheets(visibility: Visibility) -> list[RequestSheet]:
    requests = visibility.campaign.requests.order_by("pk")
    if not visibility.is_gm:
        requests = requests.filter(asked_by(visibility.viewer.member))
    shown = list(requests.filter(status=PlayerRequest.Status.WAITING))
    if not visibility.is_gm:
        shown += requests.exclude(closed_at=None).order_by("-closed_at", "-pk")[:ANSWERS_SHOWN]
    summaries = say_requests(visibility, shown)
    return [_sheet(visibility, request, summaries[request.key]) for request in shown]


def say_requests(visibility: Visibility, requests: Collection[PlayerRequest]) -> dict[str, str]:
    """A sentence for each, by its key, with names as the viewer knows them now."""
    labels = Labels(visibility, [request.target_cause for request in requests])
    return {
        request.key: f"{_capital(visibility, request.doer)} {_predicate(visibility, request, labels)}."
        for request in requests
    }


def _sheet(visibility: Visibility, request: PlayerRequest, summary: str) -> RequestSheet:
    party_state = visibility.party_state(who=request.step["who"])
    moving = visibility.parties[party_state.id].anchor_real is not None
    return RequestSheet(
        key=request.key,
        summary=summary,
        note=request.note,
        asker=request.signed,
        asked=visibility.dates.show_briefly(request.at),
        status=request.status,
        reason=request.reason,
        past=moving or request.at < party_state.now,
    )


def _capital(visibility: Visibility, who: str) -> str:
    return visibility.name(who).capitalize() if who in visibility.hidden else visibility.name(who)


def _predicate(visibility: Visibility, request: PlayerRequest, labels: Labels) -> str:
    step = request.step
    match RequestKind(request.kind):
        case RequestKind.REST:
            return f"{step['exertion']}s"
        case RequestKind.DRINK:
            return "drinks"
        case RequestKind.STAMINA:
            return f"{_SPENDING[step['kind']]} {step['points']} Stamina"
        case RequestKind.ORDER:
            duty = step.get("tends") and visibility.say(fact(f"duty.{step['tends']}"))
            washing = ", cleaning and dressing first" if step.get("washes") else ""
            return f"{duty} from now on{washing}" if duty else "ends the standing order"
        case RequestKind.HARM:
            return f"is harmed: {request.name or step['do']} ({_particulars(visibility, step)})"
        case RequestKind.ASK:
            return f"asks {visibility.name(step['healer'])} to treat {_target(visibility, request, labels)}"
        case RequestKind.OFFER:
            return f"offers to treat {_target(visibility, request, labels)}"
        case RequestKind.TEND:
            return f"{_CARE.get(step['do'], 'treats')} {_target(visibility, request, labels)}"


def _target(visibility: Visibility, request: PlayerRequest, labels: Labels) -> str:
    who, what = request.step["who"], request.target_what
    in_view = what == WOUND and who not in visibility.hidden
    if what == "ailment":
        harm = UNKNOWN
    else:
        harm = labels.harm(
            what, request.target_cause if in_view or visibility.knows_fully(who) else ""
        )
    return f"{visibility.name(who)}’s {harm}"


def _particulars(visibility: Visibility, step: dict[str, Any]) -> str:
    """Every figure of a report, since the GM approves it on this."""
    forms = {"kind": "{}", "strength": "strength {}", "points": "damage {}"}
    said = [form.format(step[name]) for name, form in forms.items() if name in step]
    if step.get("metres") is not None:
        said.append(visibility.say(fact("length", metres=str(step["metres"]))))
    said += [f"{step['slope']} slope"] if step.get("slope") else []
    said += [*step.get("tags", ()), *(["in combat"] if step.get("combat") else [])]
    return ", ".join(said).replace("_", " ")
