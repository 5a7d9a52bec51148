"""Weather and places that have a name."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from django import forms

from campaigns.forms.actions.base import CharactersForm
from campaigns.forms.actions.surroundings import RATIONS, SurroundingsForm
from campaigns.forms.fields import Pick, number, offer, percentage, tick, words
from campaigns.forms.time_fields import how_long
from campaigns.models import Action, Disease, Effect, Entry, Poison
from campaigns.sheets.clock.situations import SituationPreset, situation_presets, situation_sheets
from campaigns.sheets.labels import Labels
from rules.common.situations import SITUATION, Situations
from rules.quantities.durations import spell_duration
from rules.step import StepFields

_AS_ENTERED = "as-entered"
_CATALOGS = {"Diseases": Disease, "Poisons": Poison, "Effects": Effect}


class SituationForm(SurroundingsForm):
    do, title, verb = SITUATION, "Weather, places", "Begin"
    intro = "The clock’s line names it. When it ends, all that it laid on is lifted."
    template = "board/forms/situation.html"

    name = words("Name", "Sandstorm", required=True)
    place = tick("It is a place", help_text="The clock’s line then says “in …”.")
    lasts = how_long("For how long", "until I end it")
    end_known = tick("The players know when it ends")
    hazard = Pick(label="Hazard", required=False)
    chance = percentage("Chance for each, %")
    every = words("Once in", "1 day")
    diagnosed = tick("They know what they catch", help_text="Otherwise they see only its symptoms.")

    def prepare(self) -> None:
        super().prepare()
        steps = self.campaign.rules.steps
        self._by_strength = "strength" in steps["expose"].model_fields
        for sort, name in self.profile.exposures.items():
            self.fields[_weather(sort)] = (
                number(name, "strength, if any") if self._by_strength else tick(name)
            )
        self.catalogs = {title: self._usable(catalog) for title, catalog in _CATALOGS.items()}
        self.entries = {each.pk: each for entries in self.catalogs.values() for each in entries}
        self.presets = situation_presets(self.campaign)
        # The preset that filled it in, which holds the hazard as it was copied.
        self.fields["preset"] = forms.CharField(required=False, widget=forms.HiddenInput)
        self._start_from(
            self.presets.get(self.data.get("preset") or self.initial.get("preset", ""))
        )

    @property
    def rows(self) -> tuple[tuple[str, ...], ...]:  # type: ignore[override]
        weather = list(map(_weather, self.profile.exposures))
        pairs = (tuple(weather[n : n + 2]) for n in range(0, len(weather), 2))
        hazard = ("hazard",), ("chance", "every")
        return ("preset",), ("who",), ("name", "lasts"), ("place",), *pairs, *hazard

    def _usable(self, catalog: Any) -> list[Entry]:
        entries = catalog.objects.usable_in(self.campaign)
        return [entry for entry in entries if entry.suits(self.campaign)]

    def recall(self, former: Action) -> None:
        super().recall(former)
        self._start_from(SituationPreset(former.name, former.steps[0], former.lore))

    def take_over(self, typed: Any) -> None:
        self._start_from(self.presets.get(typed.get("preset", "")))
        super().take_over(typed)

    def _start_from(self, preset: SituationPreset | None) -> None:
        self.source = preset or SituationPreset("", {})
        step = self.source.step
        hazards: dict[str, Any] = {
            title: [(entry.pk, entry.name) for entry in entries]
            for title, entries in self.catalogs.items()
            if entries
        }
        if hazard := step.get("hazard"):
            name = (self.source.lore or {}).get("hazard", "The hazard")
            hazards = {_AS_ENTERED: f"{name} (as entered)"} | hazards
        offer(self.fields["hazard"], {"": "None"} | hazards)
        if preset:
            self.initial.update(self._as_typed(step, hazard), name=preset.name)

    def _as_typed(self, step: StepFields, hazard: StepFields | None) -> Iterator[tuple[str, Any]]:
        yield from ((name, step.get(name, False)) for name in ("place", "end_known"))
        yield "lasts", spell_duration(step["lasts"]) if step.get("lasts") else ""
        for name, value in step.get("scores", {}).items():
            yield name, round(100 * Decimal(value)) if name in RATIONS else value
        for each in step.get("weather", ()):
            yield _weather(each["type"]), each.get("strength", 0) if self._by_strength else True
        yield "hazard", _AS_ENTERED if hazard else ""
        if hazard:
            usual = self.campaign.rules.steps[hazard["step"]["do"]].model_fields["diagnosed"]
            yield "chance", hazard["chance"]
            yield "every", spell_duration(hazard["every"]) if "every" in hazard else ""
            yield "diagnosed", hazard["step"].get("diagnosed", usual.default)

    def kept(self) -> StepFields:
        return {}

    def step_fields(self) -> StepFields:
        entered = self.cleaned_data
        plain = {name: entered[name] for name in ("place", "lasts", "end_known") if entered[name]}
        parts = {"scores": self._scores(), "weather": self._weather(), "hazard": self._hazard()}
        return plain | {name: part for name, part in parts.items() if part}

    def _scores(self) -> StepFields:
        known = self.campaign.rules.scores.model_fields
        typed = {n: v for n, v in self.cleaned_data.items() if n in known and v not in (None, "")}
        unshown = {
            n: v for n, v in self.source.step.get("scores", {}).items() if n not in self.fields
        }
        return unshown | typed | {n: Decimal(typed[n]) / 100 for n in typed.keys() & RATIONS}

    def _weather(self) -> list[StepFields]:
        typed = {sort: self.cleaned_data[_weather(sort)] for sort in self.profile.exposures}
        if self._by_strength:
            return [{"type": sort, "strength": n} for sort, n in typed.items() if n is not None]
        return [{"type": sort} for sort, ticked in typed.items() if ticked]

    def _hazard(self) -> StepFields | None:
        entered = self.cleaned_data
        if not entered["hazard"]:
            if entered["chance"] is not None and not self.initial.get("hazard"):
                raise forms.ValidationError({"hazard": "Choose what it is a chance of."})
            return None
        if entry := self.entries.get(entered["hazard"]):
            step = {"do": entry.action.model_fields["do"].default, **entry.step_fields()}
        else:
            step = self.source.step["hazard"]["step"]
        timing = {n: entered[n] for n in ("chance", "every") if entered[n] not in (None, "")}
        if entry or "diagnosed" in self.changed_data:
            step = step | {"diagnosed": entered["diagnosed"]}
        return timing | {"step": step}

    def name_and_lore(self) -> tuple[str, dict[str, Any] | None]:
        name, hazard = self.cleaned_data["name"], self.cleaned_data["hazard"]
        if entry := self.entries.get(hazard):
            return name, entry.lore() | {"hazard": entry.name}
        return name, self.source.lore if hazard else None

    def field_for(self, path: str | None) -> str | None:
        match (path or "").split("."):
            case ["scores" | "hazard", name] if name in self.fields:
                return name
            case ["weather", place, *_]:
                return _weather(self._weather()[int(place)]["type"])
        return super().field_for(path)


def _weather(sort: str) -> str:
    return f"weather_{sort}"


class EndSituationForm(CharactersForm):
    do, title, verb = "end_situation", "Leave", "Leave it"
    intro = "For some to leave weather or a place, or for all to leave it at another time."
    rows = (("situation",), ("who",))

    situation = Pick(label="What")

    def prepare(self) -> None:
        super().prepare()
        stays = Situations.of(self.party_state).stays
        self._stays = {(stay.cause, stay.who) for stay in stays}
        labels = Labels(self.visibility, (stay.cause for stay in stays))
        sheets = situation_sheets(self.visibility, self.party_state, labels)
        self._situations = {each.action: each.name for each in sheets}
        offer(self.fields["situation"], self._situations)
        self.initial.setdefault("who", [stay.who for stay in stays])

    @property
    def obstacle(self) -> str:
        nowhere = "Nobody is in any weather or place just now."
        return "" if self._situations or self.is_bound else nowhere

    def steps(self) -> Iterator[StepFields]:
        """Give a step for each character.

        Those who are not in it are passed over, unless nobody is.
        """
        steps = list(super().steps())
        yield from [s for s in steps if (s["situation"], s["who"]) in self._stays] or steps
