"""The large install's connections, and its work from end to end."""

import json
from concurrent.futures import ThreadPoolExecutor

import psycopg

from tests.hosting.visiting import export_statuses, new_visitor, sample_campaign, submit
from tests.support.discord import running_discord
from tests.support.processes import wait_until
from tests.support.servers import running_pgbouncer

SPLIT_CORRECT_AND_JOIN = """
from campaigns.services.characters import parties
from campaigns.services.history import changes, corrections
from campaigns.services.campaign.founding import found_campaign
from campaigns.discord.connecting import set_webhook
from tests.support.table import act, add, skip

gm = found_campaign(User.objects.create_user("gwen"), Campaign(name="The Long Pass"))
ada = add(gm, "Ada", gm.campaign.memberships.create(user=User.objects.create_user("pia")))
add(gm, "Bo")
set_webhook(gm, {url!r}, [])
home = gm.campaign.parties.get().key
scouts = parties.split(gm, [ada], "Scouts")
cut = act(gm, "wound", scouts, who=ada, name="Cut", kind="open", pain=2)
skip(gm, "1h", home)
assert parties.join(gm, home, scouts)
corrections.commit(gm, changes.undoing(cut, "she parried"))
"""


def connections(install):
    """The process ids of the others that are connected."""
    query = (
        "SELECT pid FROM pg_stat_activity WHERE datname = current_database()"
        " AND backend_type = 'client backend' AND pid != pg_backend_pid()"
    )
    with psycopg.connect(install.env["DATABASE_URL"]) as database:
        return {pid for (pid,) in database.execute(query)}


def test_exports_work_behind_pgbouncer(large_install, postgres):
    campaign, gm = sample_campaign(large_install)
    with running_pgbouncer(postgres) as pooler, new_visitor() as visitor:
        url = large_install.env["DATABASE_URL"].replace(f":{postgres.port}/", f":{pooler.port}/")
        large_install.env["DATABASE_URL"] = url
        with psycopg.connect(url) as one, psycopg.connect(url) as other:
            for each in (one, other):  # so that the pool has two connections to take turns
                each.execute("SELECT 1")
        site = large_install.web()
        submit(visitor, f"{site.url}/sign-in/", **gm)
        assert export_statuses(visitor, site, campaign) == [200] * 4
        large_install.run("verify")


def test_a_web_thread_that_ends_closes_its_connection(large_install):
    large_install.env["GRANIAN_BLOCKING_THREADS_IDLE_TIMEOUT"] = "5"
    site = large_install.web()
    with ThreadPoolExecutor(16) as pool:
        list(pool.map(site.get, ["/healthz"] * 100))
    assert 2 < len(connections(large_install)) <= 2 * 6  # as the manual says
    wait_until(lambda: len(connections(large_install)) <= 2, 30)  # each process keeps one thread


def test_a_worker_keeps_its_connection_from_task_to_task(large_install):
    large_install.start("worker")
    large_install.start("beat")
    first = wait_until(lambda: connections(large_install))
    large_install.python(
        "import time; from django.core.cache import cache\n"
        "for sweep in range(2):\n"
        "    cache.delete('heartbeat')\n"
        "    while not cache.has_key('heartbeat'): time.sleep(0.05)"
    )
    assert first <= connections(large_install)


def test_a_correction_across_a_join_reaches_the_player_and_the_channel(large_install):
    large_install.env["WOUNDCLOCK_PRIVATE_WEBHOOKS"] = "true"
    large_install.start("worker")
    large_install.start("beat")
    with running_discord() as channel:
        large_install.python(SPLIT_CORRECT_AND_JOIN.format(url=channel.url))
        wait_until(lambda: "she parried" in "".join(channel.contents))
    told = large_install.python(
        "import json; from tests.alerts.helpers import alerts\n"
        "print(json.dumps(alerts(Membership.objects.get(user__username='pia'))[-1]))"
    )
    first, *_, last = json.loads(told)
    assert first == "Correction: an entry was undone by gwen: she parried"
    assert last == "Ada is now fit."
    assert "".join(channel.contents).count("she parried") == 1
    large_install.run("verify")
