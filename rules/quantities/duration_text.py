"""The words of a duration: how many of which units. `durations` gives the units a length."""

import re
import unicodedata
from fractions import Fraction

EXAMPLES = "such as “20 min”, “36 hours” or “2d 6h”"
AT_ONCE = frozenset(
    {"0", "at once", "now", "right away", "instant", "instantly", "instantaneous"}
    | {"immediate", "immediately"}
)
NEVER = frozenset(
    {"never", "no", "none", "forever", "for ever", "for good", "permanent", "permanently"}
    | {"indefinite", "indefinitely", "no end"}
)

_LONGEST_TEXT = 60
_SPELLINGS = {
    "second": "s sec secs second seconds",
    "round": "r rd rds rnd rnds round rounds",
    "minute": "m mn min mins minute minutes",
    "hour": "h hr hrs hour hours",
    "day": "d dy dys day days",
    "week": "w wk wks week weeks",
    "tenday": "tenday tendays",
    "fortnight": "fortnight fortnights",
    "month": "mo mos mth mths month months",
    "year": "y yr yrs year years",
}
UNITS = {word: unit for unit, words in _SPELLINGS.items() for word in words.split()}

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBERS = {word: number for number, word in enumerate(_SMALL.split())} | {
    word: 10 * number for number, word in enumerate(_TENS.split(), start=2)
}
_PARTS = {"half": 2, "third": 3, "quarter": 4}
_HEAPS = {"couple": 2, "dozen": 12, "hundred": 100}
_PERIODS = {
    "hourly": "hour",
    "daily": "day",
    "weekly": "week",
    "fortnightly": "fortnight",
    "monthly": "month",
    "yearly": "year",
    "annually": "year",
}

# Each turns one way to say a number into digits, which the later ones build on.
_IN_DIGITS = (
    (r" (?:full|whole|more)\b|^(?:about|around|up to|within|(?:for )?the next) |^~ ?", ""),
    (rf"^(?:{'|'.join(_PERIODS)})$", lambda m: f"1 {_PERIODS[m[0]]}"),
    (r"^(?:once (?:an?|per|each)|1 ?/|1 per|another) ?(?=[a-z]+$)", "1 "),
    (r"^once (?=every |in )", ""),
    (r"^twice (?:an?|per) ", "1/2 "),
    (r"^every (?:other|second) ", "2 "),
    (r"(?<=[a-z])-(?=[a-z])|(?<=\d)-(?=[a-z])", " "),
    (rf"\b(?:{'|'.join(_NUMBERS)})\b", lambda m: str(_NUMBERS[m[0]])),
    (
        rf"\b(?:an? |(\d+) )?({'|'.join(_HEAPS)})(?: of)?\b",
        lambda m: str(int(m[1] or 1) * _HEAPS[m[2]]),
    ),
    (r"\b(\d+00) and (\d\d?) (?=[a-z])", lambda m: f"{int(m[1]) + int(m[2])} "),
    (r"\b(\d+) (third|quarter)s?\b", lambda m: f"{m[1]}/{_PARTS[m[2]]}"),
    (rf"\b(?:an? |1 )?({'|'.join(_PARTS)})\b", lambda m: f"1/{_PARTS[m[1]]}"),
    (r"(\d/\d+)(?: of)? an? ", r"\1 "),
    (r"\ban? ", "1 "),
    (r"^(?:every|each|per) (?=[a-z])", "1 "),
    (r"^(\d+) ?h(?:rs?|ours?)? ?([0-5]\d)$", r"\1h \2m"),
)
_TENS_AND_ONES = re.compile(
    rf"\b({'|'.join(_TENS.split())})[ -]({'|'.join(_SMALL.split()[1:10])})\b"
)
_AROUND = re.compile(r"^(?:\+ ?|(?:for|in|after|every|each|per) )| later$")
_FRACTION = r"\d+/[1-9]\d*"
_TERM = re.compile(
    rf"(?:(?:(?P<whole>\d+) (?:and )?)?(?P<part>{_FRACTION})|(?P<number>\d+\.?\d*|\.\d+))"
    r" ?(?P<unit>[a-z]+)(?:\.(?!\d))?"
    rf"(?: and (?P<more>{_FRACTION})$)?"
    r" ?(?:[,/&+] ?)?(?:and )?"
)
_ISO_8601 = re.compile(
    r"p(?=.)(?:(?P<year>\d+)y)?(?:(?P<month>\d+)m)?(?:(?P<week>\d+)w)?(?:(?P<day>\d+)d)?"
    r"(?:t(?=.)(?:(?P<hour>\d+)h)?(?:(?P<minute>\d+)m)?(?:(?P<second>\d+)s)?)?"
)
# “2d6h” is two days and six hours. Anything else after “2d6” makes dice of it.
_DICE = re.compile(r"(?<![a-z])d(?:%|\d++(?!\.\d|[hms](?![a-z])))|^d\d")


