"""Running the log again from a checkpoint, and storing the result in place of what stood."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import reduce
from operator import or_

from django.db.models import BigIntegerField, Func, Q
from django.db.models.lookups import GreaterThan

from campaigns.models import Action, Campaign, Checkpoint, JournalEntry, RollBatch
from campaigns.services import outcome, running
from campaigns.services.errors import Refusal
from campaigns.services.ledger import Ledger
from rules import storage
from rules.dice import Dice, Rolls
from rules.events import Event
from rules.scene import Scene
from rules.storage import Saga
from rules.timers import NEVER

Position = tuple[int, int]  # a game second, and the order of entry within it

# Roughly a minute of replaying: some 50,000 actions, or ten years of a party in the cold.
LONGEST_REPLAY = 2_000_000


@dataclass
class Replay:
    """It reads the database only to begin, and writes nothing, so it needs no lock."""

    campaign: Campaign
    start: Checkpoint
    saga: Saga
    dice: Dice
    actions: list[Action]
    budget: int = NEVER
    dormant: dict[str, str] = field(default_factory=dict)  # by key: why a step was refused
    silent: set[str] = field(default_factory=set)  # the keys of those that did nothing at all
    journal: list[JournalEntry] = field(default_factory=list)
    rolls: list[RollBatch] = field(default_factory=list)
    checkpoints: list[Checkpoint] = field(default_factory=list)
    work: int = 0  # since the last checkpoint
    _events: list[Event] = field(default_factory=list)
    _keys: dict[int, str] = field(default_factory=dict)

    @property
    def last_checkpoint(self) -> int:
        return self.start.number + len(self.checkpoints)

    def run(self, ends: Mapping[str, int]) -> None:
        for action in self.actions:
            self._perform(action)
        for world in self.saga.live:
            self._advance(world.id, ends.get(world.id, 0))
        self._flush()

    def _perform(self, action: Action) -> None:
        world = self.saga.parties.get(action.party)
        if action.undone or world is None or world.merged:
            self.silent.add(action.key)
            if not action.undone:
                self.dormant[action.key] = "Its party was not apart at that time."
            return
        scene = self._advance(action.party, action.at)
        if action.do == "merge":
            self._bring_along(action)
        world.last_entry, self._keys[action.entry] = action.entry, action.key
        refusals = []
        for step in action.read_steps(self.campaign.ruleset):
            try:
                scene.perform(step, action.entry)
            except Refusal as refusal:
                refusals.append(str(refusal))
        if refusals:
            self.dormant[action.key] = refusals[0]
        if len(refusals) == len(action.steps):
            self.silent.add(action.key)
        self._count(outcome.WORK_PER_ACTION)

    def _bring_along(self, merge: Action) -> None:
        """The rule would carry the other party forward itself, but outside the budget."""
        for step in merge.steps:
            if (other := self.saga.parties.get(step["party"])) and not other.merged:
                self._advance(other.id, merge.at)

    def _advance(self, party: str, until: int) -> Scene:
        while True:
            scene = Scene(self.saga.parties[party], self.dice, self.saga.parties)
            scene.events = self._events
            scene.advance(until, running.SLICE)
            self._count(scene.work)
            if scene.now >= until:
                return scene

    def _count(self, work: int) -> None:
        self.work, self.budget = self.work + work, self.budget - work
        if self.budget < 0:
            raise Refusal(
                "Too much has happened since then to replay. Overrule the result instead."
            )
        if self.work >= outcome.WORK_PER_CHECKPOINT:
            self._flush()
            number, self.work = self.last_checkpoint + 1, 0
            self.checkpoints.append(outcome.checkpoint_of(self.campaign, self.saga, number))

    def _flush(self) -> None:
        self.journal += outcome.journal_rows(self.campaign, self._events, self._keys)
        self._events.clear()
        if made := self.dice.take_made():
            number = self.last_checkpoint
            self.rolls.append(
                RollBatch(campaign=self.campaign, after_checkpoint=number, results=made)
            )


def replay_from(
    campaign: Campaign,
    start: Checkpoint,
    changed: Action | None = None,
    ends: Mapping[str, int] | None = None,
    budget: int = NEVER,
) -> Replay:
    """Replay to each party's present time, or to `ends`, with `changed` put into the log."""
    actions = {each.key: each for each in campaign.actions.filter(after(start))}
    if changed:
        actions[changed.key] = changed
    replay = prepare_replay(campaign, start, actions.values(), budget)
    present = {key: world.now for key, world in storage.load(campaign.state).parties.items()}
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


def store_replay(ledger: Ledger, replay: Replay) -> None:
    campaign, start = ledger.campaign, replay.start
    _store_journal(campaign, replay)
    campaign.checkpoints.filter(number__gt=start.number).delete()
    campaign.rolls.filter(after_checkpoint__gte=start.number).delete()
    Checkpoint.objects.bulk_create(replay.checkpoints)
    RollBatch.objects.bulk_create(replay.rolls)
    for action in replay.actions:
        dormant = replay.dormant.get(action.key, "")
        if dormant != action.dormant:
            campaign.actions.filter(key=action.key).update(dormant=dormant)
    campaign.last_checkpoint, campaign.work_since_checkpoint = replay.last_checkpoint, replay.work
    ledger.saga = replay.saga


def after(start: Checkpoint) -> Q:
    """Actions or journal entries that come after a checkpoint."""
    live = {world.id: world.position for world in storage.load(start.state).live}
    # Any party that it does not know has split from one of these since.
    later = beyond(*min(live.values()))
    if len(start.positions) == 1:
        return later
    own = (Q(party=party) & beyond(*position) for party, position in live.items())
    return later & reduce(or_, own, ~Q(party__in=start.positions))


def beyond(at: int, entry: int) -> Q:
    """As one comparison of rows, which an index can seek to even within a crowded second."""
    return Q(GreaterThan(_row("at", "entry"), _row(at, entry)))


def _row(*values: str | int) -> Func:
    return Func(*values, function="", output_field=BigIntegerField())


def _store_journal(campaign: Campaign, replay: Replay) -> None:
    """What an action once told stays, struck through, when it no longer stands."""
    told = campaign.journal.filter(after(replay.start))
    asleep = replay.silent & replay.dormant.keys()
    told.filter(action__in=asleep, struck="").update(struck=JournalEntry.IMPOSSIBLE)
    outdated = Q(struck="") | Q(struck=JournalEntry.IMPOSSIBLE) & ~Q(action__in=replay.silent)
    told.filter(outdated).delete()
    JournalEntry.objects.bulk_create(replay.journal)
