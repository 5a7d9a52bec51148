"""One giving of an effect: where it stands, and who may know that."""

from typing import Self

from msgspec import Struct

from rules.body import Body
from rules.common.effects.terms import EffectTerms, Progress
from rules.description import Trend
from rules.events import Audience, Event, Kind
from rules.facts import Fact
from rules.timers import NEVER

EFFECT = "effect"


class ActiveEffect(Struct):
    id: str
    cause: str
    terms: EffectTerms
    takes_hold: int
    halved: bool = False  # they made the first save, and take only half of its damage
    stage: int = 0  # 0 until it takes hold
    successes: int = 0
    next_beat: int = NEVER
    ends: int = NEVER
    woken: bool = False
    # What keeps one that beats for years from filling the journal.
    beats: int = 0
    beats_told: int = 0  # how many there had been when one was last told
    told_at: int = 0
    falls: int = 0  # how often a beat has put them down or got them up
    seed: int = 0  # of a day's dice, once they are too many to record
    seed_day: int | None = None

    @property
    def due(self) -> int:
        return min(self.next_beat, self.ends) if self.stage else self.takes_hold

    @property
    def progress(self) -> Progress:
        return Progress(self.stage, self.successes)

    @property
    def level(self) -> int:
        return (self.terms.stage(self.stage).level or 0) if self.stage else 0

    @property
    def downs(self) -> bool:
        return bool(self.stage) and self.terms.stage(self.stage).down and not self.woken

    @property
    def audience(self) -> Audience:
        return self.terms.audience if self.stage else Audience.GM

    @property
    def shows(self) -> bool:
        """Whether its level bears on the word that anyone would use of them."""
        return self.terms.tone != "good" and self.audience is not Audience.GM

    @property
    def brewing(self) -> bool:
        """A bad one that will act again is not over, even while it costs nothing."""
        to_come = self.next_beat < NEVER or not self.stage
        return self.terms.tone == "bad" and (to_come or self.level > 0)

    @property
    def trend(self) -> Trend:
        """Say whether it is getting better or worse.

        With no save, each beat of a bad effect is for the worse.
        """
        terms = self.terms
        grows = self.stage < terms.last_stage or terms.beat_damage(self.stage)
        unopposed = terms.beat_save is None and self.next_beat <= min(self.ends, NEVER - 1)
        return Trend.WORSENING if terms.tone == "bad" and grows and unopposed else Trend.STEADY

    def event(self, kind: Kind, body: Body, told: Fact, working: list[Fact] | None = None) -> Event:
        event = Event(kind, body.id, EFFECT, self.cause, self.level, fact=told)
        event.working, event.undiagnosed = working or [], not self.terms.diagnosed
        event.audience = self.audience
        if event.undiagnosed:  # only its bearer feels it
            event.audience = max(event.audience, Audience.OWNER)
        return event

    def only_if_diagnosed(self, event: Event) -> Event:
        """Keep from its bearer an event of its course that they cannot feel."""
        if not self.terms.diagnosed:
            event.audience = Audience.GM
        return event

    def as_it_feels(self) -> Self:
        """Give it with no name and no course, for a player who knows neither."""
        terms, secret = self.terms, self.audience is Audience.GM
        level = None if secret else terms.stage(self.stage).level
        felt = type(terms)(
            do=terms.do,
            who=terms.who,
            level=level,
            down=self.downs,
            mental=terms.mental and not secret,
            known_to="gm" if secret else "bearer",
            diagnosed=False,
        )
        return type(self)(self.id, "", felt, self.takes_hold, stage=1)
