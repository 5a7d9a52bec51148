"""Running the log again from a checkpoint."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import NamedTuple, Self

from django.db.models import Q, QuerySet

from campaigns.models import Action, Campaign, Checkpoint, RollBatch
from campaigns.services import storing
from campaigns.services.clock import running
from campaigns.services.errors import TooMuchToReplay
from campaigns.services.history.long_skips import SkipSpan, leave_out_routine, long_skips
from campaigns.services.history.packed_journal import PackedJournal
from campaigns.services.history.rehoming import Rehoming
from campaigns.services.history.scope import Scope, after, after_in_each, beyond, has_reached
from campaigns.services.history.thinning import worth_keeping
from campaigns.services.jobs import effort
from rules import storage
from rules.events import Event
from rules.facts import dump_fact
from rules.party import CampaignState, PartyState
from rules.quantities.dice import Dice, Rolls
from rules.refusal import Impossible
from rules.simulation import Simulation
from rules.timers import NEVER

# Roughly a minute of replaying: some 50,000 actions, or ten years of a party in the cold.
LONGEST_REPLAY = 2_000_000


class Dormancy(NamedTuple):
    """Why an action cannot be performed: for the characters in `who` or, with none, at all."""

    why: str = ""  # a fact, as JSON
    who: tuple[str, ...] = ()

    @classmethod
    def of(cls, action: Action) -> Self:
        return cls(action.dormant, tuple(action.dormant_for))

    @property
    def is_whole(self) -> bool:
        return bool(self.why) and not self.who

    def exceeds(self, other: Self) -> bool:
        """Whether it rules out something that the other does not."""
        return not other.is_whole and (self.is_whole or not set(self.who) <= set(other.who))


@dataclass
class Replay:
    """One run of the log from a checkpoint.

    It reads the database only to begin, and writes nothing, so it needs no lock.
    """

    campaign: Campaign
    start: Checkpoint
    campaign_state: CampaignState
    dice: Dice
    actions: list[Action]
    budget: int = NEVER
    rehoming: Rehoming | None = None
    dormant: dict[str, Dormancy] = field(default_factory=dict)  # by the action's key
    silent: set[str] = field(default_factory=set)  # the keys of those that did nothing at all
    parties: set[str] | None = None  # those whose history it tells anew, if not all
    journal: PackedJournal = field(default_factory=PackedJournal)
    rolls: list[RollBatch] = field(default_factory=list)
    checkpoints: list[Checkpoint] = field(default_factory=list)  # to follow `start`
    makes_checkpoints: bool = True
    last_checkpoint: int = field(init=False)
    work: int = 0  # since the last checkpoint
    _events: list[Event] = field(default_factory=list)
    _made: dict[str, Rolls] = field(default_factory=lambda: defaultdict(dict))  # by party
    _keys: dict[int, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.last_checkpoint = self.start.number

    @cached_property
    def long_skips(self) -> list[SkipSpan]:
        return long_skips(self.actions)

    def covers(self, party: str) -> bool:
        return self.parties is None or party in self.parties

    def dormancy_of(self, action: Action) -> Dormancy:
        return self.dormant.get(action.key, Dormancy())

    def run(self, ends: Mapping[str, int]) -> None:
        self.play(self.actions, ends)

    def play(self, actions: Iterable[Action], ends: Mapping[str, int]) -> None:
        """Perform some of its actions, then bring each party's clock up to its end."""
        self._until = max([*ends.values(), *(last.at for last in self.actions[-1:])], default=0)
        for action in actions:
            if self.rehoming:
                self.rehoming.place(action)
            self._perform(action)
        for party_state in self.campaign_state.live:
            if self.covers(party_state.id):
                self._advance(party_state.id, ends.get(party_state.id, 0))
        self._flush()

    def _perform(self, action: Action) -> None:
        party_state = self.campaign_state.parties.get(action.party)
        if action.undone or party_state is None or party_state.merged:
            self.silent.add(action.key)
            if not action.undone:
                self.dormant[action.key] = Dormancy(dump_fact(Impossible("not_apart_then").fact))
            return
        sim = self._advance(action.party, action.at)
        if action.do == "merge":
            self._bring_along(action)
        party_state.last_entry, self._keys[action.entry] = action.entry, action.key
        refusals = []
        for step in action.read_steps(self.campaign.ruleset):
            try:
                sim.perform(step, action.entry)
            except Impossible as refusal:
                refusals.append((dump_fact(refusal.fact), getattr(step, "who", None)))
        if len(refusals) == len(action.steps):
            self.silent.add(action.key)
            self.dormant[action.key] = Dormancy(refusals[0][0])
        elif refusals:
            left_out = dict.fromkeys(who for _, who in refusals if who)
            self.dormant[action.key] = Dormancy(refusals[0][0], tuple(left_out))
        self._count(action.party, storing.WORK_PER_ACTION)

    def _bring_along(self, merge: Action) -> None:
        """Advance the party that is about to join.

        The rule would carry the other party forward itself, but outside the budget.
        """
        for step in merge.steps:
            if (other := self.campaign_state.parties.get(step["party"])) and not other.merged:
                self._advance(other.id, merge.at)

    def _advance(self, party: str, until: int) -> Simulation:
        while True:
            sim = Simulation(
                self.campaign_state.parties[party], self.dice, self.campaign_state.parties
            )
            sim.events = self._events
            sim.advance(until, running.SLICE)
            self._count(party, sim.work)
            if sim.now >= until:
                return sim

    @property
    def _share_done(self) -> float:
        """Half for the actions and half for the time, since either may be most of the work."""
        began: int = min(at for at, _ in self.start.positions.values())
        now = max(party_state.now for party_state in self.campaign_state.parties.values())
        of_time = (now - began) / max(self._until - began, now - began, 1)
        return (of_time + len(self._keys) / max(len(self.actions), 1)) / 2

    def _count(self, party: str, work: int) -> None:
        self._made[party] |= self.dice.take_made()
        effort.spend(work, self._share_done)
        self.work, self.budget = self.work + work, self.budget - work
        if self.budget < 0:
            raise TooMuchToReplay(
                "Too much has happened since then to replay. Overrule the result instead."
            )
        if self.work >= storing.WORK_PER_CHECKPOINT:
            self._flush()
            self.work = 0
            if self.makes_checkpoints:
                self._checkpoint()

    def _checkpoint(self) -> None:
        self.last_checkpoint += 1
        made = storing.checkpoint_of(self.campaign, self.campaign_state, self.last_checkpoint)
        self.checkpoints.append(made)
        positions = {each.number: each.positions for each in self.checkpoints}
        kept = worth_keeping(positions, self.campaign_state)
        self.checkpoints = [each for each in self.checkpoints if each.number in kept]

    def _flush(self) -> None:
        campaign, number = self.campaign, self.last_checkpoint
        events = [event for event in self._events if self.covers(event.party)]
        leave_out_routine(events, self.long_skips)
        self.journal.add(list(storing.journal_rows(campaign, events, self._keys)))
        for party, made in self._made.items():
            if made and self.covers(party):
                own = self.dice.only_from_seed(made)
                self.rolls.append(storing.roll_batch(campaign, party, number, made, from_seed=own))
        self._events.clear()
        self._made.clear()


