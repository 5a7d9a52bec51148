"""The figures that are measured in this process, by calling the services."""

from collections.abc import Callable
from datetime import timedelta
from itertools import cycle
from statistics import mean, median

from celery import current_app
from django.db import connection, transaction
from django.db.models import F, Sum
from django.utils import timezone

from benchmarks import Figures
from benchmarks.measuring import cpu_ms, queries
from benchmarks.tables import PlayedCampaign, bleeding_table, copies_of, new_table, played_table
from campaigns import tasks
from campaigns.models import Campaign, Party
from campaigns.services.actions.acting import act
from campaigns.services.characters.parties import split
from campaigns.services.clock import controls, due_jobs
from campaigns.services.history.changes import undoing
from campaigns.services.history.corrections import commit
from rules.quantities.durations import DAY, HOUR

PARTY = 8
CAMPAIGNS = 10_000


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
    """In the party that has played on, and in one that it left behind on the first day."""
    table, figures = new_table(PARTY + 1), {}
    straggler = table.characters.pop()
    split(table.gm, [straggler], "Left behind")
    for size, actions in (("", 1000), ("_10x", 10_000)):
        play = _player_of(table)
        with transaction.atomic():
            for _ in range(actions - table.gm.campaign.actions.count()):
                play()
        figures[f"undo_behind{size}_ms"] = _undo_ms(table, straggler)
        figures[f"undo{size}_ms"] = _undo_ms(table, table.characters[0])
    return figures


def sweeps() -> Figures:
    """Ten thousand running clocks with nothing due, and then each with a wound worsening."""
    table = bleeding_table(rate=HOUR)
    copies_of(table, CAMPAIGNS - 1)
    running = Campaign.objects.exclude(due_at=None)
    with queries() as seen:
        tasks.sweep()
    Party.objects.exclude(anchor_real=None).update(
        anchor_real=F("anchor_real") - timedelta(hours=1)
    )
    running.update(due_at=timezone.now())
    spent = cpu_ms(_sweep_until_idle)
    # Settling has scheduled a look-ahead for each, within the minute.
    running.exclude(early_warning_at=None).update(early_warning_at=timezone.now())
    spent += cpu_ms(_sweep_until_idle)
    done = running.filter(journal__kind="worsened", early_warning_at__gt=timezone.now()).count()
    if done != CAMPAIGNS:
        raise AssertionError(f"only {done} campaigns were settled and looked ahead in")
    running.update(due_at=None, early_warning_at=None)
    return {"idle_queries": len(seen), "settle_ms": spent / CAMPAIGNS}


def database_growth() -> Figures:
    figures = {}
    for key, actions in (("database_kb", 300), ("database_10x_kb", 3000)):
        before = _database_kb()
        played_table(PARTY, actions, seed=1)
        figures[key] = _database_kb() - before
    return figures


PARTS: dict[str, Callable[[], Figures]] = {
    "apply": attacks,
    "event": month_in_the_cold,
    "settle": sweeps,
    "undo": undos,
    "database": database_growth,
}


def _sweep_until_idle() -> None:
    """Do the workers' share too, here and at once."""
    current_app.conf.update(task_always_eager=True, task_eager_propagates=True)
    while due_jobs.anything_due():
        tasks.sweep()


def _undo_ms(table: PlayedCampaign, who: str) -> float:
    """The mean over a whole interval between checkpoints, since the cost rises across one."""
    times = []
    for _ in range(50):
        last = table.act("wound", [who], kind="closed", strength=3)
        times.append(cpu_ms(lambda: commit(table.gm, undoing(last))))  # noqa: B023
    return mean(times)


def _database_kb() -> float:
    """What its rows and indexes hold, without the free room in their pages."""
    with connection.cursor() as cursor:
        return float(cursor.execute("SELECT sum(pgsize - unused) FROM dbstat").fetchone()[0]) / 1000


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
