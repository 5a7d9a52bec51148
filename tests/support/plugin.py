"""Which tests each `make` target runs, and what CI asks of pytest."""

import gc

import pytest

_COSTLY_FIXTURES = {"browser", "install", "new_install", "large_install"}


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail if any test is skipped")


@pytest.hookimpl(tryfirst=True)  # before `-m` chooses
def pytest_collection_modifyitems(items):
    for item in items:
        fixtures = set(item.fixturenames)
        if fixtures & _COSTLY_FIXTURES:
            if not item.get_closest_marker("smoke"):
                item.add_marker("slow")
        elif "transactional_db" in fixtures:  # real commits are for locks and races
            item.add_marker("both_databases")


def pytest_collection_finish():
    gc.freeze()  # or every full collection would walk all that has been imported


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("no_skips") and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nTests were skipped, which --no-skips counts as a failure.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
