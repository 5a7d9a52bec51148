"""Forecasts as the cache keeps them, for every viewer and process to share."""

from typing import NamedTuple

from rules.forecast.perils import Foresight
from rules.forecast.runs import Forecast


class KeptForesight(NamedTuple):
    future: str  # the stamp of the state that it was made for
    made_at: int  # game seconds, like `until`
    until: int
    ahead: Foresight


class KeptForecast(NamedTuple):
    future: str
    made_at: int
    until: int
    ahead: Forecast
    # What a worker needs to deepen it. `start` is a stored state, and empty once it is deep.
    start: str
    watched: list[str]
    work_per_run: int

    @property
    def version(self) -> str:
        """What tells it from any other that its key has held, however deep it is."""
        return f"{self.future}:{self.made_at}:{self.until}"


def wanted_key(key: str) -> str:
    """Name the entry that holds the version whose deepening someone is waiting for."""
    return f"{key}:wanted"
