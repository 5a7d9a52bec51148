"""Circumstances and supplies."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any, NamedTuple

from django import forms

from campaigns.forms.actions.base import ActionForm, CharactersForm
from campaigns.forms.fields import amount, chips, input_for, number, one_of, percentage, yes_or_no
from campaigns.forms.time_fields import how_long
from campaigns.models import Action
from campaigns.profiles import profile_of
from campaigns.sheets.characters.scores import score_labels, shown_scores
from campaigns.sheets.clock.situations import built_in_presets
from rules.quantities.units import as_kilograms, as_pounds
from rules.step import StepFields

EXERTIONS = {
    "sleep": "Asleep",
    "rest": "Resting",
    "light": "A stroll",
    "moderate": "A march",
    "heavy": "Jogging, heavy labour",
    "intense": "A fast run, a fight",
    "very_intense": "A sprint",
    "extreme": "An all-out sprint",
}
_AS_IT_IS = {"": "As it is"}
RATIONS = {"food", "water"}
_SHELTER = {"do": "shelter"}
_ON_DUTY = {"excused": False}


class Preset(NamedTuple):
    title: str
    settings: StepFields
    weather: tuple[StepFields, ...] = ()


_PRESETS = {
    "": Preset("Only what I set", {}),
    "travel": Preset("Travel day", {"exertion": "moderate", "workload": "active", **_ON_DUTY}),
    "forced": Preset("Forced march", {"exertion": "heavy", "workload": "hard", **_ON_DUTY}),
    "bed": Preset(
        "Bed rest", {"exertion": "sleep", "workload": "resting", "excused": True}, (_SHELTER,)
    ),
    "blizzard": Preset("Blizzard", {}),
    "desert": Preset("Desert", {"climate": "desert"}),
    "fair": Preset("Fair weather", {"climate": "mild"}, (_SHELTER,)),
}


def presets_of(ruleset: str) -> dict[str, Preset]:
    """The presets, with the ruleset's own steps for their weather."""
    weather = profile_of(ruleset).weather
    return {
        name: preset._replace(weather=weather.get(name, preset.weather))
        for name, preset in _PRESETS.items()
    }


def preset_of(ruleset: str, action: Action) -> str:
    """The name of the preset whose weather an action holds, if it holds one's."""
    first = action.steps[0]
    theirs = [step for step in action.steps if step.get("who") == first.get("who")]
    if len(theirs) == 1:
        return ""  # its own form holds all of it
    settings, weather = (first, theirs[1:]) if first["do"] == "set" else ({}, theirs)
    for name, named in built_in_presets(ruleset).items():
        if settings and [step.get("weather") for step in weather] == [named.step["weather"]]:
            return name
    for name, preset in presets_of(ruleset).items():
        alike = weather == [step | {"who": first.get("who")} for step in preset.weather]
        if weather and alike and preset.settings.keys() - _ON_DUTY.keys() <= settings.keys():
            return name
    return ""


def _preset_with_settings(presets: dict[str, Preset], step: StepFields) -> str:
    """The name of the preset without weather whose settings a step holds, if it holds one's."""
    held = (_ON_DUTY | step).items()
    plain = (name for name, preset in presets.items() if preset.settings and not preset.weather)
    return next((name for name in plain if presets[name].settings.items() <= held), "")


class SurroundingsForm(CharactersForm):
    """The circumstances that can be set, to begin with for all whom the players can see."""

    begins_with_everyone = True

    exertion = one_of("Exertion", _AS_IT_IS | EXERTIONS)
    workload = one_of(
        "Daily needs", _AS_IT_IS | {"resting": "Resting", "active": "Active", "hard": "Hard work"}
    )
    food = percentage("Food ration, %", "as it is", min_value=0, max_value=100)
    water = percentage("Water ration, %", "as it is", min_value=0, max_value=100)
    climate = one_of("Climate", _AS_IT_IS | {"mild": "Mild", "hot": "Hot", "desert": "Desert"})
    protection = number("Protection from heat and cold", "as it is")
    isolated = yes_or_no("Kept apart from contagion", "As it is", "Isolated", "With the others")
    excused = yes_or_no("The daily routine", "As it is", "Excused from it", "Follows it")

    def prepare(self) -> None:
        super().prepare()
        known = [body.id for body in self.party_state.living if body.scores.of_the_party]
        self.initial.setdefault("who", known)


