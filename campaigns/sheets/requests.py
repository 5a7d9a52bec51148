"""Players' requests in words: for a GM all that wait, and for a player their own."""

from collections.abc import Collection

from django.db.models import Exists, OuterRef, Q
from msgspec import Struct

from campaigns.models import JournalEntry, PlayerRequest, RequestKind
from campaigns.models.player_request import asked_by
from campaigns.profiles import BLOW, RequestInWords, askable_in
from campaigns.sheets.labels import UNKNOWN, Labels
from campaigns.sheets.visibility import Visibility
from campaigns.sheets.wound_names import dealt_by
from rules.common.injuries import WOUND
from rules.facts import fact

ANSWERS_SHOWN = 4
UNDONE = "undone"  # shown in place of "approved"


class RequestSheet(Struct):
    key: str
    summary: str
    note: str
    asker: str
    asked: str
    status: str
    reason: str
    past: bool  # so "when it was asked" and "now" differ
    blow: bool


def request_sheets(visibility: Visibility) -> list[RequestSheet]:
    requests = visibility.campaign.requests.order_by("pk")
    if not visibility.is_gm:
        if not requests.exists():  # many tables never use them, and what follows is dear
            return []
        requests = requests.filter(asked_by(visibility.viewer.member))
    shown = list(requests.filter(status=PlayerRequest.Status.WAITING))
    taken_back: dict[str, str] = {}
    if not visibility.is_gm:
        campaign, key = visibility.campaign, OuterRef("key")
        # An undo that the GM hid takes the request with it, as it does the journal's lines.
        told = Exists(campaign.journal.filter(visibility.journal_filter(), action=key))
        action = campaign.actions.filter(key=key)
        answered = (
            requests.exclude(closed_at=None)
            .annotate(undone=Exists(action.filter(undone=True)))
            .annotate(dormant=Exists(action.exclude(dormant="")))
            .filter(Q(undone=False, dormant=False) | told)
            .order_by("-closed_at", "-pk")[:ANSWERS_SHOWN]
        )
        shown += answered
        taken_back = {each.key: JournalEntry.IMPOSSIBLE for each in answered if each.dormant}
        taken_back |= {each.key: UNDONE for each in answered if each.undone}
    summaries = say_requests(visibility, shown)
    return [
        _sheet(visibility, request, summaries[request.key], taken_back.get(request.key))
        for request in shown
    ]


def say_requests(visibility: Visibility, requests: Collection[PlayerRequest]) -> dict[str, str]:
    """A sentence for each, by its key, with names as the viewer knows them now."""
    labels = Labels(visibility, [request.target_cause for request in requests])
    return {
        each.key: f"{_capital(visibility, each.doer)} {_predicate(visibility, each, labels)}."
        for each in requests
    }


def _sheet(
    visibility: Visibility, request: PlayerRequest, summary: str, taken_back: str | None
) -> RequestSheet:
    party_state = visibility.party_state(who=request.step["who"])
    moving = visibility.parties[party_state.id].anchor_real is not None
    return RequestSheet(
        key=request.key,
        summary=summary,
        note=request.note,
        asker=request.signed,
        asked=visibility.dates.show_briefly(request.at),
        status=taken_back or request.status,
        reason=request.reason,
        past=moving or request.at < party_state.now,
        blow=request.kind == RequestKind.BLOW,
    )


def _capital(visibility: Visibility, who: str) -> str:
    return visibility.name(who).capitalize() if who in visibility.hidden else visibility.name(who)


def _predicate(visibility: Visibility, request: PlayerRequest, labels: Labels) -> str:
    step, target = request.step, _target(visibility, request, labels)
    if request.kind == RequestKind.ASK:
        return f"asks {visibility.name(step['healer'])} to treat {target}"
    if request.kind == RequestKind.OFFER:
        return f"offers to treat {target}"
    blow = request.kind == RequestKind.BLOW
    askable = BLOW if blow else askable_in(visibility.campaign.ruleset)[step["do"]]
    return askable.wording(RequestInWords(step, request.name, target, visibility.say))


def _target(visibility: Visibility, request: PlayerRequest, labels: Labels) -> str:
    who, what = request.step["who"], request.target_what
    if not what:
        return visibility.name(who)
    in_view = what == WOUND and who not in visibility.hidden
    if what == "ailment":
        harm = UNKNOWN
    else:
        harm = labels.harm(
            what, request.target_cause if in_view or visibility.knows_fully(who) else ""
        )
    weapon = dealt_by(harm) if what == WOUND else None
    return f"{visibility.name(who)}’s {f'wound from {weapon}' if weapon else harm}"


def say_report(asked: RequestInWords) -> str:
    """A report of harm with every figure, since the GM approves it on this."""
    step = asked.step
    forms = {"kind": "{}", "strength": "strength {}", "points": "damage {}", "scale": "{}"}
    said = [form.format(step[name]) for name, form in forms.items() if step.get(name) is not None]
    if step.get("metres") is not None:
        said.append(asked.say(fact("length", metres=str(step["metres"]))))
    said += [f"{step['slope']} slope"] if step.get("slope") else []
    ticks = {"critical": "a critical hit", "combat": "in combat"}
    said += [*step.get("tags", ()), *(words for name, words in ticks.items() if step.get(name))]
    return f"is harmed: {asked.name or step['do']} ({', '.join(said).replace('_', ' ')})"
