"""Food and water, which are reckoned up at each day's end."""

from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from msgspec import Struct, field

from rules.body import Body
from rules.common.supplies import Drinker, Supplies
from rules.description import Description, Upcoming
from rules.facts import Fact, fact
from rules.party import PartyState
from rules.quantities.arithmetic import HALF
from rules.quantities.dice import Die
from rules.quantities.durations import DAY
from rules.rulesets.hit_points.exhaustion import HUNGER, THIRST, Exhaustion
from rules.rulesets.hit_points.standing import survives
from rules.simulation import Simulation
from rules.timers import EMPTY, NEVER

HUNGER_FIGURE = 10
FASTING_DAYS = 5  # the first day without any food that costs a level

HUNGER_SAVE = Die("hunger_save", 20, good_high=True)


@lru_cache(maxsize=256)
def _lack(share: Decimal) -> Fraction:
    return 1 - Fraction(share)


class Intake(Struct):
    """How much of one need has gone unmet today. Time that was not counted was met in full."""

    lack: Fraction = EMPTY  # the share that is unmet at present
    since: int = 0
    missed: Fraction = EMPTY  # seconds' worth, as it stood at `since`

    def follow(self, now: int, lack: Fraction) -> None:
        if lack != self.lack:
            self.missed, self.since, self.lack = self._missed_by(now), now, lack

    def share_of_day(self, ending: int) -> Fraction:
        return 1 - self._missed_by(ending) / DAY

    def begin_day(self, now: int) -> None:
        self.missed, self.since = EMPTY, now

    def _missed_by(self, second: int) -> Fraction:
        return self.missed + self.lack * (second - self.since)


class Rations(Drinker, tag="rations"):
    food: Intake = field(default_factory=Intake)
    water: Intake = field(default_factory=Intake)
    drinks: int = 0  # today
    drank_at: int | None = None
    fasted: int = 0  # whole days in a row with no food at all
    day_ends: int = NEVER  # set only if there will be something to reckon up

    def drink(self, sim: Simulation, body: Body) -> None:
        self.drinks += 1
        self.drank_at = sim.now

    def parched_since(self, second: int) -> bool:
        """Whether they have no water now, and have had no drink from that second on."""
        return self.water.lack == 1 and (self.drank_at is None or self.drank_at < second)

    @property
    def due(self) -> int:
        return self.day_ends

    def retune(self, sim: Simulation, body: Body) -> None:
        supplies = Supplies.of(sim.party)
        self.food.follow(sim.now, _lack(supplies.share(body, "food")))
        self.water.follow(sim.now, _lack(supplies.share(body, "water")))
        bound = Exhaustion.of(body).levels.keys() & {HUNGER, THIRST}
        wanting = self.food.lack or self.water.lack or self.drinks or self.fasted or bound
        if wanting and self.day_ends == NEVER:
            self.day_ends = (sim.now // DAY + 1) * DAY

    def harm(self, sim: Simulation, body: Body) -> None:
        food, water = self._shares()
        self.fasted = 0 if food else self.fasted + 1
        self._reckon_water(sim, body, water)
        if survives(body, sim.party):
            self._reckon_food(sim, body, food)
        self.food.begin_day(sim.now)
        self.water.begin_day(sim.now)
        self.drinks, self.day_ends = 0, NEVER
        self.retune(sim, body)

    def describe(self, description: Description, body: Body, party: PartyState) -> None:
        if description.in_full and body.alive and self.day_ends < NEVER:
            coming, proviso = self._coming(body), fact("proviso.ration")
            description.outlook += [Upcoming(each, self.day_ends, proviso) for each in coming]

    def _shares(self) -> tuple[Fraction, Fraction]:
        """The day's shares of food and water, if nothing changes before it ends."""
        water = self.water.share_of_day(self.day_ends) + self.drinks * HALF
        return self.food.share_of_day(self.day_ends), water

    def _reckon_water(self, sim: Simulation, body: Body, share: Fraction) -> None:
        if share < HALF:
            working = [fact("day.water", percent=int(100 * share))]
            Exhaustion.of(body).add(sim, body, THIRST, working)
        elif share >= 1:
            Exhaustion.of(body).unbind(sim, body, THIRST)

    def _reckon_food(self, sim: Simulation, body: Body, share: Fraction) -> None:
        if self.fasted >= FASTING_DAYS:
            Exhaustion.of(body).add(sim, body, HUNGER, [fact("day.fasted", days=self.fasted)])
        elif 0 < share < HALF:
            Exhaustion.of(body).resist(sim, body, HUNGER, HUNGER_SAVE, HUNGER_FIGURE)
        elif share == 1:
            Exhaustion.of(body).unbind(sim, body, HUNGER)

    def _coming(self, body: Body) -> list[Fact]:
        """What the day's end will bring."""
        (food, water), levels, coming = self._shares(), Exhaustion.of(body).levels, []
        if water < HALF:
            coming.append(fact("course.level_of", want=THIRST))
        elif water >= 1 and THIRST in levels:
            coming.append(fact("course.freed", want=THIRST))
        if not food and self.fasted + 1 >= FASTING_DAYS:
            coming.append(fact("course.level_of", want=HUNGER))
        elif not food:
            coming.append(fact("course.fasts", days=self.fasted + 1, of=FASTING_DAYS))
        elif food < HALF:
            coming.append(fact("course.hunger_save", figure=HUNGER_FIGURE))
        elif food == 1 and HUNGER in levels:
            coming.append(fact("course.freed", want=HUNGER))
        return coming
