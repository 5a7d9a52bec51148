"""Everything that users call, as named pieces of work on one campaign."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from io import StringIO
from typing import Any

from django.core.cache import cache
from django.core.management import call_command
from django.urls import URLResolver, get_resolver

from benchmarks.measuring import TimedVisitor, UnexpectedAnswerError, Work
from benchmarks.tables import PlayedCampaign
from campaigns.forms.actions import groups_of
from campaigns.models import Disease
from campaigns.models.keys import new_key
from campaigns.services.members.tokens import make_token
from campaigns.transfer.exporting import export_campaign
from campaigns.transfer.importing import import_campaign

Named = Iterator[tuple[str, Work]]


def everything(table: PlayedCampaign) -> Named:
    yield from _pages(table)
    yield from _forms(table)
    yield from _api(table)
    exported = export_campaign(table.gm)
    yield "verify", partial(call_command, "verify", stdout=StringIO())
    yield "import a campaign", partial(import_campaign, table.gm.user, exported)


def _pages(table: PlayedCampaign) -> Named:
    """Every address that answers a plain GET, so that a new page needs no line here."""
    wound = table.act("wound", table.characters[:1], kind="open", pain=1, tags=["bite"])
    disease = Disease.objects.filter(campaign=None)[0].pk
    known = {"campaign_id": table.gm.campaign_id, "who": table.characters[0], "key": wound}
    extra = ["admin/campaigns/disease/", f"admin/campaigns/disease/{disease}/change/"]
    extra += [f"c/<campaign_id>/do/{f.do}/" for fs in groups_of("totte").values() for f in fs]
    extra += ["c/<campaign_id>/clock/skip/preview/?span=30d"]
    for role, member in (("GM", table.gm), ("player", table.player)):
        visitor = TimedVisitor(member.user)
        for route in dict.fromkeys([*_routes(get_resolver()), *extra]):
            with suppress(KeyError, UnexpectedAnswerError):
                path = "/" + re.sub(r"<(?:\w+:)?(\w+)>", lambda part: known[part[1]], route)
                visitor.get(path)
                cache.clear()
                name = re.sub(r"c/<[\w:]+>|\w+:", "", route.replace(disease, "<id>"))
                yield f"{role} GET {name}", visitor.getter(path)


def _routes(resolver: URLResolver, prefix: str = "") -> Iterator[str]:
    for entry in resolver.url_patterns:
        route = prefix + str(entry.pattern)
        if isinstance(entry, URLResolver):
            yield from _routes(entry, route)
        elif "^" not in route and route != "healthz":
            yield route


def _forms(table: PlayedCampaign) -> Named:
    gm, who = TimedVisitor(table.gm.user), table.characters[1]

    def send(path: str, **data: Any) -> None:
        gm.post(table.url + path, {"key": new_key(), **data})

    def skip_a_week() -> None:
        send("clock/skip/", span="1 week")
        table.finish_skip()

    def undo() -> None:
        send(f"log/{table.act('drink', [who])}/undo/at-once/")

    bruise = {"who": who, "kind": "closed", "strength": 3}
    yield "GM POST the odds of a wound", partial(send, "do/wound/odds/", **bruise)
    yield "GM POST a wound", partial(send, "do/wound/", **bruise)
    yield "GM POST everyone's rations", partial(send, "do/set/", who=table.characters, food=100)
    yield "GM POST a drink, by one click", partial(send, "move/", do="drink", who=who)
    yield "GM POST a round", partial(send, "clock/", clock="round")
    yield "GM POST a skip of a week, with the worker's share", skip_a_week
    yield "GM POST the next event", partial(send, "clock/", clock="event")
    yield "GM POST a drink, and its undoing", undo
    yield (
        "GM POST a wound 3 days ago, to preview",
        partial(send, "do/wound/", when="3 days ago", **bruise),
    )


def _api(table: PlayedCampaign) -> Named:
    bot = TimedVisitor(table.gm.user, authorization=f"Bearer {make_token(table.gm.user, 'bench')}")
    base = f"/api/v1/campaigns/{table.gm.campaign_id}"
    post = partial(bot.post, content_type="application/json")
    for path in ("", "/journal", "/export"):
        yield f"API GET {path or '/'}", bot.getter(base + path)
    drink = {"do": "drink", "who": table.characters[2]}
    yield "API POST /actions", partial(post, f"{base}/actions", drink)
    yield "API POST /clock/advance", partial(post, f"{base}/clock/advance", {"by": "8h"})
