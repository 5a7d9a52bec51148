"""The processes in which `serve` plays forecasts.

Python runs one thread at a time, so in the site's own process they would slow every page. The
large install has processes enough, and plays them in place. A new process imports this module
without Django, which is why it is not in `prognosis`.
"""

import multiprocessing
import os
import signal
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from multiprocessing.synchronize import Event
from threading import Lock, Thread
from typing import Any, TypeVar

from rules import storage
from rules.party import CampaignState, PartyState

T = TypeVar("T")
Pause = Callable[[], None]

PAUSE_EVERY_SECONDS = 0.05
_SPAWN = multiprocessing.get_context("spawn")  # forking a process that has threads is unsafe


class ForecastProcess:
    """Plays one forecast at a time. Unless it is `running`, it does so in the caller's thread."""

    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self._pool: ProcessPoolExecutor | None = None
        self._replacing = Lock()

    @contextmanager
    def running(self) -> Iterator[None]:
        """Play apart during the block. The process itself starts when it is first needed."""
        self._renew()
        try:
            yield
        finally:
            pool, self._pool = self._pool, None
            assert pool
            self._dropped.set()
            pool.shutdown(cancel_futures=True)

    def play(
        self, function: Callable[..., T], party: PartyState, *args: Any, pause: Pause | None = None
    ) -> T:
        """Give `function(party, *args)`. `pause` is called meanwhile, and may raise to end it."""
        if (pool := self._pool) is None:
            return function(party, *args, pause) if pause else function(party, *args)
        try:
            return self._play_apart(pool, function, party, args, pause)
        except BrokenProcessPool:  # killed, as for want of memory
            with self._replacing:
                if self._pool is pool:
                    self._renew()
            return self._play_apart(self._pool or pool, function, party, args, pause)

    def _play_apart(
        self,
        pool: ProcessPoolExecutor,
        function: Callable[..., T],
        party: PartyState,
        args: tuple[Any, ...],
        pause: Pause | None,
    ) -> T:
        outcome = pool.submit(_play_here, function, dump_party(party), args, bool(pause))
        try:
            while pause and not wait([outcome], PAUSE_EVERY_SECONDS).done:
                pause()
        except Exception:
            self._dropped.set()
            wait([outcome])
            self._dropped.clear()
            raise
        return outcome.result()

    def _renew(self) -> None:
        self._dropped = _SPAWN.Event()
        self._pool = ProcessPoolExecutor(1, _SPAWN, _begin, (self._niceness, self._dropped))


quick = ForecastProcess(niceness=0)  # a page is waiting for these
deep = ForecastProcess(niceness=19)


def dump_party(party: PartyState) -> str:
    return storage.dump(CampaignState(storage.RULES_VERSION, party.ruleset, {party.id: party}))


def load_party(stored: str) -> PartyState:
    [party] = storage.load(stored).parties.values()
    return party


class DroppedError(Exception):
    """Nobody wants the forecast any longer."""


# What follows runs in the other process.
_dropped_here: Event


def _begin(niceness: int, dropped: Event) -> None:
    global _dropped_here
    _dropped_here = dropped
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the site, which then stops this
    if hasattr(os, "nice"):
        os.nice(niceness)
    Thread(target=_end_with_the_site, daemon=True).start()


def _end_with_the_site() -> None:
    """A site that is killed cannot stop its processes."""
    if site := multiprocessing.parent_process():
        site.join()
        os._exit(0)


def _play_here(function: Callable[..., T], stored: str, args: tuple[Any, ...], pauses: bool) -> T:
    return function(load_party(stored), *args, *([_stop_if_dropped] if pauses else []))


def _stop_if_dropped() -> None:
    if _dropped_here.is_set():
        raise DroppedError
