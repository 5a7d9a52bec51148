"""Property tests: seeded by default, shrunk when they fail, and steered from the command line.

    @examples(50)
    @given(st.integers())
    def test_...(number):

`--hypothesis-seed=7` tries other examples, and `--examples=1000` more of them.
"""

from contextlib import contextmanager
from dataclasses import dataclass
from random import Random
from unittest.mock import patch

from django.db import transaction
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.internal.conjecture import engine, providers
from hypothesis.internal.constants_ast import Constants


@dataclass
class CommandLine:
    seed: str | None = None
    examples: int | None = None


command_line = CommandLine()


def pytest_addoption(parser):
    group = parser.getgroup("hypothesis")
    group.addoption("--examples", type=int, help="how many examples each property test tries")
    group.addoption(
        "--shrink-seconds", type=int, default=20, help="how long to spend on shrinking a failure"
    )


def load_profile():
    settings.register_profile(
        "woundclock",
        derandomize=command_line.seed is None,
        database=None,
        deadline=None,
        phases=[Phase.explicit, Phase.generate, Phase.shrink],
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
    )
    settings.load_profile("woundclock")


load_profile()  # a conftest may import a test's settings before the options have been read


def pytest_configure(config):
    command_line.seed = config.getoption("hypothesis_seed")
    command_line.examples = config.getoption("examples")
    load_profile()
    engine.MAX_SHRINKING_SECONDS = config.getoption("shrink_seconds")
    # Hypothesis also draws on the literals of whatever modules are loaded, so that one seed
    # would give a test other examples on its own than in the suite.
    patch.object(providers, "_get_local_constants", Constants).start()
    # And it would spend five examples in six on near copies, which a long play cannot afford.
    patch.object(engine.ConjectureRunner, "generate_mutations_from", lambda *_: None).start()


def examples(count):
    """The settings of a test that tries `count` examples, unless `--examples` says otherwise."""
    return settings(max_examples=command_line.examples or count)


@st.composite
def droppable(draw, strategy):
    """Nearly always a value, but None when shrunk: a long sequence sheds what did not matter."""
    return draw(strategy) if draw(st.integers(0, 63)) else None


def sequences(strategy, length):
    """Lists of about `length` values. Those of `st.lists` are short, or else cannot shrink."""
    places = st.tuples(*[droppable(strategy)] * length)
    return places.map(lambda values: [value for value in values if value is not None])


@contextmanager
def isolated():
    """Gives an example the same keys and dice each time it is tried, and takes its rows back."""
    with patch("secrets.token_bytes", Random("example").randbytes), transaction.atomic():
        yield
        transaction.set_rollback(True)
