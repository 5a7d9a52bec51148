import signal
import time

from rules.quantities.durations import HOUR
from tests.faults.game import PATIENCE, staged
from tests.support.processes import wait_until


def sweeps(*processes):
    return sum(process.output.count("tasks.sweep") for process in processes)


def wait_for_sweeps(count, *processes):
    goal = sweeps(*processes) + count
    wait_until(lambda: sweeps(*processes) >= goal, PATIENCE)


def test_a_second_beat_does_not_hurry_the_clock(new_install):
    install = new_install("postgres")
    (game,) = staged(install)
    game.site = install.web()
    workers = [install.start("worker") for _ in range(2)]
    for _ in range(2):
        install.start("beat")
    game.post("/clock/run")

    for name in range(3):
        game.strike(name)
        wait_for_sweeps(2, *workers)
        game.wait_for_the_worker()
        assert game.stored_time() <= game.time_by_the_wall_clock()
    game.check(blows=3)


def test_game_time_stands_while_the_system_clock_is_behind_and_then_goes_on(new_install):
    install = new_install("default", meddling="wayward_clock")
    (game,) = staged(install)
    site = game.site = install.serve()
    game.post("/clock/run")
    game.strike("before")
    game.wait_for_the_worker()

    site.child.send_signal(signal.SIGUSR1)
    wait_until(lambda: "stepped -1" in site.output, PATIENCE)
    game.strike("behind")
    stood = game.stored_time()
    wait_for_sweeps(2, site)
    assert game.clock()["game_time"] == game.stored_time() == stood
    assert site.get("/healthz").status_code == 200

    site.child.send_signal(signal.SIGUSR2)
    game.wait_for_the_worker(past=game.time_by_the_wall_clock())
    assert game.stored_time() <= game.time_by_the_wall_clock() + HOUR
    game.strike("after")
    game.check(blows=3)


def test_a_paused_clock_stays_paused_through_a_restart_and_is_never_charged(new_install):
    install = new_install("default")
    (game,) = staged(install)
    site = game.site = install.serve()
    game.post("/clock/run")
    game.strike("before")
    game.wait_for_the_worker()
    paused = game.post("/clock/pause")

    site.kill()
    wait_for_sweeps(2, site.start())
    assert (paused["status"], game.clock()) == ("paused", paused)

    resumed = time.time()
    game.post("/clock/run")
    game.wait_for_the_worker()
    assert game.stored_time() <= paused["game_time"] + (time.time() - resumed) * game.SPEED
    game.check(blows=1)
