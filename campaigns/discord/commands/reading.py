"""The commands that only read: how things stand, and what is new."""

from typing import Any

from msgspec import to_builtins

from campaigns.discord.commands.calls import PARTY, CommandOption, Invocation, SlashCommand
from campaigns.discord.commands.clock import clock_status
from campaigns.discord.commands.replies import Reply, item, strong, text
from campaigns.discord.commands.requests import waiting_requests
from campaigns.models import BoundChannel, DiscordAccount
from campaigns.services.errors import Refusal
from campaigns.sheets.characters.cards import CharacterSheet, causes_on_cards, character_sheets
from campaigns.sheets.labels import Labels
from campaigns.sheets.posts.bookmarks import load_bookmark
from campaigns.sheets.posts.markup import MARKDOWN
from campaigns.sheets.posts.status_lines import status_line
from campaigns.sheets.posts.summary import Summary
from campaigns.sheets.posts.texts import party_status_text, summary_text
from campaigns.sheets.visibility import Visibility
from rules.party import PartyState


def _status(call: Invocation) -> Reply:
    visibility, party_state = call.visibility, call.party_state
    labels = Labels(visibility, causes_on_cards(party_state))
    cards = character_sheets(visibility, party_state, labels)
    others = [name for key, name in visibility.party_names if key != party_state.id]
    lines = [
        strong(visibility.campaign.name),
        _standing(visibility, party_state),
        *(line for card in cards if card.own for line in _course(visibility, card)),
        *(text(f"Elsewhere: {name}") for name in others),
    ]
    return Reply(lines) + clock_status(call) + waiting_requests(call)


def _party(call: Invocation) -> Reply:
    visibility = call.party_visibility()
    return Reply(
        [_standing(visibility, visibility.party_state())], public=call.is_in_partys_channel
    )


def _standing(visibility: Visibility, party_state: PartyState) -> str:
    """The party's status, and any foes', whom a fighter has to choose among."""
    labels = Labels(visibility, causes_on_cards(party_state))
    cards = character_sheets(visibility, party_state, labels)
    foes = [
        status_line(card, visibility.campaign, MARKDOWN)
        for card in cards
        if party_state.bodies[card.id].scores.foe
    ]
    status = party_status_text(visibility, party_state, MARKDOWN)
    return f"{status}\n{MARKDOWN.listing('Foes', foes)}" if foes else status


def _course(visibility: Visibility, card: CharacterSheet) -> list[str]:
    """What a player's card adds to its line: how each condition feels, and what comes next."""
    lines = []
    for each in card.present:
        coming = (step for step in each.course[:1] if step.at is not None)
        ahead = (f"{step.text} ({visibility.dates.show_briefly(step.at or 0)})" for step in coming)
        if said := " · ".join(filter(None, [each.symptoms, each.says, *ahead])):
            lines.append(item(text(f"{each.name}: {said}")))
    return [strong(f"Ahead for {card.name}"), *lines] if lines else []


def _news(call: Invocation) -> Reply:
    if call["share"] != "yes":
        return Reply(_read_on(call, call.account, call.member.pk, call.visibility))
    if not (call.is_in_partys_channel and call.binding):
        raise Refusal(
            "A GM must first make this channel the party’s own with /bind, anew after a split.",
            "share",
        )
    return Reply(_read_on(call, call.binding, "", call.party_visibility()), public=True)


def _read_on(
    call: Invocation, reader: DiscordAccount | BoundChannel, seat: str, visibility: Visibility
) -> list[str]:
    """Tell the news since a reader's bookmark, and move that. A repeat starts where it did."""
    party_state = visibility.party_state(call.party_state.id)
    place = f"{seat}/{party_state.id}"
    last: dict[str, Any] = reader.news.get(place, {})
    again = call["again"] == "yes" or last.get("key") == call.key
    start = last.get("since" if again else "end")
    since = load_bookmark(start)
    summary = Summary(visibility, party_state, since)
    told = summary_text(summary.sheet, visibility.dates, MARKDOWN)
    if not told:
        now = visibility.dates.show_briefly(summary.sheet.now)
        return [text(f"Nothing new. It is {now}.")]
    reader.news[place] = {"key": call.key, "since": start, "end": to_builtins(summary.end)}
    reader.save(update_fields=["news"])
    return [told]


COMMANDS = [
    SlashCommand(
        "status", "How things stand, with all that you know. In private.", _status, (PARTY,)
    ),
    SlashCommand("party", "How things stand, as the whole party knows it.", _party, (PARTY,)),
    SlashCommand(
        "news",
        "What has happened since you last asked.",
        _news,
        (
            CommandOption("share", "Post what the whole party knows, for all.", yes_or_no=True),
            CommandOption("again", "Begin where the last news began.", yes_or_no=True),
            PARTY,
        ),
    ),
]
