"""Closing a database connection when its thread ends.

Granian ends idle threads and starts new ones. Django would leave each one's connection open until
the garbage collector came by.
"""

import threading
from typing import Any
from weakref import finalize

from django.db.backends.base.base import BaseDatabaseWrapper

_this_thread = threading.local()


class _Lifetime:
    """A marker that lives as long as a thread.

    Only its thread refers to it, so the two end together.
    """


def close_with_thread(connection: BaseDatabaseWrapper, **kwargs: Any) -> None:
    lifetime = _Lifetime()
    finalize(lifetime, connection.connection.close).atexit = False
    setattr(_this_thread, connection.alias, lifetime)
