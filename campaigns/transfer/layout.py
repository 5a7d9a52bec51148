"""What a campaign's file holds. Fields are named as the models' are, whose limits also apply."""

from datetime import datetime, time
from typing import Annotated, Any, Final, Literal, Self, TypedDict

from msgspec import Meta, Raw, Struct

from campaigns.models import Correction, RequestKind, SealReason
from campaigns.models.keys import KEY_LENGTH
from campaigns.services.actions.situations import MOST_PRESETS
from campaigns.services.characters.editing import MOST_EVER
from campaigns.services.errors import Refusal
from campaigns.services.fights.foes import MOST_KINDS
from campaigns.timekeeping.pace import Pace
from rules.events import Audience
from rules.quantities.dice import Rolls
from rules.timers import END_OF_TIME

FORMAT: Final = "woundclock-campaign"
VERSION = 2
MOST_MEGABYTES = 32
MOST_BYTES = MOST_MEGABYTES * 2**20
NO_EVENT, NO_RUN = Raw(b"null"), Raw(b"[]")

Key = Annotated[str, Meta(pattern=rf"(?a)^[\w-]{{1,{KEY_LENGTH}}}\Z")]
KeyOrBlank = Annotated[str, Meta(pattern=rf"(?a)^[\w-]{{0,{KEY_LENGTH}}}\Z")]
Name = Annotated[str, Meta(pattern=r"\S")]
Second = Annotated[int, Meta(ge=0, le=END_OF_TIME)]
Count = Annotated[int, Meta(ge=0, le=2**30)]
Moment = Annotated[datetime, Meta(tz=True)]
TimeOfDay = Annotated[time, Meta(tz=False)]


class BadFile(Refusal):
    def __init__(self, place: str, cause: object) -> None:
        super().__init__(f"The file is damaged ({place}). {str(cause)[:300].rstrip('.')}.", "file")


class Record(Struct, forbid_unknown_fields=True):
    """A row's columns. Both directions copy them by name, so each is listed only here."""

    @classmethod
    def of(cls, row: object, **otherwise: Any) -> Self:
        names = (name for name in cls.__struct_fields__ if name not in otherwise)
        return cls(**{name: getattr(row, name) for name in names}, **otherwise)

    def columns(self, *without: str, **otherwise: Any) -> dict[str, Any]:
        names = (name for name in self.__struct_fields__ if name not in without)
        return {name: getattr(self, name) for name in names} | otherwise


class SettingsRecord(Record):
    name: Name
    ruleset: str
    start_time: TimeOfDay
    dawn: TimeOfDay
    round_length: int
    safety_stop: bool
    open_party: bool
    imperial: bool
    points_name: Name
    endurance_name: Name
    applied_at_once: Annotated[list[RequestKind], Meta(max_length=len(RequestKind))]
    players_claim: bool = False
    open_figures: bool = False


class PartyRecord(Record):
    key: Key
    name: Name
    pace: Pace | None


class CharacterRecord(Record):
    key: Key
    name: Name
    gm_notes: str
    foe_kind: KeyOrBlank = ""


class CatalogLore(TypedDict, total=False):
    symptoms: str
    severe_symptoms: str
    hazard: Annotated[str, Meta(max_length=60)]
    antidote: str
    antidote_factor: Annotated[int, Meta(ge=1, le=1000)]


class Carried(TypedDict):
    name: Annotated[str, Meta(max_length=200)]
    lore: CatalogLore


class Lore(CatalogLore, total=False):
    carried: Carried


class FoeKindRecord(Record):
    key: Key
    name: Name
    scores: Raw


class AttackRecord(Record):
    key: Key
    owner: Key
    name: Name
    step: Raw
    lore: Lore | None


class PresetRecord(Record):
    key: Key
    ruleset: str
    name: Name
    step: Raw
    lore: Lore | None


class Former(Record):
    at: Second
    steps: Raw


class CorrectionRecord(Record):
    kind: Correction.Kind
    reason: str
    former: Former | None
    signed: str
    made_at: Moment
    clocks: dict[Key, tuple[Second, Second | None]] = {}


class ActionRecord(Record):
    key: Key
    party: Key
    at: Second
    entry: Annotated[int, Meta(ge=1, le=2**30)]
    steps: Raw
    rolls: Rolls
    undone: bool
    dormant: str
    late: bool
    name: str
    note: str
    link: str
    lore: Lore | None
    signed: str
    entered_at: Moment
    corrections: list[CorrectionRecord]
    requested: bool = False
    addressee: str = ""
    entered_in: KeyOrBlank = ""
    dormant_for: list[Key] = []
    scheduled: bool = False


class RequestRecord(Record):
    """One that waits."""

    key: Key
    at: Second
    kind: RequestKind
    doer: Key
    step: Raw
    target_what: str
    target_cause: KeyOrBlank
    name: str
    note: str
    signed: str
    asked_at: Moment
    lore: Lore | None = None


class JournalRecord(Record, omit_defaults=True):
    party: Key
    at: Second
    audience: Audience
    who: KeyOrBlank = ""
    entry: Count = 0
    action: KeyOrBlank = ""
    struck: Annotated[str, Meta(max_length=400)] = ""
    # An `Event`, and a list of them. They are most of a file, and seldom need to be read.
    event: Raw = NO_EVENT
    run: Raw = NO_RUN
    run_length: Count = 0
    run_since: Second = 0


class Heading(Struct):
    """Read first and alone, since a later version may lay out the rest differently."""

    format: Literal["woundclock-campaign"]
    version: Annotated[int, Meta(ge=1)]


class CampaignFile(Heading, forbid_unknown_fields=True):
    """The `Raw` parts have readers of their own."""

    settings: SettingsRecord
    calendar: Raw
    catalogs: Raw
    parties: list[PartyRecord]
    characters: Annotated[list[CharacterRecord], Meta(max_length=MOST_EVER)]
    state: Raw
    seal: Raw
    actions: list[ActionRecord]
    rolls: Rolls
    journal: list[JournalRecord]
    requests: list[RequestRecord] = []  # since version 2
    sealed_because: SealReason | None = None
    presets: Annotated[list[PresetRecord], Meta(max_length=MOST_PRESETS)] = []
    foe_kinds: Annotated[list[FoeKindRecord], Meta(max_length=MOST_KINDS)] = []
    attacks: list[AttackRecord] = []
