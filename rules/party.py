"""The state of a party, and of a whole campaign."""

from __future__ import annotations

from functools import cached_property
from typing import Generic

from msgspec import Struct
from typing_extensions import TypeVar

from rules.body import FULL_BURDEN, Body, PartT
from rules.description import Description
from rules.events import Audience
from rules.layout import Layout, layout_of
from rules.parts import DEAD, UP, PartyPart, State, Vitals
from rules.retirees import Retirees
from rules.ruleset import Ruleset
from rules.settings import HouseRules

PartyPartT = TypeVar("PartyPartT", bound=PartyPart, default=PartyPart)


class PartyState(Struct, Generic[PartT, PartyPartT], dict=True):
    """One party and its surroundings at one game second. A `Simulation` moves it."""

    id: str
    ruleset: Ruleset
    rules: HouseRules
    parts: list[PartyPartT]
    retired: Retirees
    now: int = 0
    last_entry: int = 0  # the log entry last performed in this very second
    bodies: dict[str, Body[PartT]] = {}
    split_off: bool = False
    merged: bool = False  # it has joined another party, and its clock has ended
    # For each party that its members have been with, the position up to which they were.
    heard: dict[str, tuple[int, int]] = {}

    @staticmethod
    def begin(
        key: str, ruleset: Ruleset, rules: HouseRules | None = None, now: int = 0
    ) -> PartyState:
        """An empty party."""
        parts = [part() for part in ruleset.party_parts]
        return PartyState(
            key, ruleset, rules or ruleset.house_rules(), parts, Retirees(ruleset), now
        )

    @cached_property
    def layout(self) -> Layout:
        return layout_of(self.parts)

    @property
    def due(self: PartyState) -> int:
        """The next second at which anything happens."""
        return min([part.due(self) for part in self.parts])

    @property
    def living(self) -> list[Body[PartT]]:
        return [body for body in self.bodies.values() if body.state is not DEAD]

    @property
    def players(self) -> set[str]:
        return {who for who, body in self.bodies.items() if not body.scores.npc}

    @property
    def hidden(self) -> set[str]:
        in_play = {who for who, body in self.bodies.items() if body.scores.hidden}
        return in_play | self.retired.hidden

    @property
    def unseen(self) -> bool:
        """Whether hidden NPCs went off alone, so that to the players there is no such party."""
        return self.split_off and len(self.hidden) == len(self.bodies) + len(self.retired)

    @property
    def position(self) -> tuple[int, int]:
        """How far through the log it is: every later (second, entry) is still to come."""
        return self.now, self.last_entry

    def state_of(self: PartyState, body: Body, vitals: Vitals | None = None) -> State:
        """Whether a body is up, down or dead, by the worst of its burden and its parts.

        Pass its vitals, if they are at hand.
        """
        vitals = vitals or body.vitals
        worst = UP if vitals.burden < FULL_BURDEN else self.ruleset.under_full_burden
        for part in vitals.active:
            if (state := part.state(body, self)) is not UP and worst is not DEAD:
                worst = state
        return worst

    def describe(self: PartyState, body: Body, audience: Audience) -> Description:
        """All that this audience may know of a member."""
        description, body = Description(audience), body.known_to(audience)
        if description.in_full:
            description.readings = body.readings
        for part in body.parts:
            part.describe(description, body, self)
        for shared in self.parts:
            shared.describe(description, body, self)
        return description


class CampaignState(Struct, Generic[PartT, PartyPartT]):
    """A whole campaign, as far as the rules know it. The first party is the one it began with."""

    version: int
    ruleset: Ruleset
    parties: dict[str, PartyState[PartT, PartyPartT]]

    @property
    def live(self) -> list[PartyState[PartT, PartyPartT]]:
        return [party for party in self.parties.values() if not party.merged]

    @property
    def hidden(self) -> set[str]:
        return {who for party in self.live for who in party.hidden}

    @property
    def present(self) -> set[str]:
        """Everyone in play or retired. Foes that were cleared away are neither."""
        return {who for party in self.live for who in (*party.bodies, *party.retired)}

    @property
    def dead(self) -> set[str]:
        return {body.id for party in self.live for body in party.bodies.values() if not body.alive}
