"""Storing what the rules did: the journal, the wound rows, checkpoints and rolls."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from msgspec import json

from campaigns.models import Campaign, Checkpoint, JournalEntry, RollBatch, Wound
from campaigns.sheets.journal.lines import ROUTINE
from rules import storage
from rules.events import Audience, Event
from rules.party import CampaignState
from rules.quantities.dice import Rolls
from rules.timers import NEVER

# A correction replays at most this much before the change: 25 actions, or some days of weather.
WORK_PER_ACTION = 40
WORK_PER_CHECKPOINT = 1000
# While nothing is told, as under an effect that beats every few seconds, they are kept rarer.
SILENT_WORK_PER_CHECKPOINT = 100_000
# More than a campaign file can hold.
MOST_ROLLS = 1_000_000


class WoundRow(NamedTuple):
    who: str
    what: str
    cause: str
    begun: bool
    since: int
    pain: int | None
    points: int | None


def journal_rows(
    campaign: Campaign, events: Iterable[Event], action_keys: Mapping[int, str]
) -> Iterator[JournalEntry]:
    """Runs end with the second of every other event, so that a reader seldom has to cut one."""
    runs: dict[tuple[str, str, Audience], list[Event]] = defaultdict(list)

    def row(event: Event, /, **own: object) -> JournalEntry:
        place = {"party": event.party, "who": event.who, "at": event.at}
        return JournalEntry(campaign_id=campaign.pk, audience=event.audience, **place, **own)

    def end_runs() -> Iterator[JournalEntry]:
        for run in runs.values():
            text = json.encode(run).decode()
            yield row(run[-1], kind=ROUTINE, run=text, run_length=len(run), run_since=run[0].at)
        runs.clear()

    told_at = NEVER
    for event in (each for each in events if not each.untold):
        if event.at > told_at:
            told_at = NEVER
            yield from end_runs()
        if event.routine and not event.entry:
            runs[event.party, event.who, event.audience].append(event)
            continue
        told_at = event.at
        action, text = action_keys.get(event.entry, event.plan), json.encode(event).decode()
        yield row(event, kind=event.kind, entry=event.entry, action=action, event=text)
    yield from end_runs()


def wound_rows(campaign_state: CampaignState) -> dict[str, WoundRow]:
    return {
        f"{body.id}/{key}": WoundRow(body.id, *hurt)
        for party_state in campaign_state.parties.values()
        for body in party_state.living
        for part in body.active_parts()
        for key, hurt in part.hurts().items()
    }


def store_wounds(changes: Iterable[tuple[Campaign, dict[str, WoundRow], CampaignState]]) -> None:
    """Each change is a campaign, its wound rows as they stand, and its new state."""
    changed = []
    for campaign, before, campaign_state in changes:
        after = wound_rows(campaign_state)
        if gone := before.keys() - after.keys():
            campaign.wounds.filter(key__in=gone).delete()
        changed += [
            Wound(campaign_id=campaign.pk, key=key, **row._asdict())
            for key, row in after.items()
            if row != before.get(key)
        ]
    Wound.objects.bulk_create(
        changed,
        update_conflicts=True,
        unique_fields=["campaign", "key"],
        update_fields=WoundRow._fields,
    )


def checkpoint_of(
    campaign: Campaign, campaign_state: CampaignState, number: int, sealed: bool = False
) -> Checkpoint:
    positions = {key: party_state.position for key, party_state in campaign_state.parties.items()}
    checkpoint = Checkpoint(campaign=campaign, number=number, positions=positions, sealed=sealed)
    checkpoint.state = storage.dump(campaign_state)
    return checkpoint


def roll_batch(
    campaign: Campaign, party: str, after_checkpoint: int, rolls: Rolls, *, from_seed: bool = True
) -> RollBatch:
    batch = RollBatch(
        campaign=campaign, party=party, after_checkpoint=after_checkpoint, from_seed=from_seed
    )
    batch.results = rolls
    return batch


def recorded(campaign: Campaign, party: str, rolls: Rolls) -> RollBatch:
    """Count the clock's rolls, and give the row that keeps them for an export.

    The campaign itself has them from its seed.
    """
    kept = rolls if campaign.rolls_recorded < MOST_ROLLS else {}
    campaign.rolls_recorded += len(kept)
    return roll_batch(campaign, party, campaign.last_checkpoint, kept)
