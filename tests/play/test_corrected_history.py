"""However the past is bent, the outcome is that of entering the result in the first place."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import json, structs

from campaigns.models import Action, Campaign, Party
from campaigns.services import acting, changes, parties
from campaigns.services.corrections import commit
from campaigns.services.deeds import Deed
from campaigns.services.errors import Refusal
from campaigns.services.founding import found_campaign
from campaigns.services.settling import open_ledger, settle
from campaigns.services.verifying import verify
from rules import storage
from rules.actions import read_action
from rules.events import Event
from rules.scene import Scene
from tests.support.properties import examples, isolated
from tests.support.steps import CAST, plays
from tests.support.table import add, saga, skip

SERVED_OTHERWISE = frozenset({"arrive", "skip", "split", "merge", "house_rules"})


def found(user, ruleset):
    campaign = Campaign(name="Twin", ruleset=ruleset, seed="the same", safety_stop=False)
    return found_campaign(user, campaign, party="camp")


class Table:
    """A GM who plays the steps, and keeps changing their mind."""

    def __init__(self, gm, seed):
        self.gm, self.seed, self.tally = gm, seed, Counter()
        self.cast = {name: add(gm, name, key=name, healing=12) for name in CAST}

    def play(self, wait, step):
        self.chance = Random(f"{self.seed} {step['id']}")  # the same when other steps are dropped
        if wait:
            skip(self.gm, f"{wait}s", self.any_party().id, key=f"to{step['id']}")
        cast = {name: self.cast[step[name]] for name in ("who", "healer") if step.get(name)}
        deed = Deed([read_action(self.gm.campaign.ruleset, step | cast)], step["id"])
        if step["do"] == "wound" and self.chance.random() < 0.5:
            for_each = [
                deed.steps[0].model_copy(update={"who": who}) for who in self.any_party().bodies
            ]
            deed = Deed(for_each or deed.steps, deed.key)
        self.attempt(self.chance.choice([self.enter, self.enter, self.backdate]), deed)
        bends = [self.undo, self.undo_last, self.redo, self.move, self.amend, self.split, self.join]
        bends += [self.change_rules, self.regret_regrouping]
        self.attempt(self.chance.choice(bends), deed)

    def attempt(self, move, deed):
        with suppress(Refusal, IndexError):  # or there is nothing to choose from
            move(deed)
            self.tally[move.__name__] += 1

    def any_party(self):
        return self.chance.choice(saga(self.gm).live)

    def any_moment(self):
        """Half are seconds in which something was entered, where the order is delicate."""
        now = self.any_party().now
        return self.chance.choice([self.chance.randint(0, now), min(now, self.any_action().at)])

    def any_action(self, **wanted):
        return self.chance.choice(list(self.gm.campaign.actions.filter(**wanted).order_by("entry")))

    def enter(self, deed):
        acting.act(self.gm, deed, self.any_party().id)

    def backdate(self, deed):
        commit(self.gm, changes.backdating(deed, self.any_moment(), self.any_party().id))

    def undo(self, _):
        commit(self.gm, changes.undoing(self.any_action(undone=False, entry__gt=2).key))

    def undo_last(self, _):
        standing = self.gm.campaign.actions.filter(undone=False)
        commit(self.gm, changes.undoing(standing.latest("entry").key))

    def redo(self, _):
        commit(self.gm, changes.redoing(self.any_action(undone=True).key))

    def move(self, _):
        commit(self.gm, changes.moving(self.any_action(undone=False).key, self.any_moment()))

    def amend(self, deed):
        other = Deed(deed.steps, self.any_action(undone=False, key__startswith="step").key)
        commit(self.gm, changes.amending(other, self.chance.choice([None, self.any_moment()])))

    def change_rules(self, deed):
        """The number tells one change from another, and does no harm without a puncture."""
        risk = self.gm.campaign.actions.count() % 100
        acting.change_rules(self.gm, {"puncture_risk": risk}, key=f"rule{deed.key}")

    def regret_regrouping(self, _):
        """Undo a split or a join. Half the time restore it, which must give each its clock back."""
        key = self.any_action(do__in=Action.REGROUPINGS, undone=False, dormant="").key
        before = {world.id: world.now for world in saga(self.gm).live}
        seen = commit(self.gm, changes.undoing(key))
        if seen.change.action.do == "split" and self.chance.random() < 0.5:
            commit(self.gm, changes.redoing(key))
            assert {world.id: world.now for world in saga(self.gm).live} == before

    def split(self, deed):
        goes = self.chance.choice(list(self.any_party().bodies))
        parties.split(self.gm, [goes], deed.key, key=f"off{deed.key}")

    def join(self, _):
        one, other = self.any_party().id, self.any_party().id
        while not parties.join(self.gm, one, other):
            while any(party.skipping for party in self.gm.campaign.parties.all()):
                settle(self.gm.campaign_id)


def possible_steps(ledger, party, steps):
    parties = storage.load(storage.dump(ledger.saga)).parties
    trial, possible = Scene(parties[party.key], ledger.dice.fork(), parties), []
    for step in steps:
        with suppress(Refusal):
            trial.perform(step)
            possible.append(step)
    return possible


def enter_in_order(twin, original):
    """With no replay at all. Gives the keys of the actions that were refused."""
    refused = set()
    for action in original.campaign.actions.filter(undone=False).order_by("at", "entry"):
        with open_ledger(twin) as ledger:
            homes = {w.id for w in ledger.saga.live if w.bodies.keys() & set(action.characters)}
            assert not homes or action.party in homes, "An action has lost its characters"
            world, step = ledger.saga.parties.get(action.party), action.steps[0]
            if world is None or world.merged:
                refused.add(action.key)
                continue
            party, other = ledger.party(action.party), ledger.saga.parties.get(step.get("party"))
            ledger.scene(party).advance(action.at)
            if action.do == "merge" and other and not other.merged:
                ledger.scene(ledger.party(other.id)).advance(action.at)
            steps = action.read_steps(twin.campaign.ruleset)
            possible = possible_steps(ledger, party, steps)
            if len(possible) < len(steps):
                refused.add(action.key)
            if not possible:
                continue
            ledger.record(party, Deed(possible, action.key))
            if action.do == "split":
                ledger.parties[step["party"]] = Party(campaign=ledger.campaign, key=step["party"])
    with open_ledger(twin) as ledger:
        for party in ledger.live_parties:
            ledger.scene(party).advance(saga(original).parties[party.key].now)
    return refused


def state_of(gm):
    """Apart from the numbers of entries, which tell the order of typing."""
    return [
        structs.replace(
            world, last_entry=0, heard={key: at for key, (at, _) in world.heard.items()}
        )
        for world in saga(gm).parties.values()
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
@pytest.mark.parametrize("ruleset", Campaign.Ruleset.values)
def test_a_corrected_history_comes_out_as_if_it_had_been_entered_so(
    ruleset, count, gm, monkeypatch
):
    monkeypatch.setattr("campaigns.services.outcome.WORK_PER_CHECKPOINT", 90)
    tally = Counter()

    @examples(count)
    @given(plays(ruleset, without=SERVED_OTHERWISE, length=20), st.integers())
    @isolated()
    def check(play, seed):
        bent, straight = found(gm.user, ruleset), found(gm.user, ruleset)
        table = Table(bent, seed)
        for wait, step in play:
            table.play(wait, step)
        tally.update(table.tally)

        refused = enter_in_order(straight, bent)
        assert state_of(bent) == state_of(straight)
        assert standing_journal(bent) == standing_journal(straight)
        assert refused == {each.key for each in bent.campaign.actions.exclude(dormant="")}
        rules = bent.campaign.actions.filter(do="house_rules")
        fates = {(each.steps[0]["puncture_risk"], each.undone) for each in rules}
        assert len(fates) == len(dict(fates)), "A house rule stands in only some parties"
        assert verify(bent.campaign_id) == []

    check()
    assert tally.keys() >= {"backdate", "undo", "redo", "move", "amend", "split", "join"}
    assert tally.keys() >= {"change_rules", "regret_regrouping"}
