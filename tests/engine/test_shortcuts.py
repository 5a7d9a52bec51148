"""Each shortcut that makes the clock quick, against the slow and obvious way."""

from fractions import Fraction
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import storage
from rules.events import Kind
from rules.forecast.dice import FairDice, rehearse
from rules.forecast.runs import Run, health_of
from rules.forecast.sameness import Snapshot
from rules.parts import State, Vitals
from rules.quantities.durations import DAY, HOUR
from rules.rulesets import RULESETS
from rules.timers import NEVER, Timer
from tests.engine.playing import Game
from tests.support.properties import examples
from tests.support.steps import CAST, PAIN_RULESETS, plays

every_ruleset = pytest.mark.parametrize("ruleset", RULESETS)
few = examples(5)
intervals = st.builds(Fraction, st.integers(1, 500), st.integers(1, 7))


def tended_in_the_cold(ruleset, **ada):
    game = Game(ruleset)
    game.do("order", who="bo", tends="anything")
    game.do("expose", who="ada", type="hypothermia", strength=3, lasts="2d")
    if ada:
        game.do("set", who="ada", **ada)
    return game


def assert_reckoned_as_if_every_part_were_asked(party):
    for body in party.bodies.values():
        vitals = Vitals(body.reckoned.active)
        for part in body.parts:
            part.add_to(vitals)
        assert body.reckoned == vitals
        if body.alive:
            assert body.due == min(part.due for part in body.parts)
            assert body.state is party.state_of(body, Vitals(body.parts, vitals.burden))
        lasting = sum(part.lasting_penalty(party) for part in body.parts)
        assert health_of(body, party).lasting == lasting


@every_ruleset
@few
@given(data=st.data())
def test_leaving_out_idle_parts_changes_no_reckoning(ruleset, data):
    game, to_bed = Game(ruleset), (0, {"do": "set", "who": "cy", "exertion": "sleep"})
    for seconds, step in [to_bed, *data.draw(plays(ruleset))]:
        party = game.campaign_state.parties["first"]
        game.sim().advance(
            party.now + seconds,
            budget=100,
            enough=lambda _, party=party: assert_reckoned_as_if_every_part_were_asked(party),
        )
        game.attempt(step)
        assert_reckoned_as_if_every_part_were_asked(party)


@every_ruleset
def test_a_new_part_is_never_due_and_adds_nothing(ruleset):
    party = Game(ruleset).campaign_state.parties["first"]
    for kind in party.ruleset.body_parts:
        part, vitals = kind(), Vitals([])
        part.add_to(vitals)
        assert (part.due, vitals, part.lasting_penalty(party)) == (NEVER, Vitals([]), 0)
        assert part.state(party.bodies["ada"], party) is State.UP


@every_ruleset
def test_a_part_is_found_by_its_class_or_by_a_base_class(ruleset):
    party = Game(ruleset).campaign_state.parties["first"]
    for whole in (party, party.bodies["ada"]):
        kinds = {base for part in whole.parts for base in type(part).__mro__ if hasattr(base, "of")}
        for kind in kinds:
            assert kind.of(whole) is next(part for part in whole.parts if isinstance(part, kind))


@pytest.mark.parametrize("ruleset", PAIN_RULESETS)
@examples(3)
@given(data=st.data())
def test_a_treatment_under_orders_begins_as_if_everything_were_retuned(ruleset, data):
    def outcome():
        game = tended_in_the_cold(ruleset, food="0.5")
        game.wait(5 * HOUR)
        assert any(event.kind is Kind.TREATMENT_BEGUN for event in game.events)
        return game.state, game.play(play).outcome()

    play = data.draw(plays(ruleset, length=12))
    with patch("rules.pain.orders._note_start", lambda sim, patient, _: sim.retune(patient)):
        slowly = outcome()
    assert outcome() == slowly


@pytest.mark.parametrize("number", range(3))
def test_a_run_records_what_looking_at_everyone_in_every_second_would(number):
    party = tended_in_the_cold("totte", exertion="moderate").campaign_state.parties["first"]
    sim = rehearse(party, FairDice(number, party))
    courses = {who: [(0, health_of(party.bodies[who], party))] for who in CAST}

    def look(second):
        fresh = storage.copy_of(sim.party)
        for who, course in courses.items():
            if (health := health_of(fresh.bodies[who], fresh)) != course[-1][1]:
                course.append((fresh.now, health))

    sim.advance(3 * DAY, enough=look)
    run = Run(party, CAST, number)
    run.play(3 * DAY, NEVER, None)
    assert run.courses == courses
    assert len(courses["ada"]) > 10


@every_ruleset
@few
@given(data=st.data())
def test_snapshots_are_alike_just_when_fingerprints_are(ruleset, data):
    game, seen = Game(ruleset), []
    for _, step in data.draw(plays(ruleset)):
        game.attempt(step)
        party = game.campaign_state.parties["first"]
        seen += [
            (Snapshot.of(each), storage.fingerprint(each))
            for each in (party, storage.copy_of(party))
        ]
    assert len(dict(seen)) == len(set(seen)) == len({fingerprint for _, fingerprint in seen})


def test_snapshots_tell_apart_parties_that_differ_only_in_a_score():
    game = Game()
    party = game.campaign_state.parties["first"]
    before = Snapshot.of(party)
    game.do("set", who="ada", healing=3)
    assert Snapshot.of(party).encoded == before.encoded
    assert Snapshot.of(party) != before


@given(st.lists(st.tuples(st.integers(0, 99), st.none() | intervals), min_size=1))
@examples(30)
def test_a_timer_that_repeats_is_one_that_starts_afresh(changes):
    timer, now = Timer(), 0
    for wait, interval in changes:
        now = min(now + wait, timer.due)
        timer.pace(now, interval)
        if wait % 2:
            afresh = Timer()
            afresh.restart(now, interval, Fraction(0))
            timer.repeat(now)
            assert timer == afresh