def replay_change(
    campaign: Campaign, scope: Scope, changed: list[Action], ends: Mapping[str, int], budget: int
) -> Replay:
    """Replay the parties that a change bears on, with `changed` put into the log.

    Each goes on to its present time, or to its time in `ends`.
    """
    start, present = scope.start, storage.load(campaign.state).parties
    others = {key: each for key, each in present.items() if key not in scope.parties}
    if not others or batches_after(campaign, start, [""]).exists():  # rolls of no known party
        return replay_from(campaign, start, changed, ends, budget)
    earlier = Q(at__lte=scope.position[0]) & ~beyond(*scope.position)
    wanted = after_in_each(start, scope.parties)
    wanted += [rows & earlier for rows in after_in_each(start, scope.forerunners)]
    actions = _actions(campaign, wanted, changed)
    replay = prepare_replay(campaign, start, actions, budget, scope.parties | scope.forerunners)
    replay.parties, replay.makes_checkpoints = scope.parties, False
    replay.play([each for each in replay.actions if each.position < scope.position], {})
    _set_beside(replay, others, present)
    replay.rehoming, replay.makes_checkpoints = Rehoming(replay.campaign_state, others), True
    later = [each for each in replay.actions if each.position >= scope.position]
    replay.play(later, {key: each.now for key, each in present.items()} | dict(ends))
    return replay


