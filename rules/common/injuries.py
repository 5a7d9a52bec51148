"""What the ways of counting wounds have in common."""

from collections import defaultdict

from msgspec import Struct

from rules.body import Body
from rules.description import Ailment, Badge, Description, Hurt
from rules.events import Audience, Event, Kind
from rules.facts import Fact, fact
from rules.parts import Part, Vitals
from rules.party import PartyState
from rules.quantities.dice_text import read_delay, read_dice
from rules.simulation import Simulation

WOUND = "wound"


class Loss(Struct):
    """The points that one wound still costs."""

    id: str
    cause: str
    points: int
    critical: bool = False
    scars: bool = False
    since: int = 0


class Injuries(Part):
    """How a ruleset counts wounds."""

    @property
    def missing(self) -> int:
        """The points that they have lost, where wounds are counted in points."""
        return 0

    @property
    def infected(self) -> bool:
        """Whether they have an infection that this part keeps."""
        return False

    def add_to(self, vitals: Vitals) -> None:
        vitals.missing += self.missing
        vitals.infected |= self.infected

    def losses(self) -> list[Loss]:
        """The wounds that are counted in points, one by one."""
        return []

    def take_damage(self, sim: Simulation, body: Body, blow: Loss, working: list[Fact]) -> None:
        """Deal points of damage with nothing special about them, as an effect does."""
        raise NotImplementedError

    def regain(self, sim: Simulation, body: Body, points: int) -> None:
        """Restore points, as an effect does."""
        raise NotImplementedError

    def hurts(self) -> dict[str, Hurt]:
        hurts: dict[str, Hurt] = {}
        for loss in self.losses():
            key = f"{loss.id}/critical" if loss.critical else loss.id
            earlier = hurts[key].points if key in hurts else 0  # a blow can mark boxes twice
            hurts[key] = Hurt(
                WOUND, loss.cause, True, loss.since, points=loss.points + (earlier or 0)
            )
        return hurts

    def causes(self) -> list[str]:
        return [loss.cause for loss in self.losses()]

    def describe(self, description: Description, body: Body, party: PartyState) -> None:
        by_wound = defaultdict(list)
        for loss in self.losses() if body.alive else ():
            by_wound[loss.id].append(loss)
        description.ailments[:0] = [_ailment(each, description) for each in by_wound.values()]


def _ailment(losses: list[Loss], description: Description) -> Ailment:
    ailment = Ailment(losses[0].id, WOUND, losses[0].cause)
    if description.in_full:
        ailment.points = sum(loss.points for loss in losses)
        ailment.severity = fact("points", points=ailment.points)
        if critical := sum(loss.points for loss in losses if loss.critical):
            share = 0 if critical == ailment.points else critical
            ailment.badges.append(Badge(fact("badge.critical", points=share), "danger"))
    return ailment


def wound_event(
    kind: Kind, body: Body, cause: str, told: Fact | None = None, working: list[Fact] | None = None
) -> Event:
    """An event about a wound, which anyone in the party can see."""
    return Event(
        kind, body.id, WOUND, cause, fact=told, working=working or [], audience=Audience.PARTY
    )


def roll_points(
    sim: Simulation,
    body: Body,
    cause: str,
    text: str,
    *,
    good: bool = False,
    purpose: str = "damage",
    together: bool = False,
) -> tuple[int, list[Fact]]:
    """Roll points that were typed as a number or as dice. Gives them and their working.

    With `together`, the dice fall alike for everyone whom the same cause reaches.
    """
    formula, who = read_dice(text), "party" if together else body.id
    faces = [sim.dice.roll(die, who, cause) for die in formula.dice(purpose, good_high=good)]
    points = formula.total(faces)
    rolled = [fact("as_typed", text=face) for face in faces]
    return points, [fact("rolled", dice=text, faces=rolled, total=points)] if faces else []


def roll_duration(
    sim: Simulation, body: Body, cause: str, text: str | None, purpose: str = "delay"
) -> int:
    """Roll a span that was typed as a duration or as dice. A long delay counts as good."""
    formula, good = read_delay(text or ""), purpose == "delay"
    faces = [sim.dice.roll(die, body.id, cause) for die in formula.dice(purpose, good_high=good)]
    return formula.total(faces)
