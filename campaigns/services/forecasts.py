"""Deepening quick forecasts in the background, for as long as someone waits for them."""

import time
from collections.abc import Iterable

from celery import current_app
from django.core.cache import cache

from campaigns.services.clock.sweeping import clocks_are_late
from campaigns.services.site import priority
from campaigns.sheets.forecast_processes import deep, load_party
from campaigns.sheets.made_once import KEPT_SECONDS
from campaigns.sheets.prognosis.forecaster import Shallow
from campaigns.sheets.prognosis.kept import KeptForecast, wanted_key
from rules.forecast.runs import Effort, forecast

WANTED_SECONDS = 30  # after the last time that anyone asked
# A claim lapses by itself, so the job of a killed worker is sent again.
CLAIM_SECONDS = 60
CHECK_EVERY_SECONDS = 0.25


class UnwantedError(Exception):
    """The forecast is out of date, nobody is waiting for it, or clocks need the processor."""


def ask_to_deepen(forecasts: Iterable[Shallow]) -> None:
    """Say that someone is waiting for these. However many ask, each is queued once."""
    for key, version, _ in forecasts:
        cache.set(wanted_key(key), version, WANTED_SECONDS)
        if cache.add(_claim_key(key, version), True, CLAIM_SECONDS):
            current_app.send_task("campaigns.tasks.deepen_forecast", [key, version])


def deepen(key: str, version: str) -> None:
    """Replace a quick forecast with a deep one. If dropped, the next to ask queues it anew."""
    next_check = 0.0

    def pause() -> None:
        nonlocal next_check
        priority.give_way()
        if time.monotonic() >= next_check:
            if cache.get(wanted_key(key)) != version or clocks_are_late():
                raise UnwantedError
            next_check = time.monotonic() + CHECK_EVERY_SECONDS

    try:
        pause()
        kept = _still_shallow(key, version)
        start, effort = load_party(kept.start), Effort.deep(kept.work_per_run)
        ahead = deep.play(forecast, start, kept.watched, kept.until, effort, pause=pause)
        cache.set(key, _still_shallow(key, version)._replace(ahead=ahead, start=""), KEPT_SECONDS)
    except UnwantedError:
        pass
    # After an error the claim stays, so that a job that fails is not tried in a loop.
    cache.delete(_claim_key(key, version))


def _still_shallow(key: str, version: str) -> KeptForecast:
    kept: KeptForecast | None = cache.get(key)
    if not (kept and kept.start and kept.version == version):
        raise UnwantedError
    return kept


def _claim_key(key: str, version: str) -> str:
    return f"{key}:queued:{version}"
