"""A GM's commands for the clock."""

from collections.abc import Callable

from django.db import transaction

from campaigns.discord.commands.calls import (
    PARTY,
    CommandOption,
    Invocation,
    SlashCommand,
    from_list,
)
from campaigns.discord.commands.choices import Choices, choose, matching, named
from campaigns.discord.commands.replies import ButtonStyle, Reply, strong, text
from campaigns.profiles import profile_of
from campaigns.services.clock import controls
from campaigns.services.clock.resting import take_rest
from campaigns.services.errors import Refusal
from campaigns.services.locking import lock
from campaigns.services.site.receipts import Claim
from campaigns.sheets.clock.status import clock_sheet
from campaigns.sheets.clock.stops import stop_causes
from campaigns.sheets.labels import Labels
from campaigns.sheets.posts.markup import MARKDOWN
from campaigns.sheets.posts.summary import Summary
from campaigns.sheets.posts.texts import summary_text
from rules.common.fights import Fight

_GOALS: dict[str, tuple[str, controls.Goal]] = {
    "round": ("One round", controls.one_round),
    "dawn": ("To dawn", controls.dawn),
    "event": ("To the next event", controls.next_event),
}
_SWITCHES = {"run": controls.run, "pause": controls.pause}


def clock_status(call: Invocation) -> Reply:
    """Say how the clock moves. A GM gets a button that releases a hold."""
    visibility, party_state = call.visibility, call.party_state
    labels = Labels(visibility, stop_causes(visibility, party_state))
    clock = clock_sheet(visibility, party_state, labels)
    lines = [text(f"Clock: {clock.summary}.")]
    if not (hold := clock.hold):
        return Reply(lines)
    lines += [strong(each.text) for each in hold.dangers] + [text(hold.caveat)] * bool(hold.caveat)
    label = "Let it happen" if hold.irreversible else "Carry on"
    style = ButtonStyle.DANGER if hold.irreversible else ButtonStyle.GO
    button = call.button(label, "carry-on", party_state.id, hold.stamp, style=style)
    return Reply(lines, [[button]] if visibility.is_gm else [])


def carry_on(call: Invocation, party: str, stamp: str) -> Reply:
    call.options = {"party": party}
    return _moving(call, lambda party: controls.carry_on(call.gm, stamp, party))


def _moving(call: Invocation, move: Callable[[str], None]) -> Reply:
    """Move a party's clock, and say what came of it."""
    party = _party_meant(call)
    before = Summary(call.visibility, call.party_state).end
    move(party)
    call.look_again()
    visibility = call.visibility
    sheet = Summary(visibility, visibility.party_state(party), before).sheet
    quiet = text(f"It is {visibility.dates.show_briefly(sheet.now)}.")
    lines = [summary_text(sheet, visibility.dates, MARKDOWN) or quiet]
    if (fight := Fight.of(visibility.party_state(party))).under_way:
        lines.append(f"Round {fight.round_at(sheet.now, visibility.campaign.round_length)}.")
    return Reply(lines) + clock_status(call)


def _party_meant(call: Invocation) -> str:
    """Moving the wrong party's clock is a nuisance to undo, so the first is not taken unasked."""
    bound = call.binding and call.binding.party == call.party_state.id
    if call.visibility.party_names and not (bound or call["party"]):
        raise Refusal("The characters have split up. Say whose clock you mean.", "party")
    return call.party_state.id


def _named_spans(call: Invocation) -> Choices:
    rests = profile_of(call.gm.campaign.ruleset).rests
    goals = {name: label for name, (label, _) in _GOALS.items()}
    return goals | {name: rest.label for name, rest in rests.items()}


def _suggest_span(call: Invocation, typed: str) -> Choices:
    return matching(_named_spans(call), typed) or {typed: typed}


def _skip(call: Invocation) -> Reply:
    span = next(iter(named(_named_spans(call), call["span"])), call["span"])
    if rest := profile_of(call.gm.campaign.ruleset).rests.get(span):
        return _moving(call, lambda party: take_rest(call.gm, rest, call.key, party))
    goal = _GOALS[span][1] if span in _GOALS else controls.as_typed(span)
    return _moving(call, lambda party: controls.skip(call.gm, goal, party, call.key))


def _switches(call: Invocation) -> Choices:
    return {name: name.capitalize() for name in _SWITCHES}


def _switch(call: Invocation) -> Reply:
    claim = Claim(call.gm, call.key, request_digest="")  # the log has no entry to show a repeat
    switch, party = _SWITCHES[choose(_switches(call), call["set"], "set")], _party_meant(call)
    with transaction.atomic():
        lock(call.gm)
        if claim.earlier_answer() is None:
            switch(call.gm, party)
            claim.keep("")
    call.look_again()
    return clock_status(call)


COMMANDS = [
    SlashCommand(
        "skip",
        "For GMs: move the clock on.",
        _skip,
        (CommandOption("span", "Such as 8h, 3 days, dawn or a date.", _suggest_span, True), PARTY),
    ),
    SlashCommand(
        "clock",
        "For GMs: run or pause the clock.",
        _switch,
        (CommandOption("set", "Run or pause.", from_list(_switches), required=True), PARTY),
    ),
]
