"""What the journal leaves out of a long skip: the routine after its first thirty days.

The rule goes by game time alone, so that nothing secret shows in where the routine ends.
"""

from collections.abc import Iterable
from typing import NamedTuple

from campaigns.models import Action
from rules.events import Event
from rules.quantities.durations import DAY

TOLD_IN_FULL = 30 * DAY


class SkipSpan(NamedTuple):
    party: str
    since: int
    until: int

    def leaves_out(self, event: Event) -> bool:
        late = self.since + TOLD_IN_FULL < event.at <= self.until
        return late and event.routine and not event.entry and event.party == self.party


def long_skips(actions: Iterable[Action]) -> list[SkipSpan]:
    skips = (each for each in actions if each.do == "skip" and not (each.undone or each.scheduled))
    spans = (SkipSpan(skip.party, skip.steps[0]["since"], skip.at) for skip in skips)
    return [span for span in spans if span.until - span.since > TOLD_IN_FULL]


def leave_out_routine(events: list[Event], skips: Iterable[SkipSpan]) -> None:
    """Mark as untold the events that these skips leave out."""
    times = [event.at for event in events]
    first, last = min(times, default=0), max(times, default=0)
    for skip in skips:
        if skip.since < last and first <= skip.until:
            for event in filter(skip.leaves_out, events):
                event.untold = True
