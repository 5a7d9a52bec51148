from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.scenario.cli import FAILED, HELD, INVALID, main
from tests.support.properties import examples

FILES = sorted(Path(__file__).with_name("scenarios").glob("*.yaml"))
STORY = "ruleset: totte\ncharacters: {ada: {}}\nsteps:\n"
CUT = "- {at: 0s, do: wound, who: ada, id: cut, kind: open, pain: 2}\n"


@pytest.fixture
def run(tmp_path, capsys):
    def run(text):
        path = tmp_path / "story.yaml"
        path.write_text(text, encoding="utf-8")
        return main([str(path)]), capsys.readouterr().err

    return run


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_every_expectation_holds(path, run):
    assert run(path.read_text(encoding="utf-8")) == (HELD, "")


@pytest.mark.parametrize(
    ("step", "told"),
    [
        ("{at: 0s, who: ada, expect: {pain: {cut: 3}}}", "cut: expected 3, found 2"),
        ("{at: 0s, do: drink, who: ada, refused: true}", "expected a refusal"),
        ("{at: 1d, do: drink, who: ada}", "is dead"),
    ],
)
def test_what_does_not_hold_is_named(run, step, told):
    code, errors = run(f"{STORY}{CUT}- {step}")
    assert code == FAILED
    assert "step 2" in errors
    assert told in errors


@pytest.mark.parametrize(
    ("step", "place"),
    [
        ("{at: 0s, do: drink, who: ada, litres: 2}", "step 2: litres"),
        ("{at: 0s, do: drink, who: eve}", "step 2: who"),
        ("{at: 0s, do: drink, who: ada, id: cut}", "step 2: id"),
        ("{at: 0s, do: cure, who: ada}", "step 2: do"),
        ("{at: 0s, do: treat, who: ada, target: cut}", "step 2: healer"),
        ("{at: 0s, do: disease, who: ada, strength: 4}", "step 2: healing"),
        ("{at: 0s, do: wound, who: ada, strength: 4}", "step 2: kind"),
        ("{at: 0s, who: ada, expect: {hp: 4}}", "step 2: expect"),
        ("{at: 0s, who: ada, expect: {pain: {cut: light}}}", "step 2: expect"),
        ("{at: 0s, who: ada, expect: {pain: {cut: true}}}", "step 2: expect"),
        ("{at: 0s, who: ada, expect: {pain: {frostbite: [a]}}}", "step 2: expect"),
        ("{at: 0s, who: ada, expect: {pain: 2}}", "step 2: expect"),
        ("{at: 0s, who: ada, expect: {penalty: '-2'}}", "step 2: expect"),
        ("{at: 0s, who: ada, expect: {state: [up]}}", "step 2: expect"),
        ("{at: 1:30, do: drink, who: ada}", "step 2: at"),
        ("drink", "step 2"),
        ("{at: 0s, who: ada, expect: {penalty: 0, penalty: -2}}", "line 5"),
        ("{at: 0s", "line 5"),
        pytest.param("[" * 900 + "]" * 900, "nested too deeply", id="deep"),
    ],
)
def test_an_invalid_file_names_the_place(run, step, place):
    code, errors = run(f"{STORY}{CUT}- {step}")
    assert code == INVALID
    assert "story.yaml" in errors
    assert place in errors


SCARRED = """
ruleset: damage-points
house_rules: {infection: "off"}
characters: {1: }
steps:
- {at: 0s, do: wound, who: 1, id: 7, points: 3}
- {at: 0s, do: condition, who: 1, id: 8, pain: 1}
- {at: 9d, who: 1, expect: %s}
"""


def test_an_id_can_be_a_number(run):
    assert run(SCARRED % "{scars: [7], pain: {8: 1}, infection: null}") == (HELD, "")


@pytest.mark.parametrize("expected", ["{infection: bad}", "{infection: 2}", "{scars: [[7]]}"])
def test_a_value_that_a_reading_cannot_have_makes_a_file_invalid(run, expected):
    assert run(SCARRED % expected)[0] == INVALID


def test_merge_keys_do_not_multiply(run):
    chain = "".join(f"  c{n}: &c{n} {{<<: [*c{n - 1}, *c{n - 1}]}}\n" for n in range(1, 60))
    story = f"ruleset: totte\nsteps: []\ncharacters:\n  c0: &c0 {{health: 4}}\n{chain}"
    assert run(story) == (HELD, "")


scraps = st.sampled_from(
    [*"{}[]:,-\n\0*&?", "", "null", "!!bool x", "!!int ''", "!!set {}", "2027-13-45", ".nan", "1e9"]
)


@examples(150)
@given(start=st.integers(0, len(STORY + CUT)), length=st.integers(0, 5), scrap=scraps)
def test_a_damaged_file_is_run_or_named_as_invalid(run, start, length, scrap):
    text = STORY + CUT
    code, errors = run(text[:start] + scrap + text[start + length :])
    assert code == HELD or (code == INVALID and "story.yaml" in errors)
