"""Players' requests: a GM answers them by button, and a player follows or withdraws their own."""

from campaigns.discord.commands.calls import Invocation, SlashCommand
from campaigns.discord.commands.outcomes import outcome
from campaigns.discord.commands.replies import MOST_ROWS, Button, ButtonStyle, Reply, text
from campaigns.models import PlayerRequest
from campaigns.services.actions.guards import NeedsConfirmation
from campaigns.services.requests import approving, asking
from campaigns.sheets.requests import RequestSheet, request_sheets

_SHOWN = MOST_ROWS - 1  # a row of buttons each, and one for whatever they are listed under
_WAITING = PlayerRequest.Status.WAITING


def waiting_requests(call: Invocation) -> Reply:
    waiting = [each for each in request_sheets(call.visibility) if each.status == _WAITING]
    shown = list(enumerate(waiting[:_SHOWN], start=1))
    lines = [f"{number}. {_say(each)}" for number, each in shown]
    if rest := len(waiting) - len(shown):
        lines.append(f"And {rest} more.")
    rows = [_buttons(call, number, each) for number, each in shown]
    return Reply(["**Waiting for a GM**", *lines] if lines else [], rows)


def approve(call: Invocation, key: str, when: str, confirmed: str = "") -> Reply:
    try:
        approving.approve(call.gm, key, when_asked=when != "now", confirmed=confirmed)
    except NeedsConfirmation as warning:
        again = ("approve", key, when, warning.stamp)
        buttons = [call.button("Approve anyway", *again, style=ButtonStyle.DANGER)]
        return Reply([text(str(warning))], [[*buttons, call.button("Not now", "cancel")]])
    return Reply(["Approved."]) + outcome(call, key) + waiting_requests(call)


def decline(call: Invocation, key: str) -> Reply:
    approving.decline(call.gm, key)
    return Reply(["Declined."]) + waiting_requests(call)


def withdraw(call: Invocation, key: str) -> Reply:
    asking.withdraw(call.member, key)
    return Reply(["Withdrawn."]) + waiting_requests(call)


def _list(call: Invocation) -> Reply:
    answered = [
        f"{each.status.capitalize()}: {text(f'{each.summary} {each.reason}')}"
        for each in request_sheets(call.visibility)
        if each.status != _WAITING
    ]
    waiting = waiting_requests(call)
    return Reply(answered) + (waiting if waiting.lines else Reply(["No request is waiting."]))


def _say(request: RequestSheet) -> str:
    note = request.note and f"“{request.note}”"
    return text(f"{request.summary} {note} ({request.asker}, {request.asked})")


def _buttons(call: Invocation, number: int, request: RequestSheet) -> list[Button]:
    if not call.member.is_gm:
        return [call.button(f"Withdraw {number}", "withdraw", request.key)]
    moments = {"asked": " as of then", "now": " as of now"} if request.past else {"now": ""}
    approvals = [
        call.button(f"Approve {number}{label}", "approve", request.key, when, style=ButtonStyle.GO)
        for when, label in moments.items()
    ]
    return [*approvals, call.button(f"Decline {number}", "decline", request.key)]


COMMANDS = [SlashCommand("requests", "The requests that wait for a GM, with buttons.", _list)]