class CircumstancesForm(SurroundingsForm):
    do, title, verb = "set", "Circumstances", "Set"
    intro = "For days of marching and sleeping, set a routine."
    rows = (("who",), ("preset",), ("exertion", "workload"), ("food", "water"), ("lasts",))

    preset = chips("Preset", {name: preset.title for name, preset in _PRESETS.items()})
    lasts = how_long("For how long", "until changed")

    def prepare(self) -> None:
        super().prepare()
        self.presets = presets_of(self.campaign.ruleset)
        self.named = built_in_presets(self.campaign.ruleset)
        labels = score_labels(self.campaign)
        for name, average in shown_scores(self.campaign, self.campaign.rules.scores()).items():
            self.fields.setdefault(name, input_for(average)(labels[name], "as it is"))

    def recall(self, former: Action) -> None:
        super().recall(former)
        first = former.steps[0]
        self.initial["preset"] = preset = preset_of(
            self.campaign.ruleset, former
        ) or _preset_with_settings(self.presets, first)
        for name, value in self.presets[preset].settings.items():
            if first.get(name) == value:  # or it would stay on show after a change of preset
                del self.initial[name]
        for name in first.keys() & RATIONS:
            self.initial[name] = round(100 * Decimal(first[name]))
        if self.campaign.imperial and "mass" in first:
            self.initial["mass"] = as_pounds(Decimal(first["mass"]))

    def kept(self) -> StepFields:
        if not self.former or self.former.do != self.do:
            return {}
        return {name: value for name, value in super().kept().items() if name not in self._reset}

    @property
    def _reset(self) -> set[str]:
        """The figures that an amendment's change of preset overrules: those not typed anew."""
        if not self.former or "preset" not in self.changed_data:
            return set()
        presets = self.presets[self.initial["preset"]], self.presets[self.cleaned_data["preset"]]
        return {name for preset in presets for name in preset.settings} - set(self.changed_data)

    def clean_mass(self) -> Decimal | None:
        mass: Decimal | None = self.cleaned_data["mass"]
        return as_kilograms(mass) if mass and self.campaign.imperial else mass

    def step_fields(self) -> StepFields:
        given = {n: value for n, value in super().step_fields().items() if n not in self._reset}
        rations = {name: Decimal(given[name]) / 100 for name in given.keys() & RATIONS}
        preset = self.cleaned_data["preset"]
        settings = {} if preset in self.named else dict(self.presets[preset].settings)
        if self.former and "preset" not in self.changed_data:
            settings = {n: value for n, value in settings.items() if n in self.former.steps[0]}
        chosen = (body for body in self.party_state.living if body.id in self.cleaned_data["who"])
        if not (settings.get("excused") or any(body.scores.excused for body in chosen)):
            settings.pop("excused", None)  # or the journal would say that they no longer are
        return settings | given | rations

    def steps_for_each(self) -> Iterator[StepFields]:
        preset, lasts = self.cleaned_data["preset"], self.cleaned_data["lasts"]
        if preset == "fair" and lasts:
            raise forms.ValidationError({"lasts": "Fair weather holds until the next. Clear this."})
        given = self.kept() | self.step_fields()
        if given.keys() - {"lasts"}:
            yield from super().steps_for_each()
        if named := self.named.get(preset):
            scores = {n: value for n, value in named.step["scores"].items() if n not in given}
            yield named.step | {"scores": scores} | ({"lasts": lasts} if lasts else {})
        else:
            yield from self.presets[preset].weather

    def name_and_lore(self) -> tuple[str, dict[str, Any] | None]:
        named = self.named.get(self.cleaned_data["preset"])
        return named.name if named else "", None


class SuppliesForm(ActionForm):
    do, title, verb = "supply", "Supplies", "Save"
    intro = "A ration feeds one active person for a day. Cut them under Circumstances."
    rows = (("mode",), ("food", "water"))

    mode = chips(
        "The stocks",
        {"add": "Resupply", "count": "Count anew"},
        help_text="When counting anew, a stock left blank is no longer tracked.",
    )
    food = amount("Food, in rations", units=("ration", "rations"))
    water = amount("Water, in litres", units=("l", "litre", "litres", "liter", "liters"))

    def steps(self) -> Iterator[StepFields]:
        if self.step_fields() != {"mode": "add"}:
            yield from super().steps()
