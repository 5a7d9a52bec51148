"""A file's records as unsaved rows, each held to what the product itself could have stored."""

from collections.abc import Collection, Iterator
from datetime import datetime, time
from typing import Annotated, Any, TypeVar
from zoneinfo import available_timezones

from django.db import models
from msgspec import Meta, Raw, json, structs, to_builtins

from campaigns.models import (
    Action,
    Campaign,
    Character,
    Correction,
    JournalEntry,
    Party,
    PlayerRequest,
)
from campaigns.profiles import BLOW
from campaigns.services.actions.acting import NOT_ENTERED_DIRECTLY
from campaigns.services.jobs import effort
from campaigns.services.requests.policy import check_fields
from campaigns.sheets.journal.lines import ROUTINE
from campaigns.timekeeping.calendars import dump_spec, load_spec
from campaigns.transfer.layout import NO_EVENT, ActionRecord, CampaignFile, JournalRecord
from campaigns.transfer.reading import checking, read_part, require
from rules.common.roster import MOST_CHARACTERS
from rules.events import Event
from rules.facts import load_fact
from rules.quantities.dice import Rolls
from rules.quantities.fields import FROM_STORAGE
from rules.rulesets import RULESETS
from rules.steps import read_step
from rules.timers import END_OF_TIME
from rules.wording import say, say_event, say_working

T = TypeVar("T")
Row = TypeVar("Row", bound=models.Model)
_WORK_PER_RECORD = 1
_Steps = Annotated[list[dict[str, Any]], Meta(min_length=1, max_length=MOST_CHARACTERS)]


def checked(row: Row) -> Row:
    """Unlike `clean_fields`, this lets a column be blank, and holds long text to its length."""
    for field in row._meta.concrete_fields:
        value = getattr(row, field.attname)
        if isinstance(value, str) and field.max_length:
            require(len(value) <= field.max_length, f"Its {field.verbose_name} is too long")
        if isinstance(value, datetime):
            require(1970 <= value.year < 9000, "A date is out of range")
        field.run_validators(value)
    return row


def campaign_of(file: CampaignFile) -> Campaign:
    with checking("the calendar"):
        spec = read_part(file.calendar, 256, dict)
        calendar = dump_spec(load_spec(spec)) if spec else {}
    with checking("the settings"):
        require(file.settings.ruleset in RULESETS, "Its ruleset is unknown")
        columns = to_builtins(file.settings, builtin_types=[time])  # choices as plain text
        return checked(Campaign(**columns, calendar=calendar))


def parties_of(file: CampaignFile, campaign: Campaign) -> list[Party]:
    with checking("the parties"):
        _require_distinct([record.key for record in file.parties])
        parties, zones = [], available_timezones()
        for record in file.parties:
            parties.append(checked(Party(campaign=campaign, **record.columns("pace"))))
            parties[-1].set_pace(record.pace)
            if record.pace:
                require(record.pace.zone in zones, "A clock’s time zone is unknown")
                _require_whole_minutes(structs.astuple(record.pace))
        return parties


def characters_of(file: CampaignFile, campaign: Campaign) -> list[Character]:
    with checking("the characters"):
        _require_distinct([record.key for record in file.characters])
        return [checked(Character(campaign=campaign, **each.columns())) for each in file.characters]


def log_of(file: CampaignFile, campaign: Campaign) -> tuple[list[Action], list[Correction]]:
    with checking("the log"):
        _require_distinct([record.key for record in file.actions])
        _require_distinct([record.entry for record in file.actions])
        _check_rolls(file.rolls)
    parties, cast = {each.key for each in file.parties}, {each.key for each in file.characters}
    actions: list[Action] = []
    corrections: list[Correction] = []
    for number, record in enumerate(_each(file.actions), 1):
        with checking(f"action {number}"):
            _check_rolls(record.rolls)
            if why := load_fact(record.dormant):
                say(why, campaign.words)
            steps = _steps(record.steps, campaign)
            columns = record.columns("corrections", steps=steps, do=steps[0]["do"])
            action = checked(Action(campaign=campaign, **columns))
            _check_bookkeeping(action, parties, cast)
            action.late = any(each.kind == Correction.Kind.BACKDATE for each in record.corrections)
            actions.append(action)
            corrections += _corrections(record, action)
    return actions, corrections


