"""The steps that only Hit Points has."""

from decimal import Decimal
from typing import Annotated, Literal

from pydantic import Field

from rules.body import Body
from rules.common.attacks import WoundStep
from rules.common.effects.course import Effects
from rules.common.injuries import Loss, roll_points
from rules.events import Audience, Event, Kind
from rules.facts import Fact, fact
from rules.parts import State
from rules.quantities.dice import Die
from rules.quantities.fields import D20, Id, Points, PointsOrDice, exact, whole
from rules.refusal import Impossible
from rules.rulesets.hit_points.dying import DYING, DeathSaves
from rules.rulesets.hit_points.exhaustion import FREE, HUNGER, THIRST, Exhaustion
from rules.rulesets.hit_points.injuries import HitPointInjuries
from rules.rulesets.hit_points.settings import LARGEST_HIT_DIE, MOST_HIT_DICE, HitPointScores
from rules.rulesets.hit_points.short_rest import ShortRest
from rules.simulation import Simulation
from rules.step import CharacterStep, Step

METRES_PER_DIE = 3
MOST_FALL_DICE = 20
FIRST_AID_FIGURE = 10

ENTERED_DEATH_SAVE = Die("entered_death_save", 20, good_high=True)
ENTERED_HIT_DIE = Die("entered_hit_die", LARGEST_HIT_DIE, good_high=True)
FIRST_AID = Die("first_aid", 20, good_high=True)


