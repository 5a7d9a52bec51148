"""Typed text, reduced to what tells one name from another."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

_SHORTEST_ABBREVIATION = 3
_PUNCTUATION = re.compile(r"[,()]|\.(?!\d)|(?<=\d-\d\d)t(?=\d\d:)")  # the T of 1890-02-01T09:00 too


def fold(text: str) -> str:
    """Drop case and the punctuation that people put between the parts of a date."""
    apart = re.sub("(?=[¼-¾⅐-⅞])", " ", text)  # or 1½ would become 11/2
    plain = unicodedata.normalize("NFKC", apart).casefold().replace("’", "'")
    return " ".join(_PUNCTUATION.sub(" ", plain).split())


def spellings(names: Iterable[str]) -> dict[str, str]:
    """Map each way to type a name onto it: in full, or by a beginning that no other shares.

    A name with digits is typed in full, or a part of it could pass for a day or a year.
    """
    whole = {fold(name): name for name in names}
    beginnings = [
        (typed[:length], name)
        for typed, name in whole.items()
        if not any(map(str.isdecimal, typed))
        for length in range(_SHORTEST_ABBREVIATION, len(typed))
    ]
    uses = Counter(typed for typed, _ in beginnings)
    return {typed: name for typed, name in beginnings if uses[typed] == 1} | whole


def any_of(words: Iterable[str]) -> str:
    """A pattern for any one of these words. With none, it never matches."""
    return "|".join(map(re.escape, words)) or "(?!)"
