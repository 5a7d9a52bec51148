"""What a GM could do for a character, and what a step is likely to do to them."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from rules.body import Body
from rules.facts import Fact, fact
from rules.odds import StepOdds, Trial, damage_odds
from rules.party import PartyState
from rules.step import Step, StepFields


class Remedy(NamedTuple):
    """A step to take in one click or, with `form`, the form to open with these fields filled in."""

    label: Fact
    fields: dict[str, str]
    form: str = ""


class BestCare(NamedTuple):
    """The best that can be done for someone now."""

    steps: list[StepFields]
    told: list[Fact]
    # What a forecast takes in place of steps that roll at once, so that each run has its own dice.
    rehearsed: list[StepFields] | None = None


class Harmful(NamedTuple):
    """Something that ails a character, or will."""

    what: str
    cause: str = ""


class Advisor:
    """A ruleset's advice. Each method has a default for a ruleset that has nothing to say."""

    def odds(self, party: PartyState, body: Body, step: Step, trial: Trial) -> StepOdds | None:
        """The exact odds of a step on this character, if it has any worth showing."""
        return damage_odds(body, step, trial) if step.do == "wound" else None

    def healers(self, party: PartyState, body: Body) -> list[tuple[str, Fraction]]:
        """Everyone who could begin on their worst trouble now, with their chance, best first."""
        return []

    def care(self, party: PartyState, body: Body, healer: str | None) -> BestCare:
        return BestCare([], [])

    def bed_rest(self, party: PartyState, body: Body) -> Iterable[StepFields]:
        """What rest takes, beyond sleep and shelter."""
        return ()

    def attendance(self, party: PartyState, body: Body) -> Fact:
        """What care they get as things stand."""
        return fact("attendance.none")

    def minders(self, party: PartyState, body: Body) -> list[str]:
        """The others whose standing orders a forecast of this character counts on."""
        return []

    def doubtful_care(self, party: PartyState) -> Fact | None:
        """The care under way for a player character that is likeliest to fail, if any may."""
        return None

    def remedies(
        self, party: PartyState, body: Body, harm: Harmful, lore: Mapping[str, Any]
    ) -> Iterable[Remedy]:
        """What could avert a harm, best first. `lore` is what the catalog says of it."""
        return ()

    def last_chances(self, party: PartyState, body: Body) -> Iterable[tuple[Harmful, int]]:
        """What will leave a permanent penalty unless it is treated before a given second."""
        return ()

    def lasting_harm(self, party: PartyState, harm: Harmful) -> Fact | None:
        """What turning critical would leave for good."""
        return None

    def what_spares(self, body: Body) -> Fact:
        """What would spare them a permanent penalty."""
        return fact("spared_by.care")
