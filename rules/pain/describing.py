"""Conditions as lines of a card: how bad each is, and what it does next if nobody steps in."""

from collections import defaultdict

from rules.body import Body
from rules.common.injuries import WOUND
from rules.common.weather import Weather
from rules.description import Ailment, Badge, Trend, Upcoming, hedge, upcoming
from rules.events import Audience
from rules.facts import Fact, fact
from rules.pain.condition import Condition, Phase
from rules.pain.scale import CRITICAL, DEADLY
from rules.pain.settings import PainRules
from rules.party import PartyState
from rules.timers import NEVER

Course = tuple[Trend, list[Upcoming]]

AT_THIS_PACE = fact("proviso.pace")
_BLEEDING = Badge(fact("badge.bleeding"), "danger")


def level(pain: int, code: str = "level") -> Fact:
    return fact("course.fatal") if pain >= DEADLY else fact(code, pain=pain)


def ailments_of(
    conditions: list[Condition], audience: Audience, body: Body, party: PartyState
) -> list[Ailment]:
    if audience is Audience.PARTY:
        return [_as_seen(each) for each in conditions if each.what == WOUND]
    ailments, groups = [], defaultdict(list)
    # By when they began: the order in which they were caught is part of the secret.
    for each in sorted(conditions, key=lambda each: (not each.begun, each.since)):
        if each.routine and each.phase is Phase.HEALING and not (each.healer or each.feats):
            groups[each.what].append(each)
        elif each.begun or audience is Audience.GM:
            ailments.append(_one(each, audience, party))
    return [*ailments, *(_group(alike, body, party) for alike in groups.values())]


def course_of(condition: Condition, party: PartyState) -> Course:
    trend, course = _course(condition)
    by_exertion = condition.open and PainRules.of(party).bleeding_on_the_move != 1
    if by_exertion and trend is Trend.WORSENING:
        hedge(course, party.now, AT_THIS_PACE)  # going down ends exertion, at any moment
    return trend, course


def _as_seen(wound: Condition) -> Ailment:
    ailment = Ailment(wound.id, WOUND, wound.cause, fact("level", pain=wound.pain), pain=wound.pain)
    ailment.badges = [_BLEEDING] if wound.phase is Phase.WORSENING else []
    ailment.moves = [] if wound.why_untreatable else ["treat"]
    return ailment


def _one(condition: Condition, audience: Audience, party: PartyState) -> Ailment:
    known = condition.diagnosed or audience is Audience.GM
    ailment = Ailment(
        id=condition.id,
        what=condition.what,
        cause=condition.cause,
        severity=fact("level", pain=condition.pain) if condition.begun else None,
        pain=condition.pain if condition.begun else None,
        penalty=-condition.penalty,
        single=True,
        mental=condition.mental,
        feats=condition.feats,
        diagnosed=condition.diagnosed,
        begun=condition.begun,
        urgent=_is_urgent(condition),
        moves=[] if condition.why_untreatable else ["treat"],
    )
    if condition.open:
        bleeding = condition.phase is Phase.WORSENING
        ailment.badges.append(_BLEEDING if bleeding else Badge(fact("badge.bound"), "good"))
    elif condition.treated and known:
        code = "badge.antidote" if condition.antidote else "badge.treated"
        ailment.badges.append(Badge(fact(code), "good"))
    if known:
        ailment.trend, ailment.course = course_of(condition, party)
        ailment.badges += _crippling([condition], party)
    if audience is Audience.GM:
        _add_secrets(ailment, condition)
    return ailment


def _add_secrets(ailment: Ailment, condition: Condition) -> None:
    if condition.healer:
        ailment.moves.append("break_off")
    if not condition.begun:
        ailment.badges.append(Badge(fact("badge.not_begun"), "secret"))
    elif not condition.diagnosed:
        ailment.badges.append(Badge(fact("badge.undiagnosed"), "secret"))
        ailment.moves.append("diagnose")
    if condition.what == "poison" and not condition.antidote:
        ailment.moves.append("antidote")


def _group(alike: list[Condition], body: Body, party: PartyState) -> Ailment:
    what, worst, several = alike[0].what, max([each.pain for each in alike]), len(alike) > 1
    gone = max([each.timer.firing(each.pain + 1) for each in alike])
    exposed = any(each.type == what for each in Weather.of(body).exposures)
    treatable = [each for each in alike if not each.why_untreatable]
    first = max(treatable, key=lambda each: each.pain, default=None)
    return Ailment(
        id=what if several else alike[0].id,
        what=what,
        severity=fact("level", pain=worst),
        pain=worst,
        penalty=-sum([each.penalty for each in alike]),
        count=len(alike),
        single=not several,
        urgent=any(map(_is_urgent, alike)),
        worst_treatable=first.id if first and several else "",
        trend=Trend.STEADY if exposed else Trend.HEALING,
        course=[Upcoming(fact("course.group_gone", exposed=exposed, several=several), gone)],
        badges=_crippling(alike, party),
        moves=["treat"] if first else [],
    )


def _is_urgent(condition: Condition) -> bool:
    return condition.pain >= CRITICAL and not (condition.treated or condition.healer)


def _crippling(conditions: list[Condition], party: PartyState) -> list[Badge]:
    past_treating = {each.mended for each in conditions if each.will_cripple(party)}
    codes = (
        "badge.will_cripple" if each else "badge.may_cripple" for each in sorted(past_treating)
    )
    return [Badge(fact(code), "warning") for code in codes]


def _course(condition: Condition) -> Course:
    timer, pain = condition.timer, condition.pain
    match condition.phase:
        case Phase.INCUBATING:
            at_once = condition.progression and not condition.buildup
            peak = fact(
                "course.will_start" if at_once else "course.will_reach", pain=condition.peak
            )
            return Trend.STEADY, [Upcoming(fact("course.begins"), timer.due), Upcoming(peak)]
        case Phase.STACKING:
            return Trend.WORSENING, [Upcoming(fact("course.stacks"))]
        case Phase.HEALING if timer.due == NEVER:
            return Trend.STEADY, [Upcoming(fact("course.never_heals"))]
        case Phase.HEALING:
            eases = [(level(pain - 1), timer.due)] if pain else []
            return Trend.HEALING, upcoming(*eases, (fact("course.gone"), timer.firing(pain + 1)))
        case _ if condition.healer:
            return Trend.STEADY, []
        case Phase.BUILDING:
            peak_at = timer.firing(min(condition.peak, DEADLY) - pain)
            course = upcoming((level(condition.peak, "course.peaks"), peak_at))
            if condition.peak > pain + 1:
                course.insert(0, Upcoming(fact("level", pain=pain + 1), timer.due))
            if condition.progression:
                course.append(Upcoming(fact("course.goes_on")))
            return Trend.WORSENING, course
        case _:
            levels = sorted({pain + 1, max(pain + 1, CRITICAL), DEADLY})
            return Trend.WORSENING, upcoming(*((level(n), timer.firing(n - pain)) for n in levels))
