"""The types and limits that steps share."""

from decimal import Decimal
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationInfo,
    field_validator,
)

from rules.quantities.dice_text import in_fixed_units, read_dice, respelled
from rules.quantities.durations import Units

MOST_POINTS = 10_000
_LONGEST_TIME_TEXT = 60
# Pydantic's context says where input comes from: one of these, or the `Units` of a table.
IN_A_STORY, FROM_STORAGE = "story", "storage"


def typed_at_the_table(info: ValidationInfo) -> bool:
    return info.context not in (IN_A_STORY, FROM_STORAGE)


class Input(BaseModel):
    """Figures that someone enters: checked once, and never changed."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    @field_validator("*")
    @classmethod
    def _one_spelling(cls, value: object) -> object:
        """0.5 and 0.50 must be stored alike, and 0e999999999 must never be multiplied out."""
        return Decimal(f"{value.normalize() + 0:f}") if isinstance(value, Decimal) else value


def whole(lowest: int, highest: int) -> Any:
    return Field(ge=lowest, le=highest, strict=True)


def exact(lowest: str, highest: int) -> Any:
    return Field(ge=Decimal(lowest), le=highest, decimal_places=18)


def usual_if_none(usual: int) -> BeforeValidator:
    return BeforeValidator(lambda value: usual if value is None else value)


def _number_as_text(value: object) -> object:
    return str(value) if type(value) is int else value


def _checked_points(text: str) -> str:
    if read_dice(text).highest > MOST_POINTS:
        raise ValueError(f"One blow can do {MOST_POINTS:,} points at most.")
    return text


def _checked_delay(text: str, info: ValidationInfo) -> str:
    """What is stored names no unit that a new calendar or round length would change."""
    fixed = in_fixed_units(
        respelled(text) if info.context == FROM_STORAGE else text, Units.of(info)
    )
    if len(fixed) > _LONGEST_TIME_TEXT:
        raise ValueError("That is too long for a delay. Use fewer kinds of dice.")
    return fixed


def _not_a_slip(strength: int, info: ValidationInfo) -> int:
    """The sum works below 0, and a story may try it. Typed at the table, it is a slip."""
    if strength < 0 and typed_at_the_table(info):
        raise ValueError("Enter 0 or more.")
    return strength


def _seconds_as_text(value: object) -> object:
    return f"{value}s" if type(value) is int else value


Words = Annotated[str, Field(max_length=80, pattern=r"^[^\x00-\x1f]*$")]
Id = Annotated[Words, Field(min_length=1), BeforeValidator(_number_as_text)]
# Shorter, to leave room for the ids that are derived from it.
StepId = Annotated[Words, Field(min_length=1, max_length=60), BeforeValidator(_number_as_text)]
D8 = Annotated[int, whole(1, 8)]
D20 = Annotated[int, whole(1, 20)]
Percent = Annotated[int, whole(1, 100)]
Pain = Annotated[int, whole(0, 100)]
Absorption = Annotated[int, whole(0, 100)]
SignedStrength = Annotated[int, whole(-50, 100)]
Strength = Annotated[SignedStrength, AfterValidator(_not_a_slip)]
Points = Annotated[int, whole(0, MOST_POINTS)]
Share = Annotated[Decimal, exact("0", 1)]
Factor = Annotated[Decimal, exact("0.01", 1000)]
PointsOrDice = Annotated[
    str,
    Field(max_length=40),
    BeforeValidator(_number_as_text, json_schema_input_type=int | str),
    AfterValidator(_checked_points),
]
# Seconds or text, not yet read.
TimeText = Annotated[
    str,
    Field(max_length=_LONGEST_TIME_TEXT),
    BeforeValidator(_seconds_as_text, json_schema_input_type=int | str),
]
Delay = Annotated[TimeText, AfterValidator(_checked_delay)]
