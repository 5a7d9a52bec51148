"""Whatever a GM does to the clocks, in whatever order, the promises about them hold."""

from contextlib import suppress
from datetime import time, timedelta
from random import Random

import pytest
from django.urls import reverse
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from campaigns.models import Campaign
from campaigns.services.campaign import archiving
from campaigns.services.campaign.founding import found_campaign
from campaigns.services.characters import parties
from campaigns.services.clock import controls, running
from campaigns.services.clock.settling import settle
from campaigns.services.errors import Refusal
from campaigns.services.history import changes, corrections
from campaigns.sheets.clock.status import hold_stamp
from campaigns.timekeeping.pace import RealTime, Scheduled
from rules.common.plans import Plans
from rules.quantities.durations import DAY, HOUR
from rules.stops import Peril
from tests.support.properties import examples, isolated, sequences
from tests.support.table import act, add, campaign_state, plan

PACES = (
    None,
    RealTime(HOUR),
    RealTime(DAY, "Europe/Berlin", (time(22), time(7)), frozenset({6})),
    Scheduled(frozenset(range(7)), time(20), "UTC", 8 * HOUR),
)
STEPS = (
    {"do": "wound", "kind": "open", "pain": 2},
    {"do": "wound", "kind": "open", "pain": 3, "combat": True},
    {"do": "poison", "pain": 6, "delay": "5h"},
    {"do": "set", "water": 0},
    {"do": "set", "exertion": "heavy"},
    {"do": "expose", "type": "hypothermia", "strength": 4},
    {"do": "suffocate"},
    {"do": "breathe"},
    {"do": "heal", "points": 9},
    {"do": "order", "tends": "anything"},
    {"do": "revive"},
    {"do": "revive"},
)


class RandomGm:
    """Each move answers with those whom it is allowed to kill."""

    def __init__(self, gm, cast, wall, seed):
        self.gm, self.cast, self.wall, self.pick = gm, cast, wall, Random(seed).choice

    def make(self, move, seed):
        self.pick = Random(seed).choice  # the same when other moves are dropped
        return move(self)

    def clocks(self):
        rows = {party.key: party for party in self.gm.campaign.parties.all()}
        return [(rows[party_state.id], party_state) for party_state in campaign_state(self.gm).live]

    def party(self):
        return self.pick(self.clocks())[0]

    def dead(self):
        return {who for _, w in self.clocks() for who, body in w.bodies.items() if not body.alive}

    def catch_up(self):
        while Campaign.objects.filter(due_at__lte=timezone.now()).exists():
            settle(self.gm.campaign_id)

    def wait(self):
        before = self.clocks()
        self.wall.shift(timedelta(hours=self.pick([1, 5, 30])))
        self.catch_up()
        settle(self.gm.campaign_id)
        for (was, then), (party, party_state) in zip(before, self.clocks(), strict=True):
            if (reached := was.game_time_at(timezone.now())) is not None:
                reached = min([reached, *(each.due for each in Plans.of(then).plans if each.stops)])
            if party.held and was.anchor_real:
                assert then.now <= party_state.now <= reached
            elif not was.skipping:
                assert party_state.now == (then.now if reached is None else reached)

    def enter(self):
        act(self.gm, who=self.pick(self.cast), **self.pick(STEPS))

    def skip(self):
        controls.skip(self.gm, controls.by(self.pick([20, HOUR, 2 * DAY])), self.party().key)

    def set_pace(self):
        party, start = self.party(), self.pick([True, True, False])
        controls.set_pace(self.gm, self.pick(PACES), party.key, start=start)
        if self.pick([False, True]):
            plan(self.gm, "3h", stops=True, party=party.key)

    def run_or_pause(self):
        self.pick([controls.run, controls.run, controls.pause])(self.gm, self.party().key)

    def carry_on(self):
        party, briskly = self.party(), self.pick([True, False])
        controls.carry_on(self.gm, hold_stamp(party), party.key, only_death_stops=briskly)
        return {stop.who for stop in party.stops if party.held and stop.peril is Peril.DEATH}

    def split(self):
        parties.split(self.gm, [self.pick(self.cast)], f"Scouts {self.gm.campaign.parties.count()}")

    def join(self):
        parties.join(self.gm, self.party().key, self.party().key)

    def correct(self):
        recent = self.gm.campaign.actions.exclude(do="arrive").order_by("-entry")[:4]
        for action in recent and [self.pick(list(recent))]:
            plan = (changes.redoing if action.undone else changes.undoing)(action.key)
            return corrections.commit(self.gm, plan).after.dead
        return None

    def archive(self):
        archiving.archive_campaign(self.gm)
        self.wait()
        archiving.reopen_campaign(self.gm)


MOVES = [
    *[RandomGm.wait, RandomGm.enter, RandomGm.carry_on] * 3,
    *[RandomGm.skip, RandomGm.set_pace, RandomGm.correct] * 2,
    *[RandomGm.run_or_pause, RandomGm.split, RandomGm.join, RandomGm.archive],
]


seeds = st.integers(0, 2**16)


@pytest.mark.parametrize("count", [8, pytest.param(60, marks=pytest.mark.slow)])
def test_nobody_dies_unasked_and_no_standing_time_is_charged(
    gm, player, client_for, time_machine, monkeypatch, count
):
    monkeypatch.setattr(running, "SLICE", 30)

    @examples(count)
    @given(seeds, sequences(st.tuples(st.sampled_from(MOVES), seeds), 50))
    @isolated()
    def check(opening, moves):
        time_machine.move_to("2027-03-01T12:00:00+00:00", tick=False)
        host = found_campaign(gm.user, Campaign(name="Any order"))
        guest = host.campaign.memberships.create(user=player.user)
        cast = [add(host, "Ada", guest), add(host, "Bo", healing=14), add(host, "Cy")]
        table = RandomGm(host, cast, time_machine, opening)
        for who in cast:
            act(host, who=who, **table.pick(STEPS[:3]))
        controls.set_pace(host, table.pick(PACES[1:]), start=True)
        for move, seed in moves:
            dead, let_die = table.dead(), None
            with suppress(Refusal):
                let_die = table.make(move, seed)
            table.catch_up()
            assert table.dead() <= dead | (let_die or set())
            for party, _ in table.clocks():
                assert bool(party.anchor_real) == (party.running and not party.held)
                assert party.pace or not party.running
        board = reverse("board", args=[host.campaign_id])
        assert [client_for(member).get(board).status_code for member in (host, guest)] == [200, 200]

    check()
