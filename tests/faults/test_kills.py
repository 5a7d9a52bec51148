import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import cycle, islice
from threading import Event

import pytest

from tests.faults.game import PATIENCE, staged
from tests.faults.meddling import COMMITTED, trap_of

IN_ANY_WRITE = ['INSERT INTO "campaigns_journalentry"', 'UPDATE "campaigns_campaign"']
IN_A_REQUEST = ['INSERT INTO "campaigns_action"', 'INSERT INTO "campaigns_receipt"', COMMITTED]


@contextmanager
def under_fire(game):
    done = Event()
    with ThreadPoolExecutor() as pool:
        clients = [pool.submit(game.strike_until, done, client) for client in "ab"]
        try:
            yield
        finally:
            done.set()
    for client in clients:
        client.result()


def kill_at(place, process, install):
    trap = trap_of(install.data_dir, process.child.pid)
    trap.write_text(place)
    assert process.child.wait(PATIENCE) == -signal.SIGKILL
    trap.unlink()
    process.start()


@pytest.mark.parametrize("kills", [pytest.param(5, marks=pytest.mark.smoke), 20])
def test_the_default_install_loses_nothing_to_kills_in_mid_write(new_install, kills):
    install = new_install("default", meddling="traps")
    (game,) = staged(install)
    game.site = install.serve()
    game.post("/clock/run")
    with under_fire(game):
        for place in islice(cycle(IN_ANY_WRITE + IN_A_REQUEST), kills):
            kill_at(place, game.site, install)

    game.wait_for_the_worker()
    game.check(blows=game.statuses[200] - 1)


def test_the_large_install_loses_nothing_to_twenty_kills_of_web_and_worker(new_install):
    install = new_install("postgres", meddling="traps")
    (game,) = staged(install)
    game.site, worker = install.web(), install.start("worker")
    install.start("beat")
    game.post("/clock/run")

    def kill_ten_times(process, places):
        for place in islice(cycle(places), 10):
            kill_at(place, process, install)

    with under_fire(game), ThreadPoolExecutor() as killers:
        places = [IN_ANY_WRITE + IN_A_REQUEST, IN_ANY_WRITE]
        list(killers.map(kill_ten_times, [game.site, worker], places))

    game.wait_for_the_worker()
    game.check(blows=game.statuses[200] - 1)
