from collections import Counter
from collections.abc import Mapping


def told_apart(names: Mapping[str, str]) -> dict[str, str]:
    """Number each name that an earlier key has too: "Ada", "Ada (2)"."""
    numbers: Counter[str] = Counter()
    taken: set[str] = set()
    distinct = {}
    for key, name in names.items():
        folded, shown = name.casefold(), name
        while shown.casefold() in taken:
            numbers[folded] += 1
            shown = f"{name} ({numbers[folded] + 1})"
        taken.add(shown.casefold())
        distinct[key] = shown
    return distinct
