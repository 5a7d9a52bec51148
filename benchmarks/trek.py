"""The trek: the sample party in winter, with a catching disease and a healer's standing order."""

from random import Random
from typing import Any

from benchmarks.serving import ServedSite

WALKERS = 6
WINTER = [
    {"length": "7h", "exertion": "moderate"},
    {"length": "6h", "exertion": "rest"},
    {"length": "11h", "exertion": "sleep", "exposure": "hypothermia", "strength": 3},
]


class Trek:
    """A campaign from `manage.py demo`, which sets out through the API."""

    def __init__(self, site: ServedSite, demo: dict[str, Any], seed: int = 1) -> None:
        self.site, self.campaign = site, demo["campaign"]
        self.gm, self.players = demo["gm"], demo["players"]
        self.walkers = [player["character"] for player in self.players]
        self._dice = Random(seed)
        self._set_out()

    @property
    def board(self) -> str:
        return f"/c/{self.campaign}/"

    def api(self, path: str, **body: Any) -> Any:
        return self.site.api(self.gm["token"], f"/campaigns/{self.campaign}{path}", body)

    def knock(self, name: str) -> None:
        """Enter the usual action: a slight wound, for one of the players' characters."""
        who = self._dice.choice(self.walkers[: len(self.players)])
        self.api("/actions", do="wound", who=who, kind="closed", pain=0, name=name)

    def meet_a_storm(self) -> None:
        """Add frost, by day as well as by night."""
        for who in self.walkers:
            self.api("/actions", do="expose", who=who, type="frostbite", strength=3)

    def _set_out(self) -> None:
        walkers = self.walkers
        while len(walkers) < WALKERS:
            scores = {"health": self._dice.randint(3, 5), "healing": 9}
            added = self.api("/characters", name=f"Walker {len(walkers)}", scores=scores)
            walkers.append(added["id"])
        self.api("/actions", do="routine", starts=3600, blocks=WINTER)
        self.api("/actions", do="order", who=walkers[-1], tends="anything")
        self.api("/actions", do="disease", who=walkers[1], pain=1, healing="3d", contagion=8)
        for who in walkers[2:]:
            self.api("/actions", do="wound", who=who, kind="closed", pain=self._dice.randint(0, 1))
        self.api("/clock/advance", by="5h")
