from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from campaigns.models import Action, Campaign, User
from campaigns.models.keys import new_key
from rules.common.plans import EVERYONE, Plan
from rules.common.remarks import Note
from rules.refusal import Refusal
from rules.step import Step


@dataclass(frozen=True)
class ActionDraft:
    """An action before it is in the log. Entered twice under one key, it applies once."""

    steps: Sequence[Step]
    key: str = field(default_factory=new_key)
    name: str = ""
    note: str = ""
    link: str = ""
    lore: dict[str, Any] | None = None
    requested: bool = False  # by a player
    asker: User | None = None  # who signs it, in place of the GM who approved it
    due: str = ""  # when a plan falls due, as typed; `counted_from` puts it into the step

    @property
    def held_steps(self) -> Sequence[Step]:
        """The steps that a plan holds for later, or any other action's own."""
        first = next(iter(self.steps), None)
        return first.steps if isinstance(first, Plan) else self.steps

    @property
    def who(self) -> str | None:
        """The first character that it concerns, which tells whose party it belongs to."""
        named = (getattr(step, "who", None) for step in self.held_steps)
        return next((who for who in named if who not in (None, EVERYONE)), None)

    def counted_from(self, now: int, campaign: Campaign) -> "ActionDraft":
        """Read `due`. How far off “dawn” is can be told only once the present is known."""
        if not self.due:
            return self
        try:
            ahead = campaign.dates.after(self.due, now) - now
        except ValueError as error:
            raise Refusal(str(error), "in") from None
        if ahead <= 0:
            raise Refusal("Choose a moment that is still to come.", "in")
        plan = campaign.read_step(self.steps[0].stored() | {"in": ahead})
        return replace(self, steps=[plan], due="")

    def keyed_steps(self) -> list[Step]:
        return [step.model_copy(update={"id": self.key}) for step in self.steps]

    def row(self, campaign: Campaign, party: str, at: int, author: User | None) -> Action:
        """Unsaved, as the next entry of the log."""
        author = self.asker or author
        return Action(
            campaign=campaign,
            key=self.key,
            party=party,
            at=at,
            entry=campaign.log_version + 1,
            do=self.steps[0].do,
            steps=[step.stored() for step in self.steps],
            name=self.name,
            note=self.note,
            link=self.link,
            lore=self.lore,
            author=author,
            signed=author.username if author else "",
            requested=self.requested,
            addressee=self._addressee(campaign),
        )

    def _addressee(self, campaign: Campaign) -> str:
        """Find whom a private note is for.

        A private note is for whoever plays the character now, and for no later player.
        """
        step = next(iter(self.held_steps), None)
        if not (isinstance(step, Note) and step.audience == "owner"):
            return ""
        character = campaign.characters.filter(key=step.who)
        return character.values_list("player__user__username", flat=True).first() or ""
