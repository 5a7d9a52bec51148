"""Where every sheet gets its forecasts. Each is made once for a state of knowledge."""

from collections.abc import Callable, Sequence
from datetime import timedelta
from functools import cached_property
from typing import NamedTuple

from django.core.cache import cache
from msgspec.structs import replace

from campaigns.sheets.forecast_processes import dump_party, quick
from campaigns.sheets.made_once import made_once
from campaigns.sheets.prognosis.kept import KeptForecast, KeptForesight, wanted_key
from campaigns.sheets.stamps import stamp_of
from campaigns.sheets.visibility import Visibility
from rules import storage
from rules.common.fights import Fight
from rules.forecast import foresee
from rules.forecast.courses import following
from rules.forecast.dice import BATCH
from rules.forecast.narrowing import around
from rules.forecast.perils import Foresight
from rules.forecast.runs import Effort, Forecast, RunRecord, forecast
from rules.forecast.sameness import future_of
from rules.party import PartyState
from rules.quantities.durations import WEEK
from rules.step import StepFields
from rules.timers import NEVER

PARTY_REACH = 2 * WEEK
# On a running clock, "now" in a course such as "Treated now" may be this long ago.
JUST_NOW = timedelta(minutes=1)


class Depths(NamedTuple):
    quick: Effort  # while a page waits
    work_per_run: int  # when it is deepened


_PARTY = Depths(Effort(2500, work_per_run=150), 20_000)
_SKIP = Depths(Effort(8000), 20_000)
_COURSE = Depths(Effort(5000, hasty=True), 3000)


class Shallow(NamedTuple):
    """A quick forecast that a worker could deepen."""

    key: str
    version: str
    work: int  # roughly what that would take


class Answered(NamedTuple):
    ahead: Forecast
    shallow: list[Shallow]  # empty if it is final


class Forecaster:
    """A party's future as one viewer can tell it.

    Those who know the same characters share forecasts, and nobody else does: if a player ever
    got a GM's, how soon it came would tell them that there was no secret.
    """

    def __init__(
        self, visibility: Visibility, party_state: PartyState, *, fight_goes_on: bool = False
    ) -> None:
        self._visibility, self._party = visibility, visibility.parties[party_state.id]
        # When the party was last settled depends on secrets, so that second must play no part.
        present = replace(party_state, now=visibility.game_time(party_state))
        self.known = visibility.as_known(present)
        # A fight leaves some dice to the table, so in an endless one the dying would never die.
        if Fight.of(self.known).under_way and not fight_goes_on:
            self.known = following(self.known, [{"do": "end_combat"}])
        self.friends = [
            body
            for body in self.known.living
            if visibility.knows_fully(body.id) and not (body.scores.foe and body.scores.npc)
        ]

    def certainties(self) -> Foresight:
        """What no luck can avert within the party's reach."""
        until = self.known.now + PARTY_REACH
        further = self._with_slack(until)
        stops, horizon = made_once(
            self._key("certain"),
            lambda kept: self._serves(kept, until),
            lambda: KeptForesight(
                self._future,
                self.known.now,
                further,
                quick.play(foresee, self._whole()[0], further),
            ),
        ).ahead
        return Foresight([stop for stop in stops if stop.at <= until], min(horizon, until))

    def party(self) -> Answered:
        """The whole party, as far as the banner looks. It warns of player characters alone."""
        until = self.known.now + PARTY_REACH
        if all(body.scores.npc for body in self.known.living):
            return Answered(Forecast([RunRecord({}, [], {}, NEVER, 0)], until), [])
        return self._answer(self._key("party"), until, _PARTY, self._whole)

    def skip(self, until: int) -> Answered:
        """The party until then: the start of its own forecast, if that is deep enough."""
        kept = cache.get(self._key("party"))
        if kept and self._serves(kept, until) and kept.ahead.is_sound_to(until):
            return Answered(kept.ahead.up_to(until), [])
        # Lengths of one order share a key, or each one typed would leave an entry behind.
        key = self._key("skip", (until - self.known.now).bit_length())
        return self._answer(key, until, _SKIP, self._whole)

    def course(
        self,
        name: Sequence[str],
        who: str,
        start: PartyState,
        steps: Sequence[StepFields],
        reach: int,
    ) -> Answered:
        """One character after some steps. `name` says how `start` and they follow from `known`."""
        now = self.known.now
        soon = self._party.game_time_at(self._visibility.real_now + JUST_NOW) or now
        return self._answer(
            self._key("course", who, *name, reach),
            now + reach,
            _COURSE,
            lambda: (following(start, steps), [who]),
            made_since=now - max(0, soon - now) if steps else 0,
        )

    def _whole(self) -> tuple[PartyState, list[str]]:
        """The party to play, and whom to watch. To a player, idle companions change nothing."""
        watched = [body.id for body in self.friends]
        return self.known if self._visibility.is_gm else around(self.known, *watched), watched

    def _answer(
        self,
        key: str,
        until: int,
        depths: Depths,
        set_out: Callable[[], tuple[PartyState, list[str]]],
        made_since: int = 0,
    ) -> Answered:
        def make() -> KeptForecast:
            cache.delete(wanted_key(key))  # which stops the deepening of the one that it replaces
            start, watched = set_out()
            further = self._with_slack(until)
            ahead = quick.play(forecast, start, watched, further, depths.quick)
            stored = "" if ahead.is_sound_to(further) else dump_party(start)
            return KeptForecast(
                self._future, start.now, further, ahead, stored, watched, depths.work_per_run
            )

        def serves(kept: KeptForecast) -> bool:
            meant = kept.until <= self._with_slack(until) or kept.ahead.is_sound_to(until)
            return meant and self._serves(kept, until) and kept.made_at >= made_since

        kept = made_once(key, serves, make)
        final = not kept.start or kept.ahead.is_sound_to(until)
        shallow = [] if final else [Shallow(key, kept.version, _work_to_deepen(kept))]
        return Answered(kept.ahead.up_to(until), shallow)

    def _serves(self, kept: KeptForecast | KeptForesight, until: int) -> bool:
        # After an undo, the clock may stand before the second that a forecast starts from.
        return kept.future == self._future and kept.made_at <= self.known.now <= until <= kept.until

    def _with_slack(self, until: int) -> int:
        """A little further than asked, so that it still reaches after some time has passed."""
        return until + (until - self.known.now) // 28

    @cached_property
    def _future(self) -> str:
        return stamp_of(future_of(self.known))

    def _key(self, *question: str | int) -> str:
        visibility = self._visibility
        knower = visibility.is_gm or sorted(visibility.own)
        asked = stamp_of((storage.RULES_VERSION, self.known.id, knower, question))
        return f"forecast:{visibility.campaign.pk}:{asked}"


def _work_to_deepen(kept: KeptForecast) -> int:
    reached = max(1, kept.ahead.horizon - kept.made_at)
    whole_run = kept.ahead.runs[-1].work * (kept.until - kept.made_at) // reached
    return BATCH * min(whole_run, kept.work_per_run)
