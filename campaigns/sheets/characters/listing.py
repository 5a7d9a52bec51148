"""Several characters, named in few words."""

from collections.abc import Sequence

from campaigns.sheets.visibility import Visibility

_MOST_NAMED = 4


def say_whom(visibility: Visibility, meant: Sequence[str], party: Sequence[str]) -> str:
    """Name those who are meant. Of many, name instead those of the `party` who are left out."""
    if len(meant) <= _MOST_NAMED:
        return _names(visibility, meant)
    left_out = [who for who in party if who not in meant]
    if set(meant) <= set(party) and len(left_out) <= _MOST_NAMED:
        return f"all but {_names(visibility, left_out)}" if left_out else "the whole party"
    return f"{_names(visibility, meant[:_MOST_NAMED])} and others"


def _names(visibility: Visibility, keys: Sequence[str]) -> str:
    return ", ".join(map(visibility.name, keys))
