import re
from datetime import datetime
from functools import cache, lru_cache
from typing import Any

from django.conf import settings
from django.contrib.messages import get_messages
from django.forms.utils import flatatt
from django.templatetags.static import static
from django.urls import reverse
from django.utils import dateformat
from jinja2 import Environment, StrictUndefined

from campaigns.config import countdowns
from campaigns.models import User
from campaigns.sheets.journal.notes import is_web_address, note_html
from rules.quantities.arithmetic import plain, signed
from rules.quantities.durations import say_duration


@lru_cache(maxsize=4096)
def url(name: str, *args: object, **query: str) -> str:
    return reverse(name, args=args, query=query)


def real_time(moment: datetime, user: User) -> str:
    return dateformat.format(moment.astimezone(user.zone), "j F, H:i")


def duration(seconds: int, units: int = 2) -> str:
    """Say a duration, so that no line break parts a number from its unit."""
    return re.sub(r"(?<=\d) ", "\N{NO-BREAK SPACE}", say_duration(seconds, units))


def percent(share: float) -> str:
    """Write a chance as a percentage.

    To a tenth, but a chance that exists is never shown as none, nor a likely one as certain.
    """
    if 0 < share < 0.1 or 99.9 < share < 100:
        return "under 0.1%" if share < 1 else "over 99.9%"
    return f"{round(share, 1):g}%"


def environment(**options: Any) -> Environment:
    options.update(undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    env = Environment(**options)
    env.globals.update(flatatt=flatatt, get_messages=get_messages, static=cache(static), url=url)
    env.globals.update(sends_email=settings.SENDS_EMAIL, csrf_cookie=settings.CSRF_COOKIE_NAME)
    env.globals.update(has_slash_commands=lambda: bool(settings.DISCORD_PUBLIC_KEY))
    env.globals.update(steps=countdowns.steps, when=countdowns.when)
    env.filters.update(
        duration=duration, signed=signed, plain=plain, percent=percent, real_time=real_time
    )
    env.filters.update(note_html=note_html)
    env.tests.update(web_address=is_web_address)
    return env
