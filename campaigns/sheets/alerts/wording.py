"""Alerts in words, for a viewer as they are now. What they may no longer know is left out."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from textwrap import shorten
from typing import assert_never

from django.utils.text import get_text_list
from msgspec.structs import replace

from campaigns.models import Correction, Party, PlayerRequest
from campaigns.sheets.alerts.facts import (
    AlertFact,
    ClockPaused,
    ClockStopped,
    ConditionNow,
    Corrected,
    DangerAhead,
    Happened,
    HealthNow,
    LineChanged,
    PartyUnheard,
    RequestAnswered,
    RequestFact,
    RequestWaits,
    Sealed,
    StockNow,
    Text,
    TimeNow,
    WebhookFailed,
    WebhookSet,
)
from campaigns.sheets.characters.conditions import say_end, symptoms_of, upcoming_sheets
from campaigns.sheets.clock.stops import known_stops, say_stop
from campaigns.sheets.history.seals import sealed_notice
from campaigns.sheets.journal.lines import Line, lines_of
from campaigns.sheets.journal.passages import Passage
from campaigns.sheets.labels import UNKNOWN, Labels
from campaigns.sheets.requests import say_requests
from campaigns.sheets.visibility import Visibility
from rules.events import Kind
from rules.quantities.arithmetic import signed
from rules.quantities.durations import say_duration
from rules.stops import Peril

MOST_LINES = 20
LONGEST_LINE = 400
GREETING = "Woundclock will post this campaign’s news here."
_LONGEST_SYMPTOMS = 200
_COMING = {
    Peril.CRITICAL: "{name}’s {harm} will turn critical",
    Peril.DOWN: "{name} will go down{reason}",
    Peril.DEATH: "{name} will die{of}",
}


def may_hear(visibility: Visibility, fact: AlertFact) -> bool:
    """Whether the viewer may know it. This is asked when it is stored, and whenever it is shown."""
    if visibility.is_gm or fact.gm_only:
        return visibility.is_gm
    match fact:
        case ClockStopped() | DangerAhead():
            return bool(known_stops(visibility, [fact.stop]))
        case Happened():
            return visibility.may_know(fact.event)
        case LineChanged():
            return visibility.may_know(fact.event) or bool(_known_in(visibility, fact))
        case ClockPaused() | TimeNow() | StockNow():
            return any(party_state.id == fact.party for party_state in visibility.party_states)
        case HealthNow():
            company = (
                body.id
                for party_state in visibility.party_states
                for body in visibility.bodies(party_state)
            )
            in_view = visibility.campaign.open_party and not fact.full and fact.who in company
            return in_view or fact.who in visibility.own
        case RequestWaits() | WebhookFailed() | PartyUnheard() | Sealed():
            return False
        case RequestAnswered() | Corrected() | WebhookSet() | Text():
            return True
        case _:
            assert_never(fact)


class Wording:
    """Words messages of one campaign. It is given all their facts, to look names up together."""

    def __init__(self, visibility: Visibility, facts: Sequence[AlertFact]) -> None:
        self.visibility, self.facts = visibility, facts
        self.labels = Labels(visibility, (key for fact in facts for key in _causes(fact)))

    def lines(self, facts: Sequence[AlertFact]) -> list[str]:
        """The lines of one message. No text of a user's can begin a line of its own."""
        said = self._say_all([fact for fact in facts if may_hear(self.visibility, fact)])
        lines = [shorten(text, LONGEST_LINE, placeholder="…") for text in said if text]
        if len(lines) > MOST_LINES:
            lines[MOST_LINES - 1 :] = [f"And {len(lines) - MOST_LINES + 1} more."]
        return lines

    def _say_all(self, facts: Sequence[AlertFact]) -> Iterator[str]:
        """A danger that several are in alike is told once, for all of them."""
        lines: list[tuple[list[str], str]] = []
        endangered: dict[str, list[str]] = {}
        for fact in facts:
            text = self._say(fact)
            name = self.visibility.name(fact.stop.who) if isinstance(fact, DangerAhead) else ""
            if not (name and text.startswith(f"{name} will ")):
                lines.append(([], text))
            elif (danger := text.removeprefix(name)) in endangered:
                endangered[danger].append(name)
            else:
                endangered[danger] = [name]
                lines.append((endangered[danger], danger))
        for names, text in lines:
            yield get_text_list(names, "and") + text

    def _say(self, fact: AlertFact) -> str:
        visibility = self.visibility
        match fact:
            case ClockStopped():
                return f"The clock has stopped. {say_stop(visibility, fact.stop, self.labels)}"
            case ClockPaused():
                return self._about(fact.party, f"The clock has {Party.Pause(fact.reason).label}.")
            case Happened():
                return self._say_happened(fact)
            case DangerAhead():
                what, wait = (
                    say_stop(visibility, fact.stop, self.labels, _COMING),
                    60 * fact.minutes,
                )
                when = f"{fact.moment.astimezone(visibility.viewer.zone):%a %H:%M %Z}"
                return f"{what} in {say_duration(wait)} of real time ({when}), unless helped."
            case RequestWaits() | RequestAnswered():
                return self._say_request(fact)
            case Corrected():
                caption = self._captions.get(fact.correction)
                how = f"an entry was {caption}" if caption else "the past has been changed."
                return f"Correction: {how}"
            case LineChanged():
                passage = Passage(
                    fact.event.at, _known_in(visibility, fact), fact.event, fact.action
                )
                (line,) = lines_of(visibility, [passage], self.labels)
                return (
                    f"{'Now' if fact.stands else 'No longer'} stands: {say_line(visibility, line)}"
                )
            case TimeNow():
                return self._about(
                    fact.party, f"It is now {visibility.dates.show_briefly(fact.at)}."
                )
            case StockNow():
                text = f"The {fact.stock} has {'' if fact.empty else 'not '}run out."
                return self._about(fact.party, text)
            case HealthNow():
                penalty = f", penalty {signed(fact.penalty)}" if fact.penalty else ""
                ailing = "".join(f" {self._say_condition(each)}." for each in fact.conditions)
                return f"{visibility.name(fact.who)} is now {fact.word}{penalty}.{ailing}"
            case WebhookSet():
                return GREETING
            case WebhookFailed(dead=True):
                advice = "To start again, paste a new address under Settings, Discord."
                return f"Posts to Discord have stopped. {fact.trouble} {advice}"
            case WebhookFailed():
                return f"A post did not reach Discord. {fact.trouble} See Settings, Discord."
            case PartyUnheard():
                advice = "Under Settings, Discord, give it one or let it use the main channel."
                return self._about(fact.party, f"Its news waits for a channel. {advice}")
            case Sealed():
                return sealed_notice(fact.because)
            case Text():
                return fact.text
            case _:
                assert_never(fact)

    def _say_happened(self, fact: Happened) -> str:
        event = fact.event
        (line,) = lines_of(self.visibility, [Passage.of(event)], self.labels)
        more = ""
        if event.kind is Kind.REMINDER:
            line.text = " ".join(
                filter(None, [line.text, line.note or self.labels[event.plan].name])
            )
        elif symptoms := symptoms_of(self.labels, event.cause, event.value):
            more = f" Symptoms: {shorten(symptoms, _LONGEST_SYMPTOMS, placeholder='…')}"
        text = say_line(self.visibility, line, more)
        return text if line.names else self._about(event.party, text)

    def _say_request(self, fact: RequestFact) -> str:
        if fact.request not in self._requests:  # it went with its asker
            return ""
        request, summary = self._requests[fact.request]
        if isinstance(fact, RequestWaits):
            since = "" if request.closed_at is None else f" It has been {request.status} since."
            return f"A request waits: {summary}{since}"
        reason = f" “{request.reason}”" if request.reason else ""
        return f"Your request was {request.status}: {summary}{reason}"

    def _say_condition(self, condition: ConditionNow) -> str:
        unknown = condition.what == "ailment"
        name = UNKNOWN if unknown else self.labels.harm(condition.what, condition.cause)
        visibility, last = self.visibility, condition.end
        course = upcoming_sheets(visibility, [last] if last else [])
        end = say_end(course, visibility.dates.show_briefly)
        details = ", ".join(filter(None, [visibility.say(condition.severity), end]))
        return f"{name}: {details}" if details else name

    def _about(self, party: str, text: str) -> str:
        """Put the party's name in front, for those who can see more than one."""
        named = len(self.visibility.party_states) > 1 and party in self.visibility.parties
        return f"{self.visibility.party_name(party)}: {text}" if named else text

    @cached_property
    def _captions(self) -> dict[int | None, str]:
        ids = {f.correction for f in self.facts if isinstance(f, Corrected) and f.correction}
        return {each.pk: each.caption for each in Correction.objects.filter(pk__in=ids)}

    @cached_property
    def _requests(self) -> dict[str, tuple[PlayerRequest, str]]:
        keys = {fact.request for fact in self.facts if isinstance(fact, RequestFact)}
        requests = list(self.visibility.campaign.requests.filter(key__in=keys))
        summaries = say_requests(self.visibility, requests)
        return {each.key: (each, summaries[each.key]) for each in requests}


def say_line(visibility: Visibility, line: Line, more: str = "") -> str:
    said = replace(line, text=line.text or "A note.").sentence()
    return f"{said}{more} ({visibility.dates.show_briefly(line.at)})"


def _known_in(visibility: Visibility, fact: LineChanged) -> list[str]:
    return [who for who in fact.who if visibility.may_know(replace(fact.event, who=who))]


def _causes(fact: AlertFact) -> Iterator[str]:
    """The actions whose labels it needs. A GM reads the names of undiagnosed ailments too."""
    yield from fact.named
    if isinstance(fact, Happened | LineChanged):
        yield fact.event.cause
    elif isinstance(fact, ClockStopped):
        yield fact.stop.cause