def requests_of(file: CampaignFile, campaign: Campaign) -> list[PlayerRequest]:
    cast, requests = {each.key for each in file.characters}, []
    with checking("the requests"):
        _require_distinct([r.key for r in file.requests] + [a.key for a in file.actions])
        for record in file.requests:
            step = read_step(campaign.ruleset, read_part(record.step, 16, dict)).stored()
            kinds = (BLOW if step.get("by") else check_fields(campaign.ruleset, step)).kinds
            require(record.kind in kinds, "A request is not of the kind that it says")
            named = {record.doer, step["who"], step.get("healer") or record.doer}
            require(named <= cast, "A request’s character is not among the characters")
            requests.append(checked(PlayerRequest(campaign=campaign, **record.columns(step=step))))
    return requests


def check_journal(file: CampaignFile) -> None:
    """Check its outline. Most of it is told anew by the replay, and need not be read further."""
    with checking("the journal"):
        whole = all((each.event != NO_EVENT) != bool(each.run_length) for each in file.journal)
        require(whole, "An entry needs either an event or a run")


def journal_of(records: list[JournalRecord], campaign: Campaign) -> list[JournalEntry]:
    with checking("the journal"):
        return [_journal_entry(record, campaign) for record in _each(records)]


def _each(records: list[T]) -> Iterator[T]:
    return effort.counted(records, len(records), _WORK_PER_RECORD)


def _steps(raw: Raw, campaign: Campaign) -> list[dict[str, Any]]:
    return [
        read_step(campaign.ruleset, step, FROM_STORAGE).stored()
        for step in read_part(raw, 256, _Steps)
    ]


def _check_bookkeeping(action: Action, parties: Collection[str], cast: Collection[str]) -> None:
    """Services read these steps without the rules, and expect the rows that they name."""
    require(action.party in parties, "Its party is not among the parties")
    for step in (*action.steps, *action.held_steps):
        if {step["do"], action.do} & NOT_ENTERED_DIRECTLY:
            require(step["do"] == action.do, "Its steps cannot go together")
        match step:
            case {"do": "arrive", "who": who}:
                require(who in cast, "Its character is not among the characters")
            case {"do": "split" | "merge", "party": party}:
                require(party in parties, "It names a party that is not among the parties")
            case {"do": "skip", "since": since}:
                require(since <= action.at, "The skip ends before it begins")


def _corrections(record: ActionRecord, action: Action) -> Iterator[Correction]:
    for each in record.corrections:
        was = each.former
        former = was.columns(steps=_steps(was.steps, action.campaign)) if was else None
        yield checked(Correction(action=action, **each.columns(former=former)))


def _journal_entry(record: JournalRecord, campaign: Campaign) -> JournalEntry:
    event = json.decode(record.event, type=Event | None)
    events = [event] if event else json.decode(record.run, type=list[Event])
    require(all(0 <= each.at <= END_OF_TIME for each in events), "A time is out of range")
    for each in events:  # so that no page can fail on one
        say_event(each, "", campaign.words)
        say_working(each.working, campaign.words)
    text = json.encode(event or events).decode()
    told = {"kind": event.kind, "event": text} if event else {"kind": ROUTINE, "run": text}
    return JournalEntry(campaign_id=campaign.pk, **record.columns("event", "run", **told))


def _check_rolls(rolls: Rolls) -> None:
    for name, face in rolls.items():
        sides = name.rpartition("/d")[2]
        require(sides.isdecimal() and 1 <= face <= int(sides), "A die shows a face that it lacks")


def _require_distinct(keys: list[Any]) -> None:
    require(len(set(keys)) == len(keys), "Two of them have the same key or number")


def _require_whole_minutes(value: object) -> None:
    if isinstance(value, time):
        plain = value.tzinfo is None and not (value.second or value.microsecond)
        require(plain, "A clock’s times of day must be like 20:00:00")
    for part in value if isinstance(value, tuple) else ():
        _require_whole_minutes(part)
