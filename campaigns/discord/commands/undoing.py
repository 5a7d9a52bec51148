"""Taking an action back, after a look at what that would change."""

from campaigns.discord.commands.calls import (
    PARTY,
    CommandOption,
    Invocation,
    SlashCommand,
    from_list,
)
from campaigns.discord.commands.choices import MOST_SUGGESTIONS, Choices, choose
from campaigns.discord.commands.replies import ButtonStyle, Reply, item, strong, text
from campaigns.services.errors import Refusal, Stale
from campaigns.services.history import changes, corrections
from campaigns.sheets.history.log import mention_of
from campaigns.views.history.reviewing import Review, review_of


def review_undo(call: Invocation, key: str) -> Reply:
    seen = corrections.preview(call.gm, changes.undoing(key))
    review, title = review_of(call.gm, seen), mention_of(call.visibility, seen.change.action).title
    style = ButtonStyle.DANGER if review.differences.dying else ButtonStyle.GO
    go_ahead = call.button("Undo it", "undo-reviewed", key, review.stamp, style=style)
    lines = [strong(f"Undo “{title}”?"), *_say_review(review)]
    return Reply(lines, [[go_ahead, call.button("Keep it", "cancel")]])


def undo(call: Invocation, key: str, stamp: str) -> Reply:
    try:
        seen = corrections.commit(call.gm, changes.undoing(key), stamp)
    except Stale as notice:
        call.look_again()
        return Reply([text(str(notice))]) + review_undo(call, key)
    return Reply([text(f"Undone: {mention_of(call.visibility, seen.change.action).title}")])


def _latest(call: Invocation) -> Choices:
    standing = call.gm.campaign.actions.filter(party=call.party_state.id, undone=False)
    mentions = (
        mention_of(call.visibility, action)
        for action in standing.order_by("-entry")[:MOST_SUGGESTIONS]
    )
    dates = call.visibility.dates
    return {each.key: f"{each.title} ({dates.show_briefly(each.at)})" for each in mentions}


def _ask(call: Invocation) -> Reply:
    if not (latest := _latest(call)):
        raise Refusal("There is nothing to undo.")
    return review_undo(call, choose(latest, call["entry"] or next(iter(latest)), "entry"))


def _say_review(review: Review) -> list[str]:
    found = review.differences
    shifts = [
        f"{each.name}, {shift.what}: {shift.before} → {shift.after}"
        for each in found.changed
        for shift in each.shifts
    ]
    others = [
        *(["It changes in every party that it was entered in."] * review.in_every_party),
        *(f"No longer possible: {each.title}" for each in review.impossible),
        *(f"Possible again: {each.title}" for each in review.revived),
    ]
    return [
        *(strong(f"{name} would be dead.") for name in found.dying),
        *(strong(f"{name} would be alive.") for name in found.saved),
        *(item(text(each)) for each in shifts or ["Everyone’s health would stand as it does now."]),
        *(item(text(each)) for each in others),
    ]


COMMANDS = [
    SlashCommand(
        "undo",
        "For GMs: take back an action or a skip.",
        _ask,
        (CommandOption("entry", "By default, the latest.", from_list(_latest)), PARTY),
    )
]
