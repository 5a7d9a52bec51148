"""The tools of the property tests: shrinking, the seed and the count."""

import ast
import re
import subprocess
import sys

import pytest
from hypothesis import find, given, settings
from hypothesis import strategies as st

from tests.support.install import PROJECT_DIR
from tests.support.properties import sequences
from tests.support.steps import plays

SAMPLE = """
from hypothesis import given, strategies as st
from tests.support.properties import examples

def test_it():
    seen = []
    examples(5)(given(st.integers())(lambda number: seen.append(number)))()
    print("tried", seen)
"""


def test_a_play_shrinks_to_the_steps_that_matter():
    def poisons_and_treats(play):
        return {"poison", "treat"} <= {step["do"] for _, step in play}

    play = find(plays("totte", length=12), poisons_and_treats)
    assert sorted((wait, step["do"]) for wait, step in play) == [(0, "poison"), (0, "treat")]


def test_plays_are_long_and_unlike_each_other():
    turns = set()

    @settings(max_examples=20)
    @given(plays("totte", length=25))
    def collect(play):
        turns.update(map(repr, play))

    collect()
    assert len(turns) > 15 * 25


def test_a_sequence_shrinks_to_the_values_that_matter():
    assert find(sequences(st.integers(0, 9), 30), lambda values: 7 in values) == [7]


@pytest.mark.slow
def test_the_examples_are_the_same_until_the_command_line_gives_a_seed_or_a_count(
    tmp_path, monkeypatch
):
    monkeypatch.delenv("PYTEST_ADDOPTS", raising=False)  # CI's options are of a plugin left out
    (tmp_path / "test_sample.py").write_text(SAMPLE)

    def tried(*options):
        command = [sys.executable, "-m", "pytest", "-s", "-p", "tests.support.properties"]
        command += ["-p", "no:django", "--rootdir", tmp_path, "-c", "/dev/null", tmp_path, *options]
        said = subprocess.run(command, cwd=PROJECT_DIR, capture_output=True, text=True, check=True)
        return ast.literal_eval(re.search(r"tried (.+)", said.stdout)[1])

    usual, other = tried(), tried("--hypothesis-seed=7")
    assert (len(usual), tried(), tried("--hypothesis-seed=7")) == (5, usual, other)
    assert other != usual
    assert len(tried("--examples=12")) == 12
