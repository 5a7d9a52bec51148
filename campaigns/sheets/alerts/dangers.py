"""Who will go down soon, by what the viewer knows and with none of the real dice."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import NamedTuple

from campaigns.sheets.alerts.facts import AlertFact, DangerAhead
from campaigns.sheets.clock.stops import known_stops
from campaigns.sheets.visibility import Visibility
from rules.forecast import foresee
from rules.party import PartyState
from rules.stops import Stop

# Long enough that whoever is told has a waking hour in it.
NOTICE = timedelta(hours=12)
_HORIZON = 2 * NOTICE

# By character, then by danger: the game second that it was foreseen for.
Warned = dict[str, dict[str, int]]


class NearDanger(NamedTuple):
    stop: Stop
    moment: datetime

    @property
    def key(self) -> str:
        return f"{self.stop.peril}/{self.stop.what}/{self.stop.cause}"


@dataclass
class EarlyWarnings:
    warned: Warned
    again_at: datetime
    facts: list[AlertFact] = field(default_factory=list)


def look_ahead(visibility: Visibility, warned: Warned) -> EarlyWarnings:
    """Find the dangers to warn of.

    When a character's first danger comes near, those that follow it are told with it.
    """
    now = visibility.real_now
    early_warning, near = EarlyWarnings(dict(warned), now + NOTICE), []
    for party_state in (
        each for each in visibility.party_states if visibility.parties[each.id].anchor_real
    ):
        ahead = _dangers(visibility, party_state)
        for who in party_state.bodies:
            told = {
                key for key, at in early_warning.warned.pop(who, {}).items() if at > party_state.now
            }
            new = [danger for danger in ahead[who] if danger.key not in told]
            if new and new[0].moment - NOTICE <= now:
                near += new
                told |= {danger.key for danger in new}
            elif new:
                early_warning.again_at = min(early_warning.again_at, new[0].moment - NOTICE)
            if standing := {each.key: each.stop.at for each in ahead[who] if each.key in told}:
                early_warning.warned[who] = standing
    for stop, moment in sorted(near, key=lambda danger: danger.moment):
        minutes = max(1, round((moment - now) / timedelta(minutes=1)))
        # A GM's forecast rests on secrets, even where the danger itself is none.
        early_warning.facts.append(DangerAhead(stop, moment, minutes, gm_only=visibility.is_gm))
    return early_warning


def _dangers(visibility: Visibility, party_state: PartyState) -> defaultdict[str, list[NearDanger]]:
    party, horizon = visibility.parties[party_state.id], visibility.real_now + _HORIZON
    known = visibility.as_known(party_state)
    dangers: defaultdict[str, list[NearDanger]] = defaultdict(list)
    until = min(party.game_time_at(horizon) or 0, visibility.next_planned_stop(party_state))
    for stop in known_stops(visibility, foresee(known, until).stops):
        if moment := party.real_time_of(stop.at, horizon):
            danger, theirs = NearDanger(stop, moment), dangers[stop.who]
            # One who faints on every day's march is told of the next time only.
            if all(each.key != danger.key for each in theirs):
                theirs.append(danger)
    return dangers
