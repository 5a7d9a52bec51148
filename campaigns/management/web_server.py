"""Waitress, as `serve` runs it."""

import logging
from socket import socket
from typing import Any

from django.conf import settings
from django.core.servers.basehttp import get_internal_wsgi_application
from django.urls import is_valid_path
from waitress.server import create_server
from waitress.task import ThreadedTaskDispatcher

from campaigns.config.long_requests import WEB_THREADS
from campaigns.management import running
from campaigns.services.site import priority

logger = logging.getLogger(__name__)

MOST_CONNECTIONS = 1000  # every open page keeps one for its polls
OTHER_FILES = 100  # the database, messages on their way out, and uploads
FORECAST_THREADS = 4
FORECAST_VIEWS = {"dangers", "prognosis", "skip_preview", "read_forecast"}


class TwoQueues(ThreadedTaskDispatcher):
    """Gives forecasts a queue and threads of their own, so that no page waits behind them."""

    def __init__(self) -> None:
        super().__init__()
        self.set_thread_count(WEB_THREADS)
        self._forecasts = ThreadedTaskDispatcher()
        self._forecasts.set_thread_count(FORECAST_THREADS)

    def add_task(self, task: Any) -> None:
        request = task.requests[0]  # a task is a connection that has a request waiting
        if not request.error and asks_for_a_forecast(request.path):
            self._forecasts.add_task(task)
        else:
            super().add_task(task)


def asks_for_a_forecast(path: str) -> bool:
    match = is_valid_path(path)
    return match is not False and match.url_name in FORECAST_VIEWS


def connection_limit() -> int:
    """Past the limit on open files, Waitress would fail to accept, and log it, without pause."""
    files = running.allow_open_files(MOST_CONNECTIONS + OTHER_FILES)
    limit = max(files - OTHER_FILES, files // 2)
    if limit < MOST_CONNECTIONS // 2:
        logger.warning("With `ulimit -n` at %d, only %d connections fit at once.", files, limit)
    return limit


def web_server(listener: socket) -> Any:
    return create_server(
        priority.urgent()(get_internal_wsgi_application()),
        sockets=[listener],
        _dispatcher=TwoQueues(),
        ident="Woundclock",
        connection_limit=connection_limit(),
        asyncore_use_poll=True,  # select() fails past 1,024 open files
        max_request_body_size=settings.MAX_REQUEST_BYTES,
        outbuf_overflow=settings.MAX_REQUEST_BYTES,  # or a large export would need a disk
        clear_untrusted_proxy_headers=False,  # the settings say which to trust
    )
