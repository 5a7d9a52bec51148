"""What is posted, but for a step."""

from typing import Annotated, Any

from pydantic import Field, StrictBool, StringConstraints

from rules.common.roster import MOST_CHARACTERS
from rules.quantities.fields import Id, Input, TimeText

ONE_LINE = r"^[^\x00-\x1f]*$"
Name = Annotated[str, StringConstraints(strip_whitespace=True, max_length=60, pattern=ONE_LINE)]
PartyId = Annotated[Id | None, Field(description="A party’s id. By default, the first party.")]


class NewCharacter(Input):
    name: Annotated[Name, Field(min_length=1)]
    scores: dict[str, Any] = Field({}, description="Those of the ruleset’s `set` step.")
    party: PartyId = None


class Undo(Input):
    reason: str = Field("", max_length=200, pattern=ONE_LINE, description="Shown in the journal.")


class WhichClock(Input):
    party: PartyId = None


class Advance(WhichClock):
    by: TimeText = Field(description="Seconds, or text such as “2d 6h”, “3 rounds” or “dawn”.")


class CarryOn(WhichClock):
    stamp: Id = Field(description="From the clock’s hold. It names the dangers that you accept.")
    only_death_stops: StrictBool = Field(False, description="For the rest of this skip.")


class Splitting(Input):
    members: list[Id] = Field(min_length=1, max_length=MOST_CHARACTERS, description="Who leave.")
    name: Annotated[Name, Field(min_length=1, description="What to call their party.")]


class Joining(Input):
    party: Id
    other: Id


class RuleChanges(Input):
    rules: dict[str, Any] = Field(min_length=1, description="Each with its new value.")
