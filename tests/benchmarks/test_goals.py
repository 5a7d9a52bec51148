import pytest

from benchmarks.goals import table


def row(key, **figures):
    return next(line for line in table(figures) if line.startswith(f"{key} "))


@pytest.mark.parametrize(("ours", "verdict"), [(100, " met, at 0.333"), (101, " MISSED, at 0.337")])
def test_a_ratio_is_judged_against_the_same_run(ours, verdict):
    assert verdict in row("engine_ms", engine_ms=ours, release_engine_ms=300)


def test_a_goal_is_neither_met_nor_missed_without_the_peer():
    assert row("apply_ms", apply_ms=0.001).endswith(
        "0.001" + " " * 22 + "peer_apply_ms not measured"
    )


@pytest.mark.parametrize(("runs", "verdict"), [(39, "MISSED"), (40, "met"), (200, "met")])
def test_more_runs_of_a_forecast_are_better(runs, verdict):
    assert row("forecast_runs", forecast_runs=runs).endswith(verdict)


def test_only_the_figures_that_were_chosen_have_rows():
    _, *rows = table({"idle_queries": 1})
    assert [line.split()[0] for line in rows] == ["idle_queries"]
