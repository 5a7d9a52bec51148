"""The typed parts of a catalog entry. Durations are kept as typed: “36 hours” stays so."""

import re
import unicodedata
from collections.abc import Callable

from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator
from django.db import models

from rules.quantities.dice_text import read_delay, read_dice
from rules.quantities.duration_text import AT_ONCE, NEVER, read_amounts, refuse_dice, tidy
from rules.quantities.durations import Units, read_duration

FOLDED_LENGTH = 80

PACE_COLUMNS = ("buildup", "healing", "progression")
_NO_PACE = {"", *NEVER, *AT_ONCE}
# An entry is checked with these. It is played with the units of the campaign that uses it.
TRIAL_UNITS = Units(round=6)


class Route(models.TextChoices):
    SWALLOWED = "swallowed", "Swallowed"
    BLOOD = "blood", "Into the blood"
    TOUCH = "touch", "By touch"
    INHALED = "inhaled", "Inhaled"


_OTHER_WORDS = {
    Route.SWALLOWED: "ingested ingestion ingest ingestive swallow oral orally eaten drunk digested "
    "digestive consumed imbibed food drink",
    Route.BLOOD: "injury injuries injected injection injective inject insinuative insinuated wound "
    "wounds bite sting weapon bloodstream intravenous",
    Route.TOUCH: "contact touched skin topical dermal absorbed absorption",
    Route.INHALED: "inhalation inhale inhalant breathed breath respiratory airborne gas fumes",
}
_ROUTES = {
    word.lower(): route
    for route in Route
    for word in (route.value, route.label, *_OTHER_WORDS[route].split())
}
_BETWEEN_ROUTES = re.compile(r"[,;/|+&]|\b(?:and|or|agent|poison|skin(?= contact))\b")
_ASIDES = re.compile(r"\([^()]*\)|[*†‡]")  # a remark in brackets, or the mark of a footnote

# Neither a spreadsheet nor PostgreSQL can hold all of these.
validate_printable = RegexValidator(
    r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]",
    "This holds an invisible control character. Type the text again.",
    inverse_match=True,
)


def fold(name: str) -> str:
    """What names are compared by. SQLite's own LOWER() knows only ASCII."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())[:FOLDED_LENGTH]


def read_pace(text: str) -> int | None:
    """Seconds to a point of pain, or None where the entry has no such phase."""
    return None if tidy(text) in _NO_PACE else read_duration(text, TRIAL_UNITS) or None


def pace_for_a_step(text: str) -> int | str | None:
    """Give a pace in seconds, unless it names a unit whose length only the campaign knows."""
    seconds = read_pace(text)
    return text if seconds and Units.vary(*read_amounts(text)) else seconds


def without_dice(pace: str) -> str:
    """Woundclock 0.1.0 kept a pace of “1d4 hours”, and played it as “1d 4 hours”."""
    try:
        refuse_dice(fold(pace))
    except ValueError:
        return re.sub(r"(?i)(?<=\dd)(?=\d)", " ", pace)
    return pace


def read_routes(text: str) -> list[Route]:
    words = [word.strip(" .") for word in _BETWEEN_ROUTES.split(_ASIDES.sub("", fold(text)))]
    for word in words:
        if word and word not in _ROUTES:
            raise ValueError(f"“{word}” is not a route. Choose from {', '.join(Route.values)}.")
    named = {_ROUTES.get(word) for word in words}
    return [route for route in Route if route in named]


def validate_delay(text: str) -> None:
    _validate(lambda text: read_delay(text, TRIAL_UNITS), text)


def validate_lasting(text: str) -> None:
    if tidy(text) not in NEVER:
        validate_delay(text)


def validate_points(text: str) -> None:
    _validate(read_dice, text)


def validate_pace(text: str) -> None:
    _validate(read_pace, text)


def validate_healing(text: str) -> None:
    if _validate(read_pace, text) is None:
        raise ValidationError("Healing takes time. Type a duration, such as “2 days”.")


def validate_routes(text: str) -> None:
    _validate(read_routes, text)


def _validate(read: Callable[[str], object], text: str) -> object:
    try:
        return read(text)
    except ValueError as error:
        raise ValidationError(str(error)) from None
