"""Who will go down soon, by what the viewer knows and with none of the real dice."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import NamedTuple

from campaigns.sheets.alerts.facts import DangerAhead, Fact
from campaigns.sheets.sight import Sight
from campaigns.sheets.stops import known_stops
from rules.forecast import foresee
from rules.stops import Stop
from rules.world import World

# Long enough that whoever is told has a waking hour in it.
NOTICE = timedelta(hours=12)
_HORIZON = 2 * NOTICE

# By character, then by danger: the game second that it was foreseen for.
Warned = dict[str, dict[str, int]]


class Danger(NamedTuple):
    stop: Stop
    moment: datetime

    @property
    def key(self) -> str:
        return f"{self.stop.peril}/{self.stop.what}/{self.stop.cause}"


@dataclass
class Lookout:
    warned: Warned
    again_at: datetime
    facts: list[Fact] = field(default_factory=list)


def look_ahead(sight: Sight, warned: Warned) -> Lookout:
    """When a character's first danger comes near, those that follow it are told with it."""
    now = sight.real_now
    lookout, near = Lookout(dict(warned), now + NOTICE), []
    for world in (each for each in sight.worlds if sight.parties[each.id].anchor_real):
        ahead = _dangers(sight, world)
        for who in world.bodies:
            told = {key for key, at in lookout.warned.pop(who, {}).items() if at > world.now}
            new = [danger for danger in ahead[who] if danger.key not in told]
            if new and new[0].moment - NOTICE <= now:
                near += new
                told |= {danger.key for danger in new}
            elif new:
                lookout.again_at = min(lookout.again_at, new[0].moment - NOTICE)
            if standing := {each.key: each.stop.at for each in ahead[who] if each.key in told}:
                lookout.warned[who] = standing
    for stop, moment in sorted(near, key=lambda danger: danger.moment):
        minutes = max(1, round((moment - now) / timedelta(minutes=1)))
        # A GM's forecast rests on secrets, even where the danger itself is none.
        lookout.facts.append(DangerAhead(stop, moment, minutes, gm_only=sight.is_gm))
    return lookout


def _dangers(sight: Sight, world: World) -> defaultdict[str, list[Danger]]:
    party, horizon = sight.parties[world.id], sight.real_now + _HORIZON
    known = sight.as_known(world)
    dangers: defaultdict[str, list[Danger]] = defaultdict(list)
    for stop in known_stops(sight, foresee(known, party.game_time_at(horizon) or 0).stops):
        if moment := party.real_time_of(stop.at, horizon):
            danger, theirs = Danger(stop, moment), dangers[stop.who]
            # One who faints on every day's march is told of the next time only.
            if all(each.key != danger.key for each in theirs):
                theirs.append(danger)
    return dangers
