"""The lines of a character's card: one for each thing that ails them."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec import Struct

from campaigns.sheets.course import HEALING, STEADY, Step, course_in
from campaigns.sheets.labels import Labels
from campaigns.sheets.sight import Sight
from rules.body import Body
from rules.forecast.lasting import will_cripple
from rules.pain.condition import WOUND, Condition, Phase
from rules.pain.scale import pain_name
from rules.pain.treatment import why_untreatable
from rules.rulesets.injuries import count_points
from rules.survival.suffocation import Air
from rules.timers import NEVER
from rules.world import World

SEVERE_FROM = 3  # the pain at which a catalog entry's severe symptoms show


class ConditionSheet(Struct):
    id: str
    name: str
    what: str  # "ailment" while it is undiagnosed
    severity: str
    pain: int | None = None
    points: int | None = None
    penalty: int = 0
    count: int = 1
    single: bool = False  # one condition of the pain scale, not a group, a track or lost points
    mental: bool = False
    feats: str = ""
    trend: str = STEADY
    course: list[Step] = []
    symptoms: str = ""
    tags: list[tuple[str, str]] = []  # a word and its tone
    moves: list[str] = []  # the actions that can be taken on it now
    worst_treatable: str = ""  # of a group: the one that a healer should begin with

    @property
    def healable(self) -> bool:
        """By magic, which cannot be aimed at a track or at one wound's lost points."""
        return self.single or self.count > 1

    @property
    def looming(self) -> bool:
        """Hunger or thirst that has cost nothing yet."""
        return not self.pain and self.what in ("starvation", "thirst")


def condition_sheets(
    sight: Sight, world: World, body: Body, labels: Labels
) -> list[ConditionSheet]:
    """All that has begun, for the GM and the character's own player."""
    sheets, routine = [], defaultdict(list)
    # By when they began: the order in which they were caught is part of the secret.
    for condition in sorted(body.conditions, key=lambda each: (not each.begun, each.since)):
        if condition.routine and condition.phase is Phase.HEALING and _is_plain(condition):
            routine[condition.what].append(condition)
        elif condition.begun or sight.is_gm:
            sheets.append(_condition(sight, world, body, condition, labels))
    sheets = [*_losses(body, labels), *sheets]
    _add_care(world, body, sheets, labels)
    return [
        *sheets,
        *(_group(world, body, alike, labels) for alike in routine.values()),
        *_tracks(world, body),
    ]


def visible_wounds(body: Body, labels: Labels) -> list[ConditionSheet]:
    """What the rest of the party can see."""
    sheets = [ConditionSheet(s.id, s.name, WOUND, "") for s in _losses(body, labels)]
    for wound in (each for each in body.conditions if each.what == WOUND):
        name = labels.harm(WOUND, wound.cause)
        sheet = ConditionSheet(wound.id, name, WOUND, pain_name(wound.pain), wound.pain)
        sheet.tags = [("bleeding", "danger")] if wound.phase is Phase.WORSENING else []
        sheet.moves = [] if why_untreatable(wound) else ["treat"]
        sheets.append(sheet)
    return sheets


def symptoms_of(labels: Labels, cause: str, pain: int) -> str:
    lore = labels.lore(cause)
    return (pain >= SEVERE_FROM and lore.get("severe_symptoms")) or str(lore.get("symptoms") or "")


def known_cause(body: Body, sheet: ConditionSheet) -> str:
    """The key of the action that names this line of a card. An unknown ailment has none."""
    if sheet.what == "ailment":
        return ""
    causes = (each.cause for each in body.conditions if each.id == sheet.id)
    return next(causes, sheet.id if sheet.what == WOUND else "")


def _is_plain(condition: Condition) -> bool:
    return not (condition.healer or condition.feats)


def _condition(
    sight: Sight, world: World, body: Body, condition: Condition, labels: Labels
) -> ConditionSheet:
    known = condition.diagnosed or sight.is_gm
    sheet = ConditionSheet(
        id=condition.id,
        name=labels.harm(condition.what, condition.cause, diagnosed=condition.diagnosed),
        what=condition.what if known else "ailment",
        severity=pain_name(condition.pain) if condition.begun else "",
        pain=condition.pain if condition.begun else None,
        penalty=-condition.penalty,
        single=True,
        mental=condition.mental,
        feats=condition.feats,
    )
    if known:
        sheet.trend, sheet.course = course_in(world, body, condition)
    if condition.healer:
        ends = next(each.ends for each in world.treatments if each.healer == condition.healer)
        sheet.course.insert(0, Step(f"treatment by {sight.name(condition.healer)} ends", ends))
    if condition.begun:
        sheet.symptoms = symptoms_of(labels, condition.cause, condition.pain)
    if condition.open:
        bleeding = condition.phase is Phase.WORSENING
        sheet.tags.append(("bleeding", "danger") if bleeding else ("bound", "good"))
    elif condition.treated and known:
        sheet.tags.append(("antidote given" if condition.antidote else "treated", "good"))
    if known:
        sheet.tags += _crippling(world, [condition])
    if not why_untreatable(condition):
        sheet.moves.append("treat")
    if sight.is_gm:
        sheet.moves += ["break_off"] if condition.healer else []
        _add_secrets(sheet, condition)
    return sheet


