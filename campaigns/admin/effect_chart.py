"""An effect's outlooks, worded and laid out for the tables and charts on its page."""

from collections.abc import Iterator
from typing import Any

from campaigns.catalog.effect_outlook import EffectOutlook, effect_outlooks
from campaigns.models import Effect
from rules.quantities.arithmetic import signed
from rules.quantities.durations import say_duration

# The plot's place in the template's viewBox.
_LEFT, _WIDTH, _FLOOR, _HEIGHT = 36, 224, 120, 105


def describe_courses(entry: Effect) -> dict[str, Any]:
    found = effect_outlooks(entry)
    longest = max(outlook.shares[-1][0] for outlook in found)
    return {
        "longest": say_duration(longest) if longest else "",
        "staged": bool(entry.stages),
        "columns": [_describe(entry, outlook, longest) for outlook in found],
    }


def _describe(entry: Effect, outlook: EffectOutlook, longest: int) -> dict[str, Any]:
    stages = sorted({stage for _, shares in outlook.shares for stage in shares})
    return {
        "title": "With no save" if outlook.bonus is None else f"Saving at {signed(outlook.bonus)}",
        "areas": [_area(outlook, stage, longest) for stage in stages] if longest else [],
        "figures": list(_figures(entry, outlook)),
    }


def _area(outlook: EffectOutlook, stage: int, longest: int) -> str:
    """Draw the area of one stage.

    Those in this stage or a later one. The areas overlap, so later stages come out darker.
    """
    path = f"M{_LEFT} {_FLOOR}"
    for at, shares in outlook.shares:
        share = sum(each for number, each in shares.items() if number >= stage)
        path += f"H{_LEFT + _WIDTH * at / longest:.1f}V{_FLOOR - _HEIGHT * share:.1f}"
    return f"{path}V{_FLOOR}Z"


def _figures(entry: Effect, outlook: EffectOutlook) -> Iterator[tuple[str, str]]:
    if outlook.resisted:
        yield "Take half" if entry.first == "halves" else "Avoid it", f"{outlook.resisted:.0%}"
    last = outlook.shares[-1][0]
    if length := outlook.usual_length:
        yield (
            "Over for half of the rest in" if outlook.resisted else "Usually over in",
            say_duration(length),
        )
    if round(outlook.remaining, 2):
        until = f"after {say_duration(last)}" if last else "until it is ended"
        yield f"Have it {until}", f"{outlook.remaining:.0%}"
    if outlook.damage:
        yield "Mean damage", f"{outlook.damage:.1f}"
    if outlook.dead:
        yield "Die of its level", f"{outlook.dead:.0%}" if outlook.dead >= 0.01 else "under 1%"