class Damage(CharacterStep):
    """A step that deals damage: in full, by half or doubled."""

    scale: Literal["half", "double"] | None = None
    together: bool = Field(False, description="One roll serves all who take this action’s damage.")

    def scaled(self, points: int) -> int:
        return {None: points, "half": points // 2, "double": points * 2}[self.scale]

    def roll_blow(self, sim: Simulation, body: Body, dice: str) -> tuple[Loss, list[Fact]]:
        points, working = roll_points(sim, body, self.id, dice, together=self.together)
        scaled = self.scaled(points)
        if self.scale:
            working.append(fact(f"scale.{self.scale}", points=points, scaled=scaled))
        return Loss(self.id, sim.cause, scaled), working


class HitPointWound(Damage, WoundStep):
    do: Literal["wound"] = "wound"
    points: PointsOrDice
    critical: bool = False  # to one at 0 hit points, it is two failed death saves
    combat: bool = False

    def affect(self, sim: Simulation, body: Body) -> None:
        blow, working = self.roll_blow(sim, body, self.points)
        blow.critical = self.critical
        HitPointInjuries.of(body).wound(sim, body, blow, working)


class HitPointFall(Damage):
    do: Literal["fall"] = "fall"
    metres: Annotated[Decimal, exact("0", 100_000)]

    @property
    def dice(self) -> str:
        return f"{min(int(self.metres // METRES_PER_DIE), MOST_FALL_DICE)}d6"

    def affect(self, sim: Simulation, body: Body) -> None:
        blow, working = self.roll_blow(sim, body, self.dice)
        height = fact("fall.height", metres=str(self.metres))
        HitPointInjuries.of(body).wound(sim, body, blow, [height, *working])


class RegainHitPoints(CharacterStep):
    """Restore hit points, by a spell, a potion or any other means."""

    do: Literal["magic"] = "magic"
    points: PointsOrDice

    def affect(self, sim: Simulation, body: Body) -> None:
        points, working = roll_points(sim, body, self.id, self.points, good=True, purpose="healing")
        healed = HitPointInjuries.of(body).heal(body, points)
        told = fact("healing", points=healed, spare=points - healed)
        sim.emit(Event(Kind.RESTORED, body.id, cause=sim.cause, fact=told, working=working))


class GiveTemporary(CharacterStep):
    """Give temporary hit points. They do not add up: the higher of old and new is kept."""

    do: Literal["temporary"] = "temporary"
    points: PointsOrDice

    def affect(self, sim: Simulation, body: Body) -> None:
        injuries = HitPointInjuries.of(body)
        points, working = roll_points(sim, body, self.id, self.points, good=True, purpose="healing")
        code = "temporary.gained" if points > injuries.temporary else "temporary.kept"
        injuries.temporary = max(injuries.temporary, points)
        told = fact(code, points=injuries.temporary)
        sim.emit(Event(Kind.RESTORED, body.id, cause=sim.cause, fact=told, working=working))


class SetHitPoints(CharacterStep):
    """Set how many hit points are left, at the GM's word."""

    do: Literal["set_points"] = "set_points"
    points: Points

    def affect(self, sim: Simulation, body: Body) -> None:
        if self.points > (maximum := HitPointScores.of(body).max_hp):
            raise Impossible("above_maximum", "points", most=maximum)
        sim.emit(Event(Kind.RULING, body.id, fact=fact("hit_points_set", points=self.points)))
        HitPointInjuries.of(body).put(sim, body, self.points)


class Exhaust(CharacterStep):
    """Add free levels of exhaustion or, below 0, take off free ones, then hunger's and thirst's."""

    do: Literal["exhaust"] = "exhaust"
    levels: Annotated[int, whole(-100, 100)] = 1

    def affect(self, sim: Simulation, body: Body) -> None:
        exhaustion = Exhaustion.of(body)
        if self.levels > 0:
            exhaustion.add(sim, body, FREE, levels=self.levels)
            return
        taken = 0
        for sort in (FREE, HUNGER, THIRST):
            taken += exhaustion.take_off(sim, body, sort, -self.levels - taken)
        if not taken:
            sim.emit(Event(Kind.TENDED, body.id, fact=fact("exhaustion.unchanged")))


class RollDeathSave(CharacterStep):
    """Make a death save, as one must on each of their turns in a fight."""

    openly_fatal = True

    do: Literal["death_save"] = "death_save"
    roll: D20 | None = None

    def affect(self, sim: Simulation, body: Body) -> None:
        saves = _saves_of_the_dying(body)
        face = self.roll or sim.dice.roll(ENTERED_DEATH_SAVE, body.id, self.id)
        saves.save(sim, body, face, self.id)


class Stabilize(CharacterStep):
    """Give first aid to one who is dying. It takes no time."""

    button_label = "First aid"

    do: Literal["stabilize"] = "stabilize"
    healer: Id
    roll: D20 | None = None
    success: bool | None = None

    def affect(self, sim: Simulation, body: Body) -> None:
        saves, healer = _saves_of_the_dying(body), sim.living(self.healer, "healer")
        if healer.state is not State.UP:
            raise Impossible("healer_down", "healer")
        worked, working = self._attempt(sim, body, healer)
        kind = Kind.TREATMENT_WORKED if worked else Kind.TREATMENT_FAILED
        event = Event(kind, body.id, DYING, healer=healer.id, fact=fact("first_aid", worked=worked))
        event.working = [working]
        event.audience = Audience.GM if healer.scores.hidden else Audience.PARTY
        sim.emit(event)
        if worked:
            saves.stabilize(sim, body, self.id)

    def _attempt(self, sim: Simulation, body: Body, healer: Body) -> tuple[bool, Fact]:
        if self.success is not None:
            return self.success, fact("first_aid.entered")
        face = self.roll or sim.dice.roll(FIRST_AID, body.id, self.id)
        bonus = first_aid_bonus(healer)
        told = Effects.of(healer).as_told(sim, healer, bonus)
        working = fact("first_aid.roll", face=face, bonus=told, figure=FIRST_AID_FIGURE)
        return face + bonus >= FIRST_AID_FIGURE, working


class TakeShortRest(CharacterStep):
    """Begin a short rest, at whose end they spend up to so many hit dice."""

    button_opens_form = True

    do: Literal["short_rest"] = "short_rest"
    dice: Annotated[int, whole(0, MOST_HIT_DICE)] = 0

    def affect(self, sim: Simulation, body: Body) -> None:
        rest = ShortRest.of(body)
        if obstacle := rest.obstacle(body, sim.party):
            raise Impossible(obstacle, "who")
        rest.begin(sim, body, self.dice)


class SpendHitDie(CharacterStep):
    """Spend one hit die at once, for a table that rolls them itself after a short rest."""

    button_label = "Spend a hit die"

    do: Literal["hit_die"] = "hit_die"
    roll: Annotated[int, whole(1, LARGEST_HIT_DIE)] | None = None

    def affect(self, sim: Simulation, body: Body) -> None:
        rest, sides = ShortRest.of(body), HitPointScores.of(body).hit_die
        if obstacle := rest.obstacle_to_spending(body, sim.party):
            raise Impossible(obstacle, "who")
        if self.roll and self.roll > sides:
            raise Impossible("beyond_the_die", "roll", sides=sides)
        face = self.roll or sim.dice.roll(ENTERED_HIT_DIE._replace(sides=sides), body.id, self.id)
        healed, working = rest.spend(body, face)
        told = fact("hit_die.spent", points=healed)
        sim.emit(Event(Kind.RESTORED, body.id, fact=told, working=[working]))


def first_aid_bonus(healer: Body) -> int:
    return HitPointScores.of(healer).healing + Exhaustion.of(healer).on_d20(healer)


def _saves_of_the_dying(body: Body) -> DeathSaves:
    if not (saves := DeathSaves.of(body)).dying:
        raise Impossible("not_dying", "who")
    return saves


HIT_POINT_STEPS: tuple[type[Step], ...] = (
    *(HitPointWound, HitPointFall, RegainHitPoints, GiveTemporary, SetHitPoints),
    *(Exhaust, RollDeathSave, Stabilize, TakeShortRest, SpendHitDie),
)
