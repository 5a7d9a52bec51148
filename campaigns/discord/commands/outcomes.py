"""Saying what an action came to: to its sender, and on request to the party."""

import re
from collections.abc import Iterable

from campaigns.discord.commands.calls import Invocation
from campaigns.discord.commands.replies import Reply, item, strong, text
from campaigns.models import PlayerRequest
from campaigns.services.errors import Refusal
from campaigns.sheets.journal.lines import ROUTINE, Line, SentencePart, lines_about
from campaigns.sheets.posts.markup import MARKDOWN
from campaigns.sheets.requests import say_requests


def outcome(call: Invocation, key: str) -> Reply:
    call.look_again()
    request = call.member.campaign.requests.filter(key=key).first()
    if request and request.status != PlayerRequest.Status.APPROVED:
        return _not_applied(call, request)
    buttons = [call.button("Undo", "undo", key)] if call.member.is_gm else []
    if call.is_in_partys_channel and say_lines(lines_about(call.party_visibility(), key)):
        buttons.append(call.button("Tell the party", "tell", key))
    return Reply(say_lines(lines_about(call.visibility, key)) or ["Done."], [buttons])


def tell_party(call: Invocation, key: str) -> Reply:
    """Post what the whole party knows of an action.

    It takes a button because a public answer to the command itself would show what was typed.
    """
    lines = say_lines(lines_about(call.party_visibility(), key))
    if not (lines and call.is_in_partys_channel):
        raise Refusal("There is nothing of that to tell in this channel.")
    return Reply(lines, public=True)


def say_lines(lines: Iterable[Line]) -> list[str]:
    return [_say_line(line) for line in lines if line.kind != ROUTINE and not line.struck]


def _say_line(line: Line) -> str:
    said = "".join(map(_say_part, line.parts(" · ")))
    note = line.note and f"“{line.note}”" + (f" ({line.signed})" if line.signed else "")
    words = (note, line.working, "the players do not know" * line.secret)
    return item(" · ".join(filter(None, [said, *map(text, words)])))


def _say_part(part: SentencePart) -> str:
    """Unlike `text`, this keeps the spaces at its ends, which set it off from the names."""
    return strong(part.text) if part.is_name else MARKDOWN.escape(re.sub(r"\s+", " ", part.text))


def _not_applied(call: Invocation, request: PlayerRequest) -> Reply:
    said = text(say_requests(call.visibility, [request])[request.key])
    if request.status != PlayerRequest.Status.WAITING:
        return Reply([said, f"That request has been {request.status}."])
    withdraw = call.button("Withdraw", "withdraw", request.key)
    return Reply([said, "It waits for a GM. /requests shows the answer."], [[withdraw]])
