"""What an alert stores: a code, figures and keys. `wording` puts them into words when shown.

The codes and the names of the fields are in the database, so changing one takes a migration.
"""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any

from msgspec import Struct, convert, to_builtins

from campaigns.models import Topic
from rules.description import Upcoming
from rules.events import Event
from rules.facts import Fact
from rules.stops import Peril, Stop


class BaseFact(Struct, tag_field="code", kw_only=True, omit_defaults=True):
    # It rests on what only a GM may know, whatever its figures say.
    gm_only: bool = False

    @property
    def topics(self) -> Collection[Topic]:
        """The topics that it comes under.

        It is told to whoever wants any of these. With none, it cannot be muted.
        """
        return ()

    @property
    def named(self) -> Collection[str]:
        """The keys of the actions whose words a player would read in it."""
        return ()


class ClockStopped(BaseFact, tag="clock_stopped"):
    stop: Stop

    @property
    def topics(self) -> Collection[Topic]:
        falling = self.stop.peril in (Peril.DOWN, Peril.DEATH)
        return (Topic.STOP, Topic.DANGER) if falling else (Topic.STOP,)

    @property
    def named(self) -> Collection[str]:
        return () if self.stop.peril is Peril.DOWN else (self.stop.cause,)


class ClockPaused(BaseFact, tag="clock_paused"):
    party: str
    reason: str  # a `Party.Pause`

    @property
    def topics(self) -> Collection[Topic]:
        return (Topic.STOP,)


class Happened(BaseFact, tag="happened"):
    event: Event
    topic: Topic

    @property
    def topics(self) -> Collection[Topic]:
        return (self.topic,)

    @property
    def named(self) -> Collection[str]:
        return () if self.event.undiagnosed else (self.event.cause,)


class DangerAhead(BaseFact, tag="danger_ahead"):
    stop: Stop
    moment: datetime
    minutes: int  # of real time, from the warning until then

    @property
    def topics(self) -> Collection[Topic]:
        return (Topic.DANGER,)

    @property
    def named(self) -> Collection[str]:
        return (self.stop.cause,)


class RequestFact(BaseFact):
    request: str  # its key

    @property
    def topics(self) -> Collection[Topic]:
        return (Topic.REQUEST,)


class RequestWaits(RequestFact, tag="request_waits"):
    pass


class RequestAnswered(RequestFact, tag="request_answered"):
    pass


class CorrectionFact(BaseFact):
    @property
    def topics(self) -> Collection[Topic]:
        return (Topic.CORRECTION,)


class Corrected(CorrectionFact, tag="corrected"):
    """The heading of a correction. Only those who may read its reason get its id."""

    action: str = ""
    correction: int | None = None

    @property
    def named(self) -> Collection[str]:
        return (self.action,)


class LineChanged(CorrectionFact, tag="line_changed"):
    """A line of the corrected action has entered the journal, or has been struck out."""

    action: str
    event: Event
    who: list[str]
    stands: bool

    @property
    def named(self) -> Collection[str]:
        return () if self.event.undiagnosed else (self.action, self.event.cause)


class TimeNow(CorrectionFact, tag="time_now"):
    party: str
    at: int


class StockNow(CorrectionFact, tag="stock_now"):
    party: str
    stock: str
    empty: bool


class ConditionNow(Struct, omit_defaults=True):
    what: str
    cause: str  # none while it is undiagnosed
    severity: Fact | None
    end: Upcoming | None  # the last of its course


class HealthNow(CorrectionFact, tag="health_now"):
    who: str
    state: str
    word: str
    penalty: int | None
    conditions: list[ConditionNow]
    full: bool  # it tells more than the rest of the party can see

    @property
    def named(self) -> Collection[str]:
        return [condition.cause for condition in self.conditions]


class WebhookSet(BaseFact, tag="webhook_set"):
    pass


class WebhookFailed(BaseFact, tag="webhook_failed"):
    trouble: str
    dead: bool


class PartyUnheard(BaseFact, tag="party_unheard"):
    """A party that is apart has no channel."""

    party: str


class Sealed(BaseFact, tag="sealed"):
    """An upgrade or an import has closed the campaign's past to corrections."""

    because: str = "rules"  # a `SealReason`


class Text(BaseFact, tag="text"):
    """A line of an alert that version 0.1.0 stored in words."""

    text: str


AlertFact = (
    ClockStopped
    | ClockPaused
    | Happened
    | DangerAhead
    | RequestWaits
    | RequestAnswered
    | Corrected
    | LineChanged
    | TimeNow
    | StockNow
    | HealthNow
    | WebhookSet
    | WebhookFailed
    | PartyUnheard
    | Sealed
    | Text
)


def dump_facts(facts: Sequence[AlertFact]) -> Any:
    return to_builtins(facts)


def load_facts(stored: Any) -> list[AlertFact]:
    return convert(stored, list[AlertFact])


def unmuted(facts: Sequence[AlertFact], muted: Collection[str]) -> list[AlertFact]:
    return [fact for fact in facts if not fact.topics or set(fact.topics) - set(muted)]