def _add_secrets(sheet: ConditionSheet, condition: Condition) -> None:
    if not condition.begun:
        sheet.tags.append(("secret · not begun", "secret"))
    elif not condition.diagnosed:
        sheet.tags.append(("undiagnosed", "secret"))
        sheet.moves.append("diagnose")
    if condition.what == "poison" and not condition.antidote:
        sheet.moves.append("antidote")


def _group(world: World, body: Body, alike: list[Condition], labels: Labels) -> ConditionSheet:
    what, worst = alike[0].what, max([each.pain for each in alike])
    gone = max([each.timer.firing(each.pain + 1) for each in alike])
    told = "all gone" if len(alike) > 1 else "gone"
    exposed = any(each.type == what for each in body.exposures)
    treatable = [each for each in alike if not why_untreatable(each)]
    first = max(treatable, key=lambda each: each.pain, default=None)
    return ConditionSheet(
        id=what if len(alike) > 1 else alike[0].id,
        name=labels.harm(what, ""),
        what=what,
        severity=pain_name(worst),
        pain=worst,
        penalty=-sum([each.penalty for each in alike]),
        count=len(alike),
        single=len(alike) == 1,
        trend=STEADY if exposed else HEALING,
        course=[Step(f"with shelter, {told}" if exposed else told, gone)],
        tags=_crippling(world, alike),
        moves=["treat"] if first else [],
        worst_treatable=first.id if first and len(alike) > 1 else "",
    )


def _crippling(world: World, conditions: list[Condition]) -> list[tuple[str, str]]:
    crippling = [each for each in conditions if will_cripple(each, world.rules)]
    words = {"will cripple" if each.mended else "cripples if untreated" for each in crippling}
    return [(word, "warning") for word in sorted(words)]


def _tracks(world: World, body: Body) -> Iterator[ConditionSheet]:
    for track in body.tracks:
        airless = track is body.suffocation and body.suffocation.air is not Air.BREATHING
        astir = track.pain or track.due < NEVER
        trend, course = course_in(world, body, track) if astir else (STEADY, [])
        if track.pain or airless or (course and trend != HEALING):
            severity = pain_name(track.pain) if track.pain else "none yet"
            yield ConditionSheet(
                id=track.name,
                name=track.name.capitalize(),
                what=track.name,
                severity=severity,
                pain=track.pain,
                penalty=-track.penalty,
                feats=track.feats,
                trend=trend,
                course=course,
                moves=["breathe"] if airless and trend != HEALING else [],
            )


def _losses(body: Body, labels: Labels) -> list[ConditionSheet]:
    by_wound = defaultdict(list)
    for loss in body.injuries.losses():
        by_wound[loss.id].append(loss)
    sheets = []
    for wound, losses in by_wound.items():
        points = sum(loss.points for loss in losses)
        critical = sum(loss.points for loss in losses if loss.critical)
        sheet = ConditionSheet(wound, labels.harm(WOUND, wound), WOUND, count_points(points))
        sheet.points = points
        if critical:
            sheet.tags = [("critical" if critical == points else f"{critical} critical", "danger")]
        sheets.append(sheet)
    return sheets


def _add_care(world: World, body: Body, sheets: list[ConditionSheet], labels: Labels) -> None:
    """A wound that has closed can still fester, so it keeps a line until its check."""
    for wound in body.injuries.needing_care():
        sheet = next((each for each in sheets if each.id == wound.id), None)
        if sheet is None:
            sheet = ConditionSheet(wound.id, labels.harm(WOUND, wound.id), WOUND, "closed over")
            sheets.append(sheet)
        if wound.lodged:
            sheet.tags.append(("something stuck in it", "warning"))
            sheet.moves.append("extract")
        if wound.unchecked:
            sheet.tags.append((f"infection risk {wound.chance(world.rules)}%", "warning"))
            if not wound.dressed:
                sheet.moves.append("dress" if wound.cleaned else "clean")
