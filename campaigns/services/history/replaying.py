"""Running the log again from a checkpoint, and storing the result in place of what stood."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import reduce
from operator import or_
from typing import NamedTuple, Self

from django.db.models import BigIntegerField, Func, Q
from django.db.models.lookups import GreaterThan

from campaigns.models import Action, Campaign, Checkpoint, JournalEntry, RollBatch
from campaigns.services import storing
from campaigns.services.clock import running
from campaigns.services.errors import TooMuchToReplay
from campaigns.services.history.rehoming import Rehoming
from campaigns.services.jobs import effort
from campaigns.services.locked_campaign import LockedCampaign
from rules import storage
from rules.dice import Dice, Rolls
from rules.events import Event
from rules.facts import dump_fact
from rules.party import CampaignState
from rules.refusal import Impossible
from rules.simulation import Simulation
from rules.timers import NEVER

Position = tuple[int, int]  # a game second, and the order of entry within it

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
    journal: list[JournalEntry] = field(default_factory=list)
    rolls: list[RollBatch] = field(default_factory=list)
    checkpoints: list[Checkpoint] = field(default_factory=list)
    work: int = 0  # since the last checkpoint
    _events: list[Event] = field(default_factory=list)
    _keys: dict[int, str] = field(default_factory=dict)
    _until: int = 0  # the game second that it is making for

    @property
    def last_checkpoint(self) -> int:
        return self.start.number + len(self.checkpoints)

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
        self._count(storing.WORK_PER_ACTION)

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
            self._count(sim.work)
            if sim.now >= until:
                return sim

    @property
    def _share_done(self) -> float:
        """Half for the actions and half for the time, since either may be most of the work."""
        began: int = min(at for at, _ in self.start.positions.values())
        now = max(party_state.now for party_state in self.campaign_state.parties.values())
        of_time = (now - began) / max(self._until - began, now - began, 1)
        return (of_time + len(self._keys) / max(len(self.actions), 1)) / 2

    def _count(self, work: int) -> None:
        effort.spend(work, self._share_done)
        self.work, self.budget = self.work + work, self.budget - work
        if self.budget < 0:
            raise TooMuchToReplay(
                "Too much has happened since then to replay. Overrule the result instead."
            )
        if self.work >= storing.WORK_PER_CHECKPOINT:
            self._flush()
            number, self.work = self.last_checkpoint + 1, 0
            self.checkpoints.append(
                storing.checkpoint_of(self.campaign, self.campaign_state, number)
            )

    def _flush(self) -> None:
        self.journal += storing.journal_rows(self.campaign, self._events, self._keys)
        self._events.clear()
        if made := self.dice.take_made():
            number = self.last_checkpoint
            self.rolls.append(
                RollBatch(campaign=self.campaign, after_checkpoint=number, results=made)
            )


def replay_from(
    campaign: Campaign,
    start: Checkpoint,
    changed: Iterable[Action] = (),
    ends: Mapping[str, int] | None = None,
    budget: int = NEVER,
) -> Replay:
    """Replay to each party's present time, or to `ends`, with `changed` put into the log."""
    actions = {each.key: each for each in campaign.actions.filter(after(start))}
    actions |= {each.key: each for each in changed}
    replay = prepare_replay(campaign, start, actions.values(), budget)
    replay.rehoming = Rehoming(replay.campaign_state)
    present = {
        key: party_state.now for key, party_state in storage.load(campaign.state).parties.items()
    }
    replay.run({**present, **(ends or {})})
    return replay


def prepare_replay(
    campaign: Campaign, start: Checkpoint, actions: Iterable[Action], budget: int
) -> Replay:
    in_order = sorted(actions, key=lambda action: action.position)
    recorded: Rolls = {}
    for action in in_order:
        recorded |= action.rolls
    batches = campaign.rolls.filter(after_checkpoint__gte=start.number)
    for results in batches.values_list("results", flat=True):
        recorded |= results
    dice = Dice(campaign.seed, recorded)
    return Replay(campaign, start, storage.load(start.state), dice, in_order, budget)


def store_replay(locked: LockedCampaign, replay: Replay) -> None:
    campaign, start = locked.campaign, replay.start
    _store_journal(campaign, replay)
    campaign.checkpoints.filter(number__gt=start.number).delete()
    campaign.rolls.filter(after_checkpoint__gte=start.number).delete()
    Checkpoint.objects.bulk_create(replay.checkpoints)
    RollBatch.objects.bulk_create(replay.rolls)
    store_dormancy(replay)
    for action in replay.rehoming.moved if replay.rehoming else ():
        stored = campaign.actions.filter(key=action.key)
        stored.update(party=action.party, entered_in=action.entered_in)
    campaign.last_checkpoint, campaign.work_since_checkpoint = replay.last_checkpoint, replay.work
    locked.campaign_state = replay.campaign_state


def store_dormancy(replay: Replay) -> None:
    for action in replay.actions:
        if (found := replay.dormancy_of(action)) != Dormancy.of(action):
            stored = replay.campaign.actions.filter(key=action.key)
            stored.update(dormant=found.why, dormant_for=found.who)


def after(start: Checkpoint) -> Q:
    """Actions or journal entries that come after a checkpoint."""
    live = {party_state.id: party_state.position for party_state in storage.load(start.state).live}
    # Any party that it does not know has split from one of these since.
    later = beyond(*min(live.values()))
    if len(start.positions) == 1:
        return later
    own = (Q(party=party) & beyond(*position) for party, position in live.items())
    return later & reduce(or_, own, ~Q(party__in=start.positions))


def beyond(at: int, entry: int) -> Q:
    """Match the rows after a position in the log.

    As one comparison of rows, which an index can seek to even within a crowded second.
    """
    return Q(GreaterThan(_row("at", "entry"), _row(at, entry)))


def _row(*values: str | int) -> Func:
    return Func(*values, function="", output_field=BigIntegerField())


def _store_journal(campaign: Campaign, replay: Replay) -> None:
    """What an action once told stays, struck through, when it no longer stands."""
    told = campaign.journal.filter(after(replay.start))
    asleep = Q(action__in=replay.silent & replay.dormant.keys()) | _of_those_left_out(replay)
    told.filter(asleep, struck="").update(struck=JournalEntry.IMPOSSIBLE)
    still_so = asleep | Q(action__in=replay.silent)
    told.filter(Q(struck="") | Q(struck=JournalEntry.IMPOSSIBLE) & ~still_so).delete()
    JournalEntry.objects.bulk_create(replay.journal)


def _of_those_left_out(replay: Replay) -> Q:
    """The lines of characters of whom an action, which stands for others, now tells nothing."""
    told = {(row.action, row.who) for row in replay.journal}
    actions: dict[str, list[str]] = defaultdict(list)
    for key, dormancy in replay.dormant.items():
        for who in dormancy.who:
            if (key, who) not in told:
                actions[who].append(key)
    return reduce(or_, (Q(who=who, action__in=keys) for who, keys in actions.items()), Q(pk__in=[]))
