import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
import requests

from tests.faults.game import PATIENCE, staged
from tests.faults.meddling import trap_of
from tests.support.processes import wait_until


@pytest.mark.parametrize("sort", ["default", "postgres"])
def test_a_long_undo_outlives_the_death_of_its_worker_and_is_made_once(sort, new_install):
    install = new_install(sort, meddling="traps every_replay_is_long")
    (game,) = staged(install, 1)
    game.site = worker = install.serve("serve" if sort == "default" else "web")
    if sort != "default":
        worker = install.start("worker")
        install.start("beat")
    game.site.wait_until_healthy()
    blow = game.post("/actions", game.blow("first"))["id"]
    undo = f"/actions/{blow}/undo"
    trap = trap_of(install.data_dir, worker.child.pid)
    trap.write_text('INSERT INTO "campaigns_correction"')

    with ThreadPoolExecutor(1) as pool:
        call = pool.submit(game.call, "POST", undo, key="once")
        assert worker.child.wait(PATIENCE) == -signal.SIGKILL
        worker.start()
        with suppress(requests.ConnectionError):  # the default install's site died with it
            assert call.result().json() == {"id": blow}

    wait_until(lambda: install.sql("SELECT id FROM campaigns_job WHERE applied"), PATIENCE)
    assert install.sql("SELECT tries FROM campaigns_job") == [(2,)]
    assert game.post(undo, key="once") == {"id": blow}
    install.run("verify")
