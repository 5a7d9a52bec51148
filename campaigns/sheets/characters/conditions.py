"""The lines of a character's card, in words: one for each thing that ails them."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from campaigns.sheets.labels import Labels
from campaigns.sheets.visibility import Visibility
from rules.common.marks import AILMENT
from rules.description import Ailment, Badge, Upcoming

SEVERE_FROM = 3  # the pain at which a catalog entry's severe symptoms show


class UpcomingSheet(Struct):
    text: str
    at: int | None = None


class ConditionSheet(Struct):
    id: str
    name: str
    what: str  # "ailment" while it is undiagnosed
    cause: str  # the key of the action that names it; none while it is undiagnosed
    severity: str
    pain: int | None
    points: int | None
    penalty: int
    count: int
    single: bool  # one condition, not a group, a track or lost points
    mental: bool
    feats: str
    looming: bool  # it has cost nothing yet
    tiring: bool
    begun: bool
    trend: str
    course: list[UpcomingSheet]
    symptoms: str
    says: str  # what an effect does at the table
    tone: str  # of an effect: "good", "bad" or "neither"
    tags: list[tuple[str, str]]  # a word and its tone
    moves: list[str]  # the actions that can be taken on it now
    worst_treatable: str  # of a group: the one that a healer should begin with

    @property
    def healable(self) -> bool:
        """Whether magic can be aimed at it. It cannot at a track, or at one wound's lost points."""
        return self.single or self.count > 1


def condition_sheet(
    visibility: Visibility, ailment: Ailment, labels: Labels, *, full: bool
) -> ConditionSheet:
    felt, known = full and ailment.begun, ailment.diagnosed or visibility.is_gm
    return ConditionSheet(
        id=ailment.id,
        name=labels.harm(ailment.what, ailment.cause, diagnosed=ailment.diagnosed),
        what=ailment.what if known else AILMENT,
        cause=ailment.cause if known else "",
        severity=visibility.say(ailment.severity),
        pain=ailment.pain,
        points=ailment.points,
        penalty=ailment.penalty,
        count=ailment.count,
        single=ailment.single,
        mental=ailment.mental,
        feats=ailment.feats,
        looming=ailment.looming,
        tiring=ailment.tiring,
        begun=ailment.begun,
        trend=ailment.trend.value,
        course=upcoming_sheets(visibility, ailment.course),
        symptoms=symptoms_of(labels, ailment.cause, ailment.pain or ailment.level) if felt else "",
        says=ailment.says,
        tone=ailment.tone,
        tags=badges_in_words(visibility, ailment.badges),
        moves=ailment.moves,
        worst_treatable=ailment.worst_treatable,
    )


def upcoming_sheets(visibility: Visibility, course: Iterable[Upcoming]) -> list[UpcomingSheet]:
    return [UpcomingSheet(say_upcoming(visibility, each), each.at) for each in course]


def say_upcoming(visibility: Visibility, each: Upcoming) -> str:
    return f"{visibility.say(each.fact)} {visibility.say(each.proviso)}".rstrip()


def badges_in_words(visibility: Visibility, badges: Iterable[Badge]) -> list[tuple[str, str]]:
    return [(visibility.say(each.fact), each.tone) for each in badges]


def say_end(course: list[UpcomingSheet], show: Callable[[int], str]) -> str:
    """Say the last thing in a course that has a time, with its date."""
    timed = (f"{each.text} {show(each.at)}" for each in reversed(course) if each.at)
    return next(timed, "")


def symptoms_of(labels: Labels, cause: str, pain: int) -> str:
    lore = labels.lore(cause)
    return (pain >= SEVERE_FROM and lore.get("severe_symptoms")) or str(lore.get("symptoms") or "")
