"""Each function measures some of the figures that have a goal."""

import re
from collections.abc import Callable
from datetime import timedelta
from itertools import cycle
from statistics import mean, median

from django.db import transaction
from django.db.models import F, Sum
from django.utils import timezone

from benchmarks.measuring import TimedVisitor, cpu_ms, medians, queries
from benchmarks.tables import PlayedCampaign, ailing_table, bleeding_table, copies_of, new_table
from campaigns import tasks
from campaigns.models import Campaign, Party
from campaigns.services.actions.acting import act
from campaigns.services.clock import controls
from campaigns.services.history.changes import undoing
from campaigns.services.history.corrections import commit
from campaigns.timekeeping.pace import RealTime
from rules.durations import DAY, HOUR

Figures = dict[str, float]

PARTY = 8
CAMPAIGNS = 10_000


def pages() -> Figures:
    table, crowd = ailing_table(PARTY), ailing_table(10 * PARTY)
    controls.set_pace(table.gm, RealTime(60), start=True)
    gm, player = TimedVisitor(table.gm.user), TimedVisitor(table.player.user)
    token = re.findall(rb'name="token" value="(\w+)"', gm.get(table.url))[0].decode()
    works = {
        "floor_ms": gm.getter(f"/floor/{table.gm.campaign_id}/"),
        "poll_ms": gm.getter(f"{table.url}poll/?token={token}", expect=204),
        "board_ms": gm.getter(table.url),
        "sheet_ms": player.getter(table.url),
    }
    figures, crowd_board = medians(works, rounds=300), TimedVisitor(crowd.gm.user).getter(crowd.url)
    for name, work in (("board_queries", works["board_ms"]), ("board_80_queries", crowd_board)):
        with queries() as seen:
            work()
        figures[name] = len(seen)
    controls.pause(table.gm)
    return figures


def attacks() -> Figures:
    """As the peer does it: five effects for each of eight characters, from none."""
    times, counts = [], []
    for _ in range(5):
        table = new_table(PARTY)
        for who in table.characters * 5:
            draft = table.draft("wound", [who], name="Cut", kind="open", strength=4)
            with queries() as seen:
                times.append(cpu_ms(lambda: act(table.gm, draft)))  # noqa: B023
            counts.append(len(seen))
    return {"apply_ms": median(times), "apply_queries": median(counts)}


def month_in_the_cold() -> Figures:
    costs = []
    for _ in range(3):
        table = new_table(PARTY)
        table.act("expose", table.characters, type="frostbite", strength=3)
        journal = table.gm.campaign.journal
        before = journal.count()
        spent = cpu_ms(lambda: table.skip(30 * DAY))  # noqa: B023
        folded = journal.aggregate(events=Sum("run_length"))["events"]
        costs.append(spent * 1000 / (folded + journal.filter(run_length=0).count() - before))
    return {"event_us": median(costs)}


def undos() -> Figures:
    """The mean over a whole interval between checkpoints, since the cost rises across one."""
    table, figures = new_table(PARTY), {}
    for name, actions in (("undo_ms", 1000), ("undo_10x_ms", 10_000)):
        play = _player_of(table)
        with transaction.atomic():
            for _ in range(actions - table.gm.campaign.actions.count()):
                play()
        times = []
        for _ in range(50):
            last = table.act("wound", table.characters[:1], kind="closed", strength=3)
            times.append(cpu_ms(lambda: commit(table.gm, undoing(last))))  # noqa: B023
        figures[name] = mean(times)
    return figures


def sweeps() -> Figures:
    """Ten thousand running clocks with nothing due, and then each with a wound worsening."""
    table = bleeding_table(rate=HOUR)
    ids = copies_of(table, CAMPAIGNS)
    with queries() as seen:
        tasks.sweep()
    Party.objects.exclude(anchor_real=None).update(
        anchor_real=F("anchor_real") - timedelta(hours=1)
    )
    Campaign.objects.filter(pk__in=ids).update(due_at=timezone.now())
    batches = [ids[at : at + tasks.BATCH_SIZE] for at in range(0, len(ids), tasks.BATCH_SIZE)]
    spent = sum(cpu_ms(lambda: tasks.settle_batch(batch)) for batch in batches)  # noqa: B023
    settled = Campaign.objects.filter(pk__in=ids, journal__kind="worsened").count()
    if settled != CAMPAIGNS:
        raise AssertionError(f"only {settled} campaigns were settled")
    return {"idle_queries": len(seen), "settle_ms": spent / CAMPAIGNS}


def _player_of(table: PlayedCampaign) -> Callable[[], object]:
    """An endless game, one action a call: bruises, a drink, and days that pass."""
    who, turns = cycle(table.characters), cycle(range(10))

    def play() -> None:
        turn = next(turns)
        if turn == 0:
            controls.skip(table.gm, controls.by(2 * DAY))
        elif turn < 5:
            table.act("wound", [next(who)], kind="closed", strength=3)
        else:
            table.act("drink", [next(who)])

    return play
