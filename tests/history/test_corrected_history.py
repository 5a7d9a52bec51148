"""However the past is bent, the outcome is that of entering the result in the first place."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import json, structs

from campaigns.models import Action, Campaign, Party
from campaigns.services.actions import acting
from campaigns.services.actions.drafts import ActionDraft
from campaigns.services.campaign.founding import found_campaign
from campaigns.services.characters import parties
from campaigns.services.clock.settling import open_campaign, settle
from campaigns.services.errors import Refusal
from campaigns.services.history import changes
from campaigns.services.history.corrections import commit
from campaigns.services.history.verifying import verify
from rules import storage
from rules.events import Event
from rules.simulation import Simulation
from rules.steps import read_step
from tests.support.playing import replay_equals_what_is_stored  # noqa: F401
from tests.support.properties import examples, isolated
from tests.support.steps import CAST, plays, rulesets
from tests.support.table import add, campaign_state, skip

SERVED_OTHERWISE = frozenset({"arrive", "skip", "split", "merge", "house_rules"})


def found(user, ruleset):
    campaign = Campaign(name="Twin", ruleset=ruleset, seed="the same", safety_stop=False)
    return found_campaign(user, campaign, party="camp")


def numbered_rule(ruleset):
    own = {"hit-points": "rest_gap", "cairn-hill": "st_critical_healing"}
    return own.get(ruleset, "puncture_risk")


class WaveringGm:
    """A GM who plays the steps, and keeps changing their mind."""

    def __init__(self, gm, seed):
        self.gm, self.seed, self.tally = gm, seed, Counter()
        self.cast = {name: add(gm, name, key=name, healing=12) for name in CAST}

    def play(self, wait, step):
        self.chance = Random(f"{self.seed} {step['id']}")  # the same when other steps are dropped
        if wait:
            skip(self.gm, f"{wait}s", self.any_party().id, key=f"to{step['id']}")
        cast = {name: self.cast[step[name]] for name in ("who", "healer") if step.get(name)}
        draft = ActionDraft([read_step(self.gm.campaign.ruleset, step | cast)], step["id"])
        if step["do"] == "wound" and self.chance.random() < 0.5:
            for_each = [
                draft.steps[0].model_copy(update={"who": who}) for who in self.any_party().bodies
            ]
            draft = ActionDraft(for_each or draft.steps, draft.key)
        self.attempt(self.chance.choice([self.enter, self.enter, self.backdate]), draft)
        bends = [self.undo, self.undo_last, self.redo, self.move, self.amend, self.split, self.join]
        bends += [self.change_rules, self.regret_regrouping]
        self.attempt(self.chance.choice(bends), draft)

    def attempt(self, move, draft):
        with suppress(Refusal, IndexError):  # or there is nothing to choose from
            move(draft)
            self.tally[move.__name__] += 1

    def any_party(self):
        return self.chance.choice(campaign_state(self.gm).live)

    def any_moment(self):
        """Half are seconds in which something was entered, where the order is delicate."""
        now = self.any_party().now
        return self.chance.choice([self.chance.randint(0, now), min(now, self.any_action().at)])

    def any_action(self, **wanted):
        return self.chance.choice(list(self.gm.campaign.actions.filter(**wanted).order_by("entry")))

    def enter(self, draft):
        acting.act(self.gm, draft, self.any_party().id)

    def backdate(self, draft):
        commit(self.gm, changes.backdating(draft, self.any_moment(), self.any_party().id))

    def undo(self, _):
        commit(self.gm, changes.undoing(self.any_action(undone=False, entry__gt=2).key))

    def undo_last(self, _):
        standing = self.gm.campaign.actions.filter(undone=False)
        commit(self.gm, changes.undoing(standing.latest("entry").key))

    def redo(self, _):
        commit(self.gm, changes.redoing(self.any_action(undone=True).key))

    def move(self, _):
        commit(self.gm, changes.moving(self.any_action(undone=False).key, self.any_moment()))

    def amend(self, draft):
        other = ActionDraft(draft.steps, self.any_action(undone=False, key__startswith="step").key)
        commit(self.gm, changes.amending(other, self.chance.choice([None, self.any_moment()])))

    def change_rules(self, draft):
        """The number tells one change from another, and does little else."""
        number = 1 + self.gm.campaign.actions.count() % 100
        change = {numbered_rule(self.gm.campaign.ruleset): number}
        acting.change_rules(self.gm, change, key=f"rule{draft.key}")

    def regret_regrouping(self, _):
        """Undo a split or a join. Half the time restore it, which must give each its clock back."""
        key = self.any_action(do__in=Action.REGROUPINGS, undone=False, dormant="").key
        before = {party_state.id: party_state.now for party_state in campaign_state(self.gm).live}
        seen = commit(self.gm, changes.undoing(key))
        if seen.change.action.do == "split" and self.chance.random() < 0.5:
            commit(self.gm, changes.redoing(key))
            assert {
                party_state.id: party_state.now for party_state in campaign_state(self.gm).live
            } == before

    def split(self, draft):
        goes = self.chance.choice(list(self.any_party().bodies))
        parties.split(self.gm, [goes], draft.key, key=f"off{draft.key}")

    def join(self, _):
        one, other = self.any_party().id, self.any_party().id
        while not parties.join(self.gm, one, other):
            while any(party.skipping for party in self.gm.campaign.parties.all()):
                settle(self.gm.campaign_id)


def possible_steps(locked, party, steps):
    parties = storage.load(storage.dump(locked.campaign_state)).parties
    trial, possible = Simulation(parties[party.key], locked.dice.fork(), parties), []
    for step in steps:
        with suppress(Refusal):
            trial.perform(step)
            possible.append(step)
    return possible


def enter_in_order(twin, original):
    """With no replay at all. Gives the keys of the actions that were refused."""
    refused = set()
    for action in original.campaign.actions.filter(undone=False).order_by("at", "entry"):
        with open_campaign(twin) as locked:
            homes = {
                w.id for w in locked.campaign_state.live if w.bodies.keys() & set(action.characters)
            }
            assert not homes or action.party in homes, "An action has lost its characters"
            party_state, step = locked.campaign_state.parties.get(action.party), action.steps[0]
            if party_state is None or party_state.merged:
                refused.add(action.key)
                continue
            party, other = (
                locked.party(action.party),
                locked.campaign_state.parties.get(step.get("party")),
            )
            locked.sim(party).advance(action.at)
            if action.do == "merge" and other and not other.merged:
                locked.sim(locked.party(other.id)).advance(action.at)
            steps = action.read_steps(twin.campaign.ruleset)
            possible = possible_steps(locked, party, steps)
            if len(possible) < len(steps):
                refused.add(action.key)
            if not possible:
                continue
            locked.record(party, ActionDraft(possible, action.key))
            if action.do == "split":
                locked.parties[step["party"]] = Party(campaign=locked.campaign, key=step["party"])
    with open_campaign(twin) as locked:
        for party in locked.live_parties:
            locked.sim(party).advance(campaign_state(original).parties[party.key].now)
    return refused


def state_of(gm):
    """Apart from the numbers of entries, which tell the order of typing."""
    return [
        structs.replace(
            party_state, last_entry=0, heard={key: at for key, (at, _) in party_state.heard.items()}
        )
        for party_state in campaign_state(gm).parties.values()
    ]


def standing_journal(gm):
    told = Counter()
    for row in gm.campaign.journal.filter(struck=""):
        for event in json.decode(row.run or f"[{row.event}]", type=list[Event]):
            told[row.action, row.audience, json.encode(structs.replace(event, entry=0))] += 1
    return told


@pytest.mark.parametrize(
    "count",
    [
        pytest.param(10, marks=pytest.mark.both_databases),
        pytest.param(80, marks=pytest.mark.slow),
    ],
)
@pytest.mark.parametrize("ruleset", rulesets(quick="totte"))
def test_a_corrected_history_comes_out_as_if_it_had_been_entered_so(
    ruleset, count, gm, monkeypatch
):
    monkeypatch.setattr("campaigns.services.storing.WORK_PER_CHECKPOINT", 90)
    tally = Counter()

    @examples(count)
    @given(plays(ruleset, without=SERVED_OTHERWISE, length=20), st.integers())
    @isolated()
    def check(play, seed):
        bent, straight = found(gm.user, ruleset), found(gm.user, ruleset)
        table = WaveringGm(bent, seed)
        for wait, step in play:
            table.play(wait, step)
        tally.update(table.tally)

        refused = enter_in_order(straight, bent)
        assert state_of(bent) == state_of(straight)
        assert standing_journal(bent) == standing_journal(straight)
        assert refused == {each.key for each in bent.campaign.actions.exclude(dormant="")}
        rules = bent.campaign.actions.filter(do="house_rules")
        fates = {(each.steps[0][numbered_rule(ruleset)], each.undone) for each in rules}
        assert len(fates) == len(dict(fates)), "A house rule stands in only some parties"
        assert verify(bent.campaign_id) == []

    check()
    assert tally.keys() >= {"backdate", "undo", "redo", "move", "amend", "split", "join"}
    assert tally.keys() >= {"change_rules", "regret_regrouping"}
