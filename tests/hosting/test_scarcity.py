"""A damaged database, a full disk, and too few open files."""

import socket
import sqlite3
import subprocess
from contextlib import ExitStack, closing

import pytest

from tests.hosting.visiting import export_statuses, new_visitor, sample_campaign, submit
from tests.support.processes import program, wait_until


@pytest.mark.parametrize("table", [None, "campaigns_campaign"])
def test_a_damaged_database_is_one_clear_line(install, table):
    install.run("migrate")
    path = install.data_dir / "woundclock.sqlite3"
    with closing(sqlite3.connect(path)) as database:
        pages = dict(database.execute("SELECT name, rootpage FROM sqlite_master"))
        (size,) = database.execute("PRAGMA page_size").fetchone()
    with path.open("r+b") as file:
        file.seek((pages.get(table, 1) - 1) * size)
        file.write(b"?" * size)
    for command in (["serve", "--port", 0], ["verify"]):
        (line,) = install.run(*command, check=False).stderr.splitlines()
        assert line.startswith(f"The database {path} is damaged")


def test_on_a_full_disk_health_fails_and_exports_work(install):
    campaign, gm = sample_campaign(install)
    site = install.serve()
    with new_visitor() as visitor:
        submit(visitor, f"{site.url}/sign-in/", **gm)
        install.python(
            "from campaigns.services.clock import controls\n"
            "controls.run(Membership.objects.get(role=Role.GM))"
        )
        assert site.get("/healthz").status_code == 200
        # From here on, the server can write no file beyond its first kilobyte.
        subprocess.run([program("prlimit"), f"--pid={site.child.pid}", "--fsize=1024"], check=True)
        health = site.get("/healthz")
        assert (health.status_code, health.text) == (503, "The database's disk is full.\n")
        assert submit(new_visitor(), f"{site.url}/sign-in/", **gm).status_code == 503
        assert export_statuses(visitor, site, campaign) == [200] * 4
        assert visitor.get(f"{site.url}/c/{campaign}/").status_code == 200


@pytest.mark.parametrize(("limits", "warned"), [("256:256", True), ("256:2048", False)])
def test_more_connections_than_open_files_do_not_flood_the_log(install, limits, warned):
    install.program = (program("prlimit"), f"--nofile={limits}", *install.program)
    site = install.serve()
    address = ("127.0.0.1", int(site.url.rpartition(":")[2]))
    with ExitStack() as crowd:
        for _ in range(260):
            crowd.enter_context(socket.create_connection(address, timeout=30))
        wait_until(lambda: "connection limit" in site.output if warned else site.get("/healthz").ok)
    assert site.get("/healthz").ok
    assert ("ulimit -n" in site.output, "Traceback" in site.output) == (warned, False)
