"""What a ruleset declares. `rules.rulesets` lists those that there are."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar

from rules.body import Body
from rules.parts import Part, PartyPart, State
from rules.quantities.dice import Die
from rules.settings import HouseRules, Scores
from rules.wording import Phrases

if TYPE_CHECKING:
    from rules.advice import Advisor
    from rules.step import Step


class Ruleset:
    name: ClassVar[str]
    title: ClassVar[str]
    summary: ClassVar[str]
    scores: ClassVar[type[Scores]]
    house_rules: ClassVar[type[HouseRules]]
    # Both in the order in which they act within a second.
    body_parts: ClassVar[tuple[type[Part], ...]]
    party_parts: ClassVar[tuple[type[PartyPart], ...]]
    under_full_burden: ClassVar[State]  # down or dead
    step_types: ClassVar[tuple[type[Step], ...]]
    exposures: ClassVar[tuple[str, ...]]  # the types of weather
    # Names that a step can have as its target, beside the ids of other steps.
    targets: ClassVar[frozenset[str]] = frozenset()
    # The clock's own rolls, whose results a scenario file may give.
    clock_dice: ClassVar[tuple[Die, ...]]
    phrases: ClassVar[Phrases]
    renamable: ClassVar[
        tuple[str, ...]
    ] = ()  # the words of `Vocabulary` that a campaign may change
    advisor: ClassVar[Advisor]

    def __repr__(self) -> str:
        return self.name

    def __deepcopy__(self, memo: object) -> Ruleset:
        return self

    @cached_property
    def steps(self) -> Mapping[str, type[Step]]:
        """Its steps, by the names that scenario files, the log, forms and the API use."""
        fitted = (each.for_ruleset(self) for each in self.step_types)
        return {each.model_fields["do"].default: each for each in fitted}

    def new_body(self, who: str, scores: Scores) -> Body:
        return Body(who, scores, [part() for part in self.body_parts])

    def stand_in(self, who: str, real: Body | None = None) -> Body:
        """Make a body for someone else in a player's forecast: healing hands that nothing harms."""
        skills = {name: getattr(real.scores, name) for name in self.scores.skills} if real else {}
        return self.new_body(who, self.scores(**self.scores.hardy, **skills, appetite=0, npc=True))
