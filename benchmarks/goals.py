"""The goals, and the table that sets the figures beside them."""

from collections.abc import Iterator
from typing import NamedTuple

from benchmarks import Figures

NOT_MEASURED = "not measured"


class Goal(NamedTuple):
    """A figure's limit: a plain number or, with `of`, a multiple of another figure of the run."""

    key: str
    work: str
    limit: float | None = None
    of: str = ""
    at_least: bool = False

    def target(self, figures: Figures) -> float | None:
        if self.limit is None or (self.of and self.of not in figures):
            return None
        return self.limit * figures[self.of] if self.of else self.limit

    def verdict(self, figures: Figures) -> str:
        if (target := self.target(figures)) is None:
            return f"{self.of} {NOT_MEASURED}" if self.of else ""
        figure = figures[self.key]
        met = figure >= target if self.at_least else figure <= target
        ratio = f", at {figure / figures[self.of]:.3g} x {self.of}" if self.of else ""
        return ("met" if met else "MISSED") + ratio


GOALS = [
    Goal("action_cpu_ms", "an action that four people watch", 1 / 5, "release_action_cpu_ms"),
    Goal("action_requests", "  their pages' requests", 8),
    Goal("phone_kb", "a player's first visit, on slow 4G", 70),
    Goal("phone_requests", "  its requests", 10),
    Goal("phone_lcp_ms", "  its largest paint", 1 / 2, "release_phone_lcp_ms"),
    Goal("phone_cls", "  its layout shift", 0.02),
    Goal("forecast_runs", "the trek's forecast within 10 s", 40, at_least=True),
    Goal("forecast_days", "  its reach", 14, at_least=True),
    Goal("storm_forecast_runs", "the same in a storm", 40, at_least=True),
    Goal("storm_forecast_days", "  its reach", 14, at_least=True),
    Goal("engine_ms", "40 whole runs of the trek's 14 days", 1 / 3, "release_engine_ms"),
    Goal("storm_engine_ms", "the same in a storm"),
    Goal("apply_ms", "an attack, committed", 1 / 2, "peer_apply_ms"),
    Goal("apply_queries", "  its queries", 1 / 2, "peer_apply_queries"),
    Goal("event_us", "an event of a month's cold, stored", 1 / 400, "peer_tick_us"),
    Goal("idle_queries", "a sweep of 10,000 idle clocks", 1),
    Goal("settle_ms", "each when all are due, with its look-ahead", 1 / 2, "peer_tick_ms"),
    Goal("undo_ms", "undoing the newest of 1,000 actions"),
    Goal("undo_10x_ms", "  of 10,000", 2, "undo_ms"),
    Goal("undo_behind_ms", "the same in a party left behind"),
    Goal("undo_behind_10x_ms", "  of 10,000", 2, "undo_behind_ms"),
    Goal("database_kb", "the database after 300 actions"),
    Goal("database_10x_kb", "  after 3,000", 12, "database_kb"),
]


def table(figures: Figures) -> Iterator[str]:
    yield f"{'':21}{'':43}{'figure':>10}{'release':>10}{'goal':>10}"
    for goal in GOALS:
        if goal.key in figures:
            row = figures[goal.key], figures.get(f"release_{goal.key}"), goal.target(figures)
            cells = "".join(f"{_rounded(each):>10}" for each in row)
            yield f"{goal.key:21}{goal.work:43}{cells}  {goal.verdict(figures)}".rstrip()


def _rounded(figure: float | None) -> str:
    if figure is None:
        return ""
    return f"{figure:,.0f}" if figure >= 100 else f"{figure:.3g}"