def _set_beside(replay: Replay, others: dict[str, PartyState], order: Iterable[str]) -> None:
    """Put the parties that are replayed, as they were just before the change, beside the others.

    They join the others' present state, and the checkpoints that the others have reached since.
    """
    campaign, start = replay.campaign, replay.start
    own = {key: each for key, each in replay.campaign_state.parties.items() if replay.covers(key)}

    def beside(parties: Mapping[str, PartyState]) -> dict[str, PartyState]:
        every = {key: each for key, each in parties.items() if not replay.covers(key)} | own
        return {key: every[key] for key in (*order, *every) if key in every}

    replay.campaign_state.parties = beside(others)
    if all(has_reached(start, key, each.position) for key, each in others.items()):
        return
    replay.last_checkpoint = campaign.last_checkpoint
    replay.work = max(replay.work, campaign.work_since_checkpoint)
    reached = start.positions
    for later in campaign.checkpoints.filter(number__gt=start.number).order_by("number"):
        # One from before they parted from the others would hold some characters twice.
        apart = all(has_reached(later, key, each.position) for key, each in own.items())
        if apart and any(later.positions.get(key) != reached.get(key) for key in others):
            campaign_state, reached = storage.load(later.state), later.positions
            campaign_state.parties = beside(campaign_state.parties)
            replay.checkpoints.append(storing.checkpoint_of(campaign, campaign_state, later.number))


def replay_from(
    campaign: Campaign,
    start: Checkpoint,
    changed: Iterable[Action] = (),
    ends: Mapping[str, int] | None = None,
    budget: int = NEVER,
) -> Replay:
    """Replay every party to its present time, or to `ends`, with `changed` put into the log."""
    replay = prepare_replay(campaign, start, _actions(campaign, [after(start)], changed), budget)
    replay.rehoming = Rehoming(replay.campaign_state)
    present = {
        key: party_state.now for key, party_state in storage.load(campaign.state).parties.items()
    }
    replay.run({**present, **(ends or {})})
    return replay


def _actions(campaign: Campaign, wanted: list[Q], changed: Iterable[Action]) -> list[Action]:
    logged = [campaign.actions.filter(rows) for rows in wanted]
    effort.expect(sum(each.count() for each in logged) * storing.WORK_PER_ACTION)
    return list({action.key: action for action in chain(*logged, changed)}.values())


def prepare_replay(
    campaign: Campaign,
    start: Checkpoint,
    actions: Iterable[Action],
    budget: int,
    parties: Iterable[str] | None = None,
) -> Replay:
    """Set up a replay. Of the clock's rolls it holds only those that the seed would not give."""
    in_order = sorted(actions, key=lambda action: action.position)
    recorded: Rolls = {}
    for action in in_order:
        recorded |= action.rolls
    seeded = Dice(campaign.seed)
    for batch in batches_after(campaign, start, parties).filter(from_seed=False).iterator(20):
        recorded |= seeded.foreign(batch.results)
    dice = Dice(campaign.seed, recorded)
    return Replay(campaign, start, storage.load(start.state), dice, in_order, budget)


def batches_after(
    campaign: Campaign, start: Checkpoint, parties: Iterable[str] | None
) -> QuerySet[RollBatch]:
    batches = campaign.rolls.filter(after_checkpoint__gte=start.number)
    return batches if parties is None else batches.filter(party__in=parties)
