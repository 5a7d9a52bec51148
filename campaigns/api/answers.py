"""What is answered. Each model names the part of a sheet that the API promises to keep."""

from typing import Any, Self

from pydantic import BaseModel, ConfigDict, Field

from campaigns.sheets.characters.cards import listed_bodies
from campaigns.sheets.clock.status import clock_sheet
from campaigns.sheets.labels import Labels
from campaigns.sheets.prognosis.dangers import DangerSheet
from campaigns.sheets.visibility import Visibility
from rules.party import PartyState


class Answer(BaseModel):
    model_config = ConfigDict(from_attributes=True)


class Key(Answer):
    id: str


class Entered(Key):
    waiting: bool = Field(False, description="A player’s step that waits for a GM’s approval.")


class ListedCampaign(Answer):
    id: str
    name: str
    ruleset: str
    role: str
    archived: bool


class UpcomingAnswer(Answer):
    text: str
    at: int | None = Field(description="A game second.")


class ConditionAnswer(Answer):
    id: str = Field(description="The target for a step that acts on it.")
    name: str
    what: str = Field(description="Its sort; “ailment” to a player while it is undiagnosed.")
    severity: str
    pain: int | None
    points: int | None
    penalty: int
    count: int
    mental: bool
    trend: str
    course: list[UpcomingAnswer]
    symptoms: str
    moves: list[str] = Field(description="The steps that can be taken on it now.")


class MarkAnswer(Answer):
    id: str
    name: str
    penalty: int
    mental: bool
    feats: str


class CharacterAnswer(Answer):
    id: str
    name: str
    state: str = Field(description="up, down or dead")
    word: str = Field(description="fit, hurt, badly hurt, down or dead")
    npc: bool
    hidden: bool
    own: bool
    penalty: int | None = Field(description="0 or below; null if the viewer may not know it.")
    mental: int | None = Field(description="The penalty on mental feats.")
    conditions: list[ConditionAnswer]
    marks: list[MarkAnswer] = Field(description="Permanent penalties.")
    readings: dict[str, Any] = Field(description="The ruleset’s own figures.")
    limits: dict[str, int] = Field(description="The most that those can be.")


class DangerAnswer(Answer):
    text: str
    peril: str = Field(description="critical, down or death")
    who: str
    target: str


class HoldAnswer(Answer):
    dangers: list[DangerAnswer]
    stamp: str = Field(description="Send it back to carry on.")
    remaining: int = Field(description="Game seconds of the skip that it cut short.")


class ClockAnswer(Answer):
    party: str
    name: str
    game_time: int = Field(description="Game seconds since the campaign began.")
    date: str
    status: str = Field(description="manual, running, paused, held, skipping or catching up")
    hold: HoldAnswer | None = Field(description="Why the safety stop holds it, if it does.")
    members: list[str]

    @classmethod
    def of(
        cls, visibility: Visibility, party_state: PartyState, labels: Labels, **more: Any
    ) -> Self:
        sheet, now = clock_sheet(visibility, party_state, labels), visibility.game_time(party_state)
        return cls(
            party=sheet.party,
            name=sheet.name,
            game_time=now,
            date=visibility.dates.show(now),
            status=sheet.status,
            hold=HoldAnswer.model_validate(sheet.hold) if sheet.hold else None,
            members=[body.id for body in listed_bodies(visibility, party_state)],
            **more,
        )


class Advanced(ClockAnswer):
    id: str = Field(description="The skip’s key, by which it can be undone once it has ended.")


class CampaignAnswer(Answer):
    id: str
    name: str
    ruleset: str
    game_time: int = Field(description="Of the first party, or the one that was asked for.")
    characters: list[CharacterAnswer] = Field(description="Of every party that the viewer can see.")
    clocks: list[ClockAnswer] = Field(description="One for each of those parties.")


class ComingDangerAnswer(Answer):
    text: str
    peril: str = Field(description="critical, down or death")
    who: str
    at: int = Field(description="A game second; where dice decide, that of the middle run.")
    chance: float = Field(description="The share of runs in which it comes; 1 if it is certain.")

    @classmethod
    def of(cls, danger: DangerSheet) -> Self:
        odds = danger.odds
        return cls(
            text=danger.text, peril=danger.peril, who=danger.who, at=odds.at, chance=odds.share
        )


class ForecastAnswer(Answer):
    runs: int = Field(description="1 if no die has a say, so that it is exact.")
    reach: int = Field(description="How many game seconds ahead every run got.")
    final: bool = Field(description="False while a deeper one is being made. Ask again for it.")
    dangers: list[ComingDangerAnswer] = Field(description="The nearest to each, soonest first.")


class JournalLineAnswer(Answer):
    at: int
    kind: str
    names: list[str]
    text: str
    working: str
    action: str = Field(description="The key of the action that it tells of; for GMs only.")
    note: str
    link: str
    signed: str
    struck: str = Field(description="If it no longer stands, why.")
    secret: bool
    folded: int = Field(description="How many routine events it stands for, if any.")


class JournalAnswer(Answer):
    entries: list[JournalLineAnswer] = Field(description="Newest first.")
    more: bool


class AgendaItemAnswer(Answer):
    kind: str = Field(description="plan, end or shortage")
    at: int = Field(description="A game second; for a repeat, the next.")
    text: str
    details: str
    id: str = Field(description="The target by which a plan is cancelled; for GMs only.")
    last: int | None = Field(description="When a repeat that has an end comes for the last time.")
    known: bool = Field(description="It is a plan that the players know of.")
    stops: bool = Field(description="It stops the clock.")


class AgendaAnswer(Answer):
    items: list[AgendaItemAnswer] = Field(description="Soonest first.")


class Parted(Key):
    party: str = Field(description="The new party’s id.")


class Joined(Answer):
    id: str | None = Field(description="The action’s key, once they have joined.")
    joined: bool = Field(description="If not, one is held or still skipping. Send it again later.")


class RulesAnswer(Answer):
    rules: dict[str, Any]
