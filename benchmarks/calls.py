"""The API's calls and the commands, and the furnishing that gives every page something to show."""

import re
from collections.abc import Iterator
from functools import partial
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.core.management import call_command
from django.urls import URLResolver, get_resolver, reverse

from benchmarks.checkouts import HERE
from benchmarks.crawling import crawl
from benchmarks.measuring import cpu_ms
from benchmarks.tables import PlayedCampaign
from benchmarks.visiting import Timing, Timings, Visitor, trial_ms
from campaigns.forms.actions import groups_of
from campaigns.models import User
from campaigns.models.keys import new_key
from campaigns.services.characters.parties import split
from campaigns.services.characters.sharing import share
from campaigns.services.members.tokens import make_token
from campaigns.transfer.exporting import export_campaign
from campaigns.transfer.importing import import_campaign

_CATALOGS = ("disease", "poison", "effect")
_DART = {"name": "Dart", "step": {"kind": "open", "strength": 2}}


def time_everything(table: PlayedCampaign) -> Timings:
    """First in peace, and then with a fight on and a second party."""
    timings = dict(_commands(table))
    api = _Api(table)
    wound = table.act("wound", table.characters[:1], kind="open", pain=1, tags=["bite"])
    table.act("note", table.characters[:1], name="A note")
    api.ask_as_the_player()
    timings |= api.in_peace(wound)
    _pages(table, wound, timings)
    timings |= api.in_a_fight()
    _pages(table, wound, timings)
    return timings


def routes(resolver: URLResolver | None = None, prefix: str = "") -> Iterator[tuple[str, str]]:
    """Each URL's name, without its namespace, and its route."""
    for entry in (resolver or get_resolver()).url_patterns:
        if isinstance(entry, URLResolver):
            yield from routes(entry, prefix + str(entry.pattern))
        elif entry.name:
            yield entry.name, prefix + str(entry.pattern)


def _pages(table: PlayedCampaign, wound: str, timings: Timings) -> None:
    url, who = table.url, table.characters[0]
    starts = [url, f"{url}clock/skip/preview/?span=30d", f"{url}prognosis/?patient={who}"]
    starts += [f"{url}do/{form.do}/" for forms in groups_of("totte").values() for form in forms]
    starts += _addresses(campaign_id=table.gm.campaign_id, who=who, key=wound)
    crawl(Visitor(table.gm.user), "GM", starts, timings)
    crawl(Visitor(table.player.user), "player", [url], timings)
    crawl(Visitor(None), "guest", ["/sign-in/", f"/shared/{share(table.gm, who).token}/"], timings)
    owner = User.objects.create(username=new_key(), is_staff=True, is_superuser=True)
    owners: Timings = {}
    catalogs = [reverse(f"admin:campaigns_{kind}_changelist") for kind in _CATALOGS]
    crawl(Visitor(owner), "owner", catalogs, owners)
    timings |= {name: timing for name, timing in owners.items() if "admin:" in name}


def _addresses(**known: str) -> Iterator[str]:
    """Every page's address that needs no more than is known."""
    argument = re.compile(r"<(?:\w+:)?(\w+)>")
    for _, route in routes():
        if set(argument.findall(route)) <= known.keys() and not re.match(
            r"api/|admin/|healthz|\^", route
        ):
            yield "/" + argument.sub(lambda found: known[found[1]], route)


class _Api:
    def __init__(self, table: PlayedCampaign) -> None:
        self._table, self._base = table, f"/api/v1/campaigns/{table.gm.campaign_id}"
        token = make_token(table.gm.user, "Survey")
        self._bot = Visitor(None, authorization=f"Bearer {token}")

    def ask_as_the_player(self) -> None:
        token = make_token(self._table.player.user, "Survey")
        bruise = {"do": "wound", "who": self._table.characters[0], "kind": "closed", "strength": 3}
        Visitor(None, authorization=f"Bearer {token}").post_for_good(
            f"{self._base}/actions", bruise
        )

    def in_peace(self, wound: str) -> Timings:
        who = self._table.characters[1]
        self._post("/actions", do="plan", steps=[{"do": "drink", "who": who}], **{"in": "2d"})
        reads = ["", "/journal", "/export", "/forecast", "/agenda", "/house-rules", "/foes"]
        writes: dict[str, dict[str, Any]] = {
            "/characters": {"name": "Newcomer"},
            "/actions": {"do": "wound", "who": who, "kind": "closed", "strength": 3},
            f"/actions/{wound}/undo": {},
            "/clock/advance": {"by": "8h"},
            "/clock/pause": {},
            "/house-rules": {"rules": {"crippling": False}},
            "/parties/split": {"members": [who], "name": "Scouts"},
            "/foes": {"name": "Wolf", "count": 4, "attacks": [_DART]},
            "/attacks": {"who": who, **_DART},
            "/fight/tend": {},
        }
        return self._time("GET", dict.fromkeys(reads)) | self._time("POST", writes)

    def in_a_fight(self) -> Timings:
        table, who = self._table, self._table.characters[0]
        scouts = split(table.gm, table.characters[-1:], "Scouts")
        main = table.gm.campaign.parties.exclude(key=scouts).get().key
        timings = self._time("POST", {"/parties/join": {"party": main, "other": scouts}})
        attack = self._post("/attacks", who=who, **_DART)["id"]
        foes = self._post("/foes", name="Wolf", count=4, attacks=[_DART], begin=True)["ids"]
        blow = {"by": who, "attack": attack}
        reads = {"/fight": None, "/fight/odds": blow, "/fight/aftermath": None}
        writes = {"/fight/blows": blow | {"targets": foes[:1]}, f"/attacks/{attack}/remove": {}}
        return timings | self._time("GET", reads) | self._time("POST", writes)

    def _post(self, path: str, **body: Any) -> Any:
        return self._bot.post_for_good(self._base + path, body)

    def _time(self, method: str, calls: dict[str, Any]) -> Timings:
        options = {"content_type": "application/json"} if method == "POST" else {}
        every = [self._bot.time(method, self._base + p, d, **options)[0] for p, d in calls.items()]
        return {f"API {method} {timing.url_name}": timing for timing in every}


def _commands(table: PlayedCampaign) -> Iterator[tuple[str, Timing]]:
    command, campaign = (
        partial(call_command, stdout=StringIO(), stderr=StringIO()),
        table.gm.campaign_id,
    )
    diseases = HERE / "campaigns/catalog/library/diseases.csv"
    exported = export_campaign(table.gm)
    yield "import a campaign", Timing(trial_ms(partial(import_campaign, table.gm.user, exported)))
    catalog = partial(command, "import_catalog", diseases, kind="disease", campaign=campaign)
    yield "command import_catalog", Timing(trial_ms(catalog))
    yield "command verify", Timing(cpu_ms(partial(command, "verify")))
    with TemporaryDirectory() as folder:
        yield "command backup", Timing(cpu_ms(partial(command, "backup", Path(folder, "copy"))))
