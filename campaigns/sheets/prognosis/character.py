"""One character's past and future, with the courses open to them side by side."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec import Struct

from campaigns.sheets.labels import Labels
from campaigns.sheets.prognosis.charts import charts_for
from campaigns.sheets.prognosis.courses import (
    AS_IS,
    MARCHING,
    RESTING,
    UNSUPPLIED,
    Course,
    courses_for,
)
from campaigns.sheets.prognosis.footing import footing
from campaigns.sheets.prognosis.geometry import Chart
from campaigns.sheets.prognosis.wording import (
    Likelihood,
    is_rough,
    likelihood,
    say_basis,
    say_lasting,
    say_what_spares,
)
from campaigns.sheets.sight import Sight
from campaigns.sheets.stops import in_sentence
from rules.arithmetic import as_percent, signed
from rules.body import Body
from rules.durations import say_duration
from rules.forecast.odds import lasting_of
from rules.forecast.plans import healers_for, most_urgent
from rules.pain.condition import Phase
from rules.pain.scale import DOWN_AT
from rules.pain.treatment import Treat
from rules.parts import State
from rules.rulesets.infection_check import care_needed
from rules.survival.routine import ACTIVITIES
from rules.world import World

_TITLES = {
    RESTING: (
        "Bed rest",
        "in shelter and excused from any routine but for its weather, with no new treatment",
    ),
    MARCHING: ("Marching on", "on the routine or else 8 hours a day, with no new treatment"),
    UNSUPPLIED: ("No resupply", "as things stand, until the stocks run out and after"),
}


class Fact(Struct):
    name: str
    odds: Likelihood
    tone: str


class CourseSheet(Struct):
    key: str
    title: str
    detail: str
    facts: list[Fact]
    otherwise: str  # how it ends, if in neither recovery nor death
    lasting: str  # the permanent penalty that it leaves
    spares: str  # or the one that it avoids
    basis: str
    rough: bool


class Prognosis(Struct):
    name: str
    patients: list[tuple[str, str]]  # the key and name of each that the viewer could choose
    healers: list[tuple[str, str]]  # likewise, with their chance; the best first
    charts: list[Chart]
    courses: list[CourseSheet]
    untroubled: bool
    stocked: bool  # the stocks are taken to be refilled in time
    guessing: bool  # an undiagnosed ailment is taken to stay as it is


def prognosis_sheet(
    sight: Sight, world: World, who: str | None = None, healer: str | None = None
) -> Prognosis | None:
    """For `who` or else whoever needs it most, of the living whom the viewer knows fully."""
    known = footing(sight, world)
    patients = [body for body in known.living if sight.knows_fully(body.id)]
    if not patients:
        return None
    body = next((each for each in patients if each.id == who), max(patients, key=_need))
    condition = most_urgent(body)
    options = healers_for(known, body, condition) if condition else []
    treats = [treat for treat, _ in options]
    treat = next((each for each in treats if each.healer == healer), next(iter(treats), None))
    courses = list(courses_for(known, body, treat))
    return Prognosis(
        name=sight.name(body.id),
        patients=[(each.id, sight.name(each.id)) for each in patients],
        healers=[
            (each.healer, f"{sight.name(each.healer)} · {as_percent(odds)}")
            for each, odds in options
        ],
        charts=list(charts_for(sight.campaign, body, known.now, courses)),
        courses=[_course_sheet(sight, known, body, treat, each, courses[0]) for each in courses],
        untroubled=courses[0].untroubled,
        stocked=any(not stock.empty for stock in known.supplies.stocks.values()),
        guessing=not sight.is_gm and not all(each.diagnosed for each in body.conditions),
    )


def _need(body: Body) -> tuple[bool, bool, bool, Fraction]:
    hurt = Fraction(body.burden, DOWN_AT) + body.injuries.share_lost(body.scores)
    phases = {each.phase for each in body.conditions} - {Phase.INCUBATING, Phase.HEALING}
    worsening = bool(phases) or body.injuries.infected
    return bool(hurt or worsening or body.conditions), not body.scores.npc, worsening, hurt


def _course_sheet(
    sight: Sight, known: World, body: Body, treat: Treat | None, course: Course, as_is: Course
) -> CourseSheet:
    if course.key == AS_IS:
        title, detail = "As things stand", _as_things_stand(known, body)
    else:
        title, detail = _TITLES.get(course.key) or ("Treated now", _care(sight, body, treat))
    facts, otherwise = list(_facts(sight, known, body, course)), _otherwise(known, course)
    basis = say_basis(course.ahead, known.now)
    return CourseSheet(
        key=course.key,
        title=title,
        detail=detail,
        facts=facts,
        otherwise=otherwise,
        lasting=_lasting(known, body, course),
        spares=_spares(body, course, as_is),
        basis=basis,
        rough=is_rough(course.ahead),
    )


def _as_things_stand(known: World, body: Body) -> str:
    on_routine = known.routine and not body.scores.excused
    doing = "on the daily routine" if on_routine else ACTIVITIES[body.scores.exertion]
    if any(each.healer for each in body.conditions):
        return f"{doing}, with a treatment under way"
    if any(each.order for each in known.living):
        return f"{doing}, under standing orders"
    return f"{doing}, with no new treatment"


def _care(sight: Sight, body: Body, treat: Treat | None) -> str:
    given = [f"by {sight.name(treat.healer)}, who keeps at it"] if treat else []
    if any(care_needed(body)):
        given.append("wounds cleaned and dressed")
    if body.injuries.infected:
        given.append("the infection cured")
    return "; ".join(given)


def _facts(sight: Sight, known: World, body: Body, course: Course) -> Iterator[Fact]:
    fate, labels = course.fate, Labels(sight, dict(course.fate.caught))
    for cause, risk in fate.caught:
        disease = in_sentence(labels.harm("disease", cause))
        yield Fact(f"may catch {disease}", likelihood(risk, course.ahead, known.now), "")
    for name, odds, tone in (
        ("unfit", None if fate.caught or fate.infected else fate.unfit, ""),
        ("infected", fate.infected, ""),
        ("up again", fate.up, ""),
        ("down again" if body.state is State.DOWN else "down", fate.down, "danger"),
        ("dead", fate.dead, "danger"),
        ("fit again", fate.fit, "good"),
    ):
        if odds:
            yield Fact(name, likelihood(odds, course.ahead, known.now), tone)


def _lasting(known: World, body: Body, course: Course) -> str:
    lasting = lasting_of(course.ahead, body)
    if lasting is None:
        return ""
    left = f"leaves {say_lasting(lasting, course.ahead, known.now)}"
    advise = course.key == AS_IS and lasting.can_be_spared
    return f"{left}, which {say_what_spares(body)} would spare" if advise else left


def _spares(body: Body, course: Course, as_is: Course) -> str:
    feared = lasting_of(as_is.ahead, body)
    if feared is None or course.fate.dead or lasting_of(course.ahead, body):
        return ""
    return f"spares the permanent {signed(-feared.penalty)}"


def _otherwise(known: World, course: Course) -> str:
    if course.fate.unfit:
        return "otherwise stays fit"
    if course.fate.fit or course.fate.dead:
        return ""
    reach = say_duration(course.ahead.horizon - known.now, 1)
    return "stays fit" if course.untroubled else f"not fit again within {reach}"
