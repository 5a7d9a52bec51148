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
from campaigns.sheets.prognosis.forecaster import Forecaster, Shallow
from campaigns.sheets.prognosis.geometry import Chart
from campaigns.sheets.prognosis.wording import (
    Likelihood,
    is_rough,
    likelihood,
    say_basis,
    say_lasting,
    say_what_spares,
)
from campaigns.sheets.visibility import Visibility
from campaigns.sheets.wound_names import in_sentence
from rules.advice import BestCare
from rules.body import FULL_BURDEN, Body
from rules.common.routine import Routine
from rules.common.supplies import Supplies
from rules.description import Trend
from rules.events import Audience
from rules.forecast.odds import lasting_of
from rules.parts import State
from rules.party import PartyState
from rules.quantities.arithmetic import as_percent, signed
from rules.quantities.durations import say_duration

_TITLES = {
    RESTING: (
        "Bed rest",
        "in shelter and excused from any routine but for its weather, with no new treatment",
    ),
    MARCHING: ("Marching on", "on the routine or else 8 hours a day, with no new treatment"),
    UNSUPPLIED: ("No resupply", "as things stand, until the stocks run out and after"),
}


class OutcomeSheet(Struct):
    name: str
    odds: Likelihood
    tone: str


class CourseSheet(Struct):
    key: str
    title: str
    detail: str
    facts: list[OutcomeSheet]
    otherwise: str  # how it ends, if in neither recovery nor death
    lasting: str  # the permanent penalty that it leaves
    spares: str  # or the one that it avoids
    basis: str
    rough: bool


class Prognosis(Struct):
    id: str
    name: str
    patients: list[tuple[str, str]]  # the key and name of each that the viewer could choose
    healers: list[tuple[str, str]]  # likewise, with their chance; the best first
    charts: list[Chart]
    courses: list[CourseSheet]
    untroubled: bool
    stocked: bool  # the stocks are taken to be refilled in time
    guessing: bool  # an undiagnosed ailment is taken to stay as it is
    shallow: list[Shallow]


def prognosis_sheet(
    visibility: Visibility,
    party_state: PartyState,
    who: str | None = None,
    healer: str | None = None,
) -> Prognosis | None:
    """Forecast how one character will fare.

    For `who` or else whoever needs it most, of the living whom the viewer knows fully.
    """
    forecaster = Forecaster(visibility, party_state)
    known = forecaster.known
    friends = (body for body in known.living if body.id == who or not body.scores.foe)
    patients = [body for body in friends if visibility.knows_fully(body.id)]
    if not patients:
        return None
    chosen = (each for each in patients if each.id == who)
    body = next(chosen, None) or max(patients, key=lambda each: _need(known, each))
    options = dict(known.ruleset.advisor.healers(known, body))
    healer = healer if healer in options else next(iter(options), None)
    care = known.ruleset.advisor.care(known, body, healer)
    courses = list(courses_for(forecaster, body, care, healer))
    return Prognosis(
        id=body.id,
        name=visibility.name(body.id),
        patients=[(each.id, visibility.name(each.id)) for each in patients],
        healers=[
            (each, f"{visibility.name(each)} · {as_percent(odds)}")
            for each, odds in options.items()
        ],
        charts=list(charts_for(visibility.campaign, body, known.now, courses)),
        courses=[
            _course_sheet(visibility, known, body, care, each, courses[0]) for each in courses
        ],
        untroubled=courses[0].untroubled,
        stocked=any(not stock.empty for stock in Supplies.of(known).stocks.values()),
        guessing=not visibility.is_gm
        and not all(each.diagnosed for each in visibility.describe(known, body).ailments),
        shallow=list(dict.fromkeys(each for course in courses for each in course.shallow)),
    )


def _need(known: PartyState, body: Body) -> tuple[bool, bool, bool, Fraction]:
    hurt = Fraction(body.burden, FULL_BURDEN) + body.share_lost
    conditions = [each for each in known.describe(body, Audience.GM).ailments if each.single]
    worsening = body.infected or any(each.trend is Trend.WORSENING for each in conditions)
    return bool(hurt or worsening or conditions), not body.scores.npc, worsening, hurt


def _course_sheet(
    visibility: Visibility,
    known: PartyState,
    body: Body,
    care: BestCare,
    course: Course,
    as_is: Course,
) -> CourseSheet:
    if course.key == AS_IS:
        title, detail = "As things stand", _as_things_stand(visibility, known, body)
    else:
        title, detail = _TITLES.get(course.key) or (
            "Treated now",
            "; ".join(map(visibility.say, care.told)),
        )
    facts, otherwise = list(_facts(visibility, known, body, course)), _otherwise(known, course)
    basis = say_basis(course.ahead, known.now)
    return CourseSheet(
        key=course.key,
        title=title,
        detail=detail,
        facts=facts,
        otherwise=otherwise,
        lasting=_lasting(visibility, known, body, course),
        spares=_spares(body, course, as_is),
        basis=basis,
        rough=is_rough(course.ahead),
    )


def _as_things_stand(visibility: Visibility, known: PartyState, body: Body) -> str:
    on_routine = Routine.of(known).blocks and not body.scores.excused
    doing = (
        "on the daily routine" if on_routine else visibility.say(body.scores.fact_of("exertion"))
    )
    return f"{doing}, {visibility.say(known.ruleset.advisor.attendance(known, body))}"


def _facts(
    visibility: Visibility, known: PartyState, body: Body, course: Course
) -> Iterator[OutcomeSheet]:
    fate, labels = course.fate, Labels(visibility, dict(course.fate.caught))
    for cause, risk in fate.caught:
        disease = in_sentence(labels.harm("disease", cause))
        yield OutcomeSheet(f"may catch {disease}", likelihood(risk, course.ahead, known.now), "")
    for name, odds, tone in (
        ("unfit", None if fate.caught or fate.infected else fate.unfit, ""),
        ("infected", fate.infected, ""),
        ("up again", fate.up, ""),
        ("down again" if body.state is State.DOWN else "down", fate.down, "danger"),
        ("dead", fate.dead, "danger"),
        ("fit again", fate.fit, "good"),
    ):
        if odds:
            yield OutcomeSheet(name, likelihood(odds, course.ahead, known.now), tone)


def _lasting(visibility: Visibility, known: PartyState, body: Body, course: Course) -> str:
    lasting = lasting_of(course.ahead, body)
    if lasting is None:
        return ""
    left = f"leaves {say_lasting(lasting, course.ahead, known.now)}"
    advise = course.key == AS_IS and lasting.can_be_spared
    return f"{left}, which {say_what_spares(visibility, body)} would spare" if advise else left


def _spares(body: Body, course: Course, as_is: Course) -> str:
    feared = lasting_of(as_is.ahead, body)
    if feared is None or course.fate.dead or lasting_of(course.ahead, body):
        return ""
    return f"spares the permanent {signed(-feared.penalty)}"


def _otherwise(known: PartyState, course: Course) -> str:
    if course.fate.unfit_by_chance:
        return "otherwise stays fit"
    if course.fate.fit or course.fate.dead:
        return ""
    reach = say_duration(course.ahead.horizon - known.now, 1)
    return "stays fit" if course.untroubled else f"not fit again within {reach}"