def tidy(text: str) -> str:
    """Put text in lower case, with plain spaces, dashes and fractions, and no full stop."""
    plain = re.sub("[¼-¾⅐-⅞]", lambda m: f" {unicodedata.normalize('NFKC', m[0])}", text)
    plain = re.sub("[‐-—−]", "-", plain.replace("⁄", "/")).lower().replace("(s)", "s")
    return " ".join(plain.split()).removesuffix(".")


def read_amounts(text: str) -> dict[str, Fraction]:
    """How many of each unit. Raises ValueError with a message that says what to type instead."""
    typed = tidy(text)
    if len(typed) > _LONGEST_TEXT:
        raise ValueError(f"That is too long for a duration. Type one {EXAMPLES}.")
    if typed in AT_ONCE:
        return {}
    if iso := _ISO_8601.fullmatch(typed):
        return {unit: Fraction(number) for unit, number in iso.groupdict().items() if number}
    refuse_dice(typed)
    refuse_ambiguous(typed)
    if typed.startswith("-"):
        raise ValueError(f"A duration cannot be negative. Type one {EXAMPLES}.")
    if ":" in typed:
        raise ValueError(f"“{text}” could mean hours or minutes. Name the units, as in “1h 30m”.")
    if not (amounts := _terms(_AROUND.sub("", _in_digits(typed)))):
        raise ValueError(f"“{text}” is not a duration. Type a number and a unit, {EXAMPLES}.")
    return amounts


def is_duration(text: str) -> bool:
    try:
        read_amounts(text)
    except ValueError:
        return False
    return True


def holds_dice(typed: str) -> bool:
    return bool(_DICE.search(typed))


def refuse_dice(typed: str) -> None:
    """Raise ValueError for dice with a unit, lest “1d4 hours” pass for a day and four hours."""
    if holds_dice(typed):
        raise ValueError(
            f"“{typed}” looks like dice, which are not rolled here. Roll them and type the result,"
            " or put a space after the days, as in “1d 4h”."
        )


def refuse_ambiguous(typed: str) -> None:
    """Raise ValueError for a duration that people would read in more than one way."""
    if re.search(r"\d,\d", typed):
        raise ValueError(f"The comma in “{typed}” is ambiguous. Write “1.5 hours” or “1500 hours”.")
    if re.fullmatch(r"\d+ ?(?:-|to|or) ?\d+ ?[a-z]+", typed):
        raise ValueError(f"“{typed}” is a range. Choose one duration within it.")
    if re.search(r"\bturns?\b", typed):
        raise ValueError("A turn is ambiguous: games differ on its length. Type rounds or minutes.")


def _in_digits(typed: str) -> str:
    typed = _TENS_AND_ONES.sub(lambda m: str(_NUMBERS[m[1]] + _NUMBERS[m[2]]), typed)
    for pattern, replacement in _IN_DIGITS:
        typed = re.sub(pattern, replacement, typed)
    return typed


def _terms(typed: str) -> dict[str, Fraction] | None:
    """None unless the whole text is numbers with units, each unit once."""
    amounts: dict[str, Fraction] = {}
    while typed:
        term = _TERM.match(typed)
        if not term or (unit := UNITS.get(term["unit"])) is None or unit in amounts:
            return None
        numbers = filter(None, term.group("whole", "part", "number", "more"))
        amounts[unit] = sum(map(Fraction, numbers), Fraction())
        typed = typed[term.end() :]
    return amounts
