"""The names and notes that live beside the log, looked up in one query."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import TextField
from django.db.models.fields.json import KT
from django.db.models.functions import Coalesce

from campaigns.models import Action
from campaigns.sheets.records import CampaignRecords
from campaigns.sheets.visibility import Visibility
from rules.common.attacks import carried_id
from rules.common.situations import SITUATION

UNKNOWN = "Unknown ailment"
_DEFAULT_NAMES = {"condition": "Harm", "injury": "Lasting injury", SITUATION: "Weather"}


class Label(NamedTuple):
    name: str = ""
    note: str = ""
    link: str = ""
    lore: dict[str, Any] | None = None
    signed: str = ""
    do: str = ""  # for a plan, that of the first step that it holds
    late: bool = False
    requested: bool = False
    addressee: str = ""


_BLANK = Label()
_DO = Coalesce(KT("steps__0__steps__0__do"), "do", output_field=TextField())
_COLUMNS = [_DO if name == "do" else name for name in Label._fields]


class Labels:
    def __init__(self, visibility: Visibility, keys: Iterable[str]) -> None:
        wanted = set(keys) - {""}
        wanted |= set(map(carried_id, wanted))
        self._labels: dict[str, Label] = {}
        for key, label in _look_up(visibility.records, wanted).items():
            self._keep(key, label)
        self._is_gm = visibility.is_gm

    def __getitem__(self, key: str) -> Label:
        return self._labels.get(key, _BLANK)

    def lore(self, key: str) -> dict[str, Any]:
        return self[key].lore or {}

    def assume(self, action: Action) -> None:
        """Go by an action as it is about to be stored."""
        self._keep(action.key, Label._make(getattr(action, name) for name in Label._fields))

    def _keep(self, key: str, label: Label) -> None:
        """What a blow carries has a name and symptoms of its own."""
        self._labels[key] = label
        if carried := (label.lore or {}).get("carried"):
            self._labels[carried_id(key)] = Label(carried["name"], lore=carried["lore"])

    def harm(self, what: str, cause: str, *, diagnosed: bool = True) -> str:
        if not (diagnosed or self._is_gm):
            return UNKNOWN
        label = self[cause]
        sort = "fall" if label.do == "fall" else what
        # Weather or a place names itself, and its lore names the harm that its hazard does.
        hazard = self.lore(cause).get("hazard") if what not in (SITUATION, "plan") else ""
        return hazard or label.name or _DEFAULT_NAMES.get(sort) or sort.capitalize()


def _look_up(records: CampaignRecords, keys: set[str]) -> dict[str, Label]:
    """Find the labels of those keys that name an action. A page's sheets want much the same."""
    known = records.labels
    if unread := keys - known.keys():
        rows = records.campaign.actions.filter(key__in=unread).values_list("key", *_COLUMNS)
        known |= dict.fromkeys(unread) | {key: Label._make(columns) for key, *columns in rows}
    return {key: known[key] for key in keys if known[key]}
