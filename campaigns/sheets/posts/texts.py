"""A summary and a party's status as text, in any markup. `markup.in_parts` cuts it to size."""

from collections.abc import Iterator
from typing import NamedTuple

from campaigns.sheets.characters.cards import causes_on_cards
from campaigns.sheets.clock.situations import situation_causes, situation_sheets
from campaigns.sheets.labels import Labels
from campaigns.sheets.posts.changes import CharacterChange
from campaigns.sheets.posts.happenings import Happening
from campaigns.sheets.posts.markup import Dialect
from campaigns.sheets.posts.status_lines import status_cards, status_line
from campaigns.sheets.posts.summary import SummarySheet
from campaigns.sheets.visibility import Visibility
from campaigns.timekeeping.calendars import Calendar
from rules.common.fights import Fight
from rules.common.supplies import Supplies
from rules.party import PartyState
from rules.timers import NEVER


class SummaryLine(NamedTuple):
    name: str  # of the character whom it is about, if any
    text: str


def summary_text(sheet: SummarySheet, dates: Calendar, dialect: Dialect) -> str:
    """Write a summary out, with the date once. It is blank if nothing happened."""
    if not sheet:
        return ""
    title = f"{sheet.party}, {dates.show_briefly(sheet.now)}"
    if dates.day(sheet.since) != dates.day(sheet.now):
        title += f" (since {dates.short_date(sheet.since)})"
    lines = (
        f"{dialect.strong(name)}: {dialect.text(text)}" if name else dialect.text(text)
        for name, text in summary_lines(sheet, dates)
    )
    return dialect.listing(title, lines)


def summary_lines(sheet: SummarySheet, dates: Calendar) -> Iterator[SummaryLine]:
    """Say what happened to the party, then to each character, and last what lies ahead."""
    yield from (SummaryLine("", text) for text in _party_lines(sheet, dates))
    yield from (_change_line(change, sheet.now, dates) for change in sheet.changes)
    yield from (SummaryLine("", note) for note in sheet.notes)
    if sheet.ahead:
        ahead = (f"{each.text} ({_when(each.at, sheet.now, dates)})" for each in sheet.ahead)
        yield SummaryLine("", f"Ahead: {'; '.join(ahead)}")


def _party_lines(sheet: SummarySheet, dates: Calendar) -> Iterator[str]:
    if sheet.unread_before is not None:
        start = dates.show_briefly(sheet.unread_before)
        yield f"Too much happened to tell it all. For events before {start}, see the journal."
    # After a line of another day, a bare time would read as that day's.
    dated = any(dates.day(each.at) != dates.day(sheet.now) for each in sheet.happenings)
    yield from (_happening_line(each, sheet.now, dates, dated) for each in sheet.happenings)
    if sheet.left_out:
        yield f"And {sheet.left_out} more, in the journal."
    yield from (f"Corrected: {each}" for each in sheet.corrections)


def party_status_text(
    visibility: Visibility,
    party_state: PartyState,
    dialect: Dialect,
    labels: Labels | None = None,
    *,
    timed: bool = True,
) -> str:
    """Write the date, the weather, the supplies and a line for each character."""
    dates, now = visibility.dates, visibility.game_time(party_state)
    labels = labels or Labels(
        visibility, [*causes_on_cards(party_state), *situation_causes(party_state)]
    )
    around = " · ".join(_surroundings(visibility, party_state, labels, timed))
    lines = [dialect.text(around[0].upper() + around[1:])] if around else []
    lines += [
        status_line(card, visibility.campaign, dialect)
        for card in status_cards(visibility, party_state, labels)
        if not (card.bystander or party_state.bodies[card.id].scores.foe)
    ]
    date = dates.show_briefly(now) if timed else dates.date(now)
    title = f"{visibility.party_name(party_state.id)}, {date}"
    return dialect.listing(title, lines) if lines else dialect.strong(title)


def _surroundings(
    visibility: Visibility, party_state: PartyState, labels: Labels, timed: bool
) -> Iterator[str]:
    dates, now = visibility.dates, visibility.game_time(party_state)
    if (fight := Fight.of(party_state)).under_way:
        number = fight.round_at(now, visibility.campaign.round_length)
        yield f"round {number} of a fight" if timed else "in a fight"
    for each in situation_sheets(visibility, party_state, labels):
        until = f" until {_when(each.ends, now, dates)}" if each.ends else ""
        yield each.wording + until + (f" ({', '.join(each.names)})" if each.names else "")
    for name, stock in Supplies.of(party_state).stocks.items():
        if stock.empty:
            yield f"no {name}"
        elif stock.due != NEVER:
            yield f"{name} until {dates.short_date(stock.due)}"


def _happening_line(happening: Happening, now: int, dates: Calendar, dated: bool) -> str:
    when = _when(happening.at, now, dates, dated)
    if happening.until and _when(happening.until, now, dates, dated) != when:
        overnight = dates.day(happening.until) != dates.day(happening.at)
        when += f" to {_when(happening.until, now, dates, overnight)}"
    times = f" ({happening.times} times)" if happening.times > 1 else ""
    return f"{when} · {happening.text}{times}"


def _change_line(change: CharacterChange, now: int, dates: Calendar) -> SummaryLine:
    parts = change.parts[:]
    if change.next and change.next.at is not None:
        parts.append(f"next: {change.next.text} ({_when(change.next.at, now, dates)})")
    return SummaryLine(change.name, " · ".join(parts))


def _when(second: int, now: int, dates: Calendar, dated: bool = False) -> str:
    """The time if it is today, unless `dated`; else the day, with its time if that is close."""
    days = abs(dates.day(second) - dates.day(now))
    day, time = dates.short_date(second), dates.short_time(second)
    return time if days == 0 and not dated else f"{day}, {time}" if days <= 1 else day
