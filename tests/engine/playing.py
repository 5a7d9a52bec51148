"""A party on the bare rules, for tests to act on."""

from rules import storage
from rules.quantities.dice import Dice
from rules.refusal import Refusal
from rules.simulation import Simulation
from rules.steps import read_step
from tests.support.steps import CAST


class Game:
    def __init__(self, ruleset="totte", seed="seed"):
        self.campaign_state, self.dice, self.events = (
            storage.first_state("first", ruleset),
            Dice(seed),
            [],
        )
        self.ruleset = ruleset
        for who in CAST:
            self.do("arrive", who=who, scores={"healing": 9})
        self.events.clear()

    @property
    def state(self):
        return storage.dump(self.campaign_state)

    def sim(self, party="first"):
        sim = Simulation(self.campaign_state.parties[party], self.dice, self.campaign_state.parties)
        sim.events = self.events
        return sim

    def do(self, do, **fields):
        homes = (
            party_state.id
            for party_state in self.campaign_state.live
            if fields.get("who") in party_state.bodies
        )
        self.sim(next(homes, "first")).perform(read_step(self.ruleset, {"do": do, **fields}))

    def attempt(self, step):
        try:
            self.do(**step)
        except Refusal:
            return False
        return True

    def wait(self, seconds):
        for party_state in self.campaign_state.live:
            self.sim(party_state.id).advance(party_state.now + seconds)

    def play(self, play, wait=None):
        for seconds, step in play:
            (wait or Game.wait)(self, seconds)
            self.attempt(step)
        return self

    def outcome(self):
        """Parties move one at a time, so only each one's own order of events is fixed."""
        return self.state, sorted(self.events, key=lambda event: event.party), self.dice.made
