"""A form turns what was typed into an action. The rules' own models validate it."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any, ClassVar

from django import forms
from django.utils.datastructures import MultiValueDict

from campaigns.forms.actions.recalling import as_typed
from campaigns.forms.fields import KeyField, Pick, Target, Who, offer, words
from campaigns.models import Action
from campaigns.models.keys import derived_key
from campaigns.profiles import Profile, profile_of
from campaigns.services.actions.drafts import ActionDraft
from campaigns.sheets.characters.cards import CharacterSheet, causes_on_cards, character_sheets
from campaigns.sheets.characters.conditions import ConditionSheet
from campaigns.sheets.labels import Labels
from campaigns.sheets.stamps import stamp_of
from campaigns.sheets.visibility import Visibility
from rules.party import PartyState
from rules.refusal import Refusal
from rules.step import StepFields
from rules.steps import InvalidStep


class ActionForm(forms.Form):
    do: ClassVar[str]
    also: ClassVar[tuple[str, ...]] = ()  # other actions that it can enter
    title: ClassVar[str]
    verb: ClassVar[str] = "Apply"
    intro: ClassVar[str] = ""
    harmful: ClassVar[bool] = False
    begins_with_everyone: ClassVar[bool] = False
    # The fields in plain view, row by row. The rest are folded away.
    rows: ClassVar[tuple[tuple[str, ...], ...]] = ()
    template: ClassVar[str] = "board/forms/rows.html"
    # Each field that, once filled in, takes the place of others.
    overruling: ClassVar[dict[str, tuple[str, ...]]] = {}

    key = KeyField()
    note = words("Reason", max_length=500, help_text="Shown to those who can see the entry.")

    draft: ActionDraft

    def __init__(
        self,
        data: Mapping[str, Any] | None,
        visibility: Visibility,
        party_state: PartyState,
        initial: dict[str, Any] | None = None,
        former: Action | None = None,
        past: int | None = None,
    ) -> None:
        """Set the form up for a party.

        With `former`, it begins as that action was entered, and its action amends it.

        `past` is the game second of a new action that is entered late.
        """
        super().__init__(data, initial=initial, use_required_attribute=False)
        self.visibility, self.party_state, self.campaign = (
            visibility,
            party_state,
            visibility.campaign,
        )
        self.former, self.past = former, past
        self.prepare()
        if former:
            self.recall(former)
        lists = (field for field in self.fields.values() if isinstance(field, forms.ChoiceField))
        self.lists_stamp = stamp_of([field.choices for field in lists])

    def prepare(self) -> None:
        """Fill in what depends on the party."""

    def recall(self, former: Action) -> None:
        step = former.read_steps(self.campaign.ruleset)[0]
        self.initial.update(as_typed(step, self.fields), name=former.name, note=former.note)
        self.fields["key"] = forms.CharField(disabled=True, initial=former.key)

    def take_over(self, typed: Mapping[str, Any]) -> None:
        """Keep what was typed into an earlier drawing of the form, without judging it yet."""
        if "key" not in typed:
            return
        for name, field in self.fields.items():
            value = field.widget.value_from_datadict(typed, MultiValueDict(), name)
            self.initial[name] = value
            if isinstance(field, Pick):
                field.keep_place_of(value)

    def clean_key(self) -> str:
        """The action's key follows from what was typed: only the same again is a repeat."""
        key: str = self.cleaned_data["key"]
        typed = [(bound.name, bound.data) for bound in self]
        terms = [(name, self.data[name]) for name in sorted(self.data) if name.startswith("plan-")]
        when = (self.data.get("when"), terms) if terms else self.past
        return key if self.former else derived_key(key, (typed, when))

    def kept(self) -> StepFields:
        """Give the stored fields that an amendment leaves as they are.

        An amendment keeps exactly each figure that was left alone, or has no field here.
        """
        stored = self.former.read_steps(self.campaign.ruleset)[0].stored() if self.former else {}
        return {n: stored[n] for n in stored.keys() - {"do", "who", "target", *self.changed_data}}

    @property
    def obstacle(self) -> str:
        """Why there is nothing to use the form on, if there is not."""
        return ""

    @property
    def folded(self) -> list[str]:
        shown = {"key", *(name for row in self.rows for name in row)}
        return sorted(
            (name for name in self.fields if name not in shown), key=lambda name: name == "note"
        )

    @property
    def profile(self) -> Profile:
        return profile_of(self.campaign.ruleset)

    @cached_property
    def labels(self) -> Labels:
        return Labels(self.visibility, causes_on_cards(self.party_state))

    @cached_property
    def cards(self) -> list[CharacterSheet]:
        return character_sheets(self.visibility, self.party_state, self.labels)

    def step_fields(self) -> StepFields:
        """What was entered in the fields that are named as the rules name them."""
        known = self.campaign.rules.steps[self.do].model_fields.keys() - {
            "who",
            "target",
        }
        entered = {name: value for name, value in self.cleaned_data.items() if name in known}
        return {name: value for name, value in entered.items() if value not in (None, "", [])}

    def steps(self) -> Iterator[StepFields]:
        yield {"do": self.do, **self.step_fields()}

    def name_and_lore(self) -> tuple[str, dict[str, Any] | None]:
        name = self.cleaned_data.get("name", self.initial.get("name", ""))
        return name, self.former.lore if self.former else None

    def field_for(self, path: str | None) -> str | None:
        """The field beside which a fault that the rules found belongs."""
        name = path and path.partition(".")[0]
        return name if name in self.fields else None

    def add_refusal(self, refusal: Refusal) -> None:
        self.add_error(self.field_for(refusal.field) if refusal.field else None, str(refusal))

    def _refuse_overruled_changes(self, kept: StepFields) -> None:
        """An amendment of a figure that another still overrules would change nothing."""
        typed = [name for name in self.changed_data if self.cleaned_data[name] not in (None, "")]
        for name, overruled in self.overruling.items():
            if kept.get(name) is not None and set(typed) & set(overruled):
                self.add_error(name, "This takes the place of what you changed. Clear it.")

    def clean(self) -> None:
        if self.errors:
            return
        kept = self.kept()
        self._refuse_overruled_changes(kept)
        entered = (each | kept if each["do"] == self.do else each for each in self.steps())
        try:
            steps = [self.campaign.read_step(each) for each in entered]
        except InvalidStep as invalid:
            for path, message in invalid.problems:
                self.add_error(self.field_for(path), message)
            return
        if not steps:
            raise forms.ValidationError("Nothing would change. Fill in at least one field.")
        name, lore = self.name_and_lore()
        self.draft = ActionDraft(
            steps, self.cleaned_data["key"], name, self.cleaned_data["note"], lore=lore
        )


class CharactersForm(ActionForm):
    """A form for one character or several at once."""

    for_the_dead: ClassVar[bool] = False

    who = Who(label="To")

    def prepare(self) -> None:
        bodies = [
            each
            for each in self.visibility.bodies(self.party_state)
            if each.alive != self.for_the_dead
        ]
        self.candidates = {body.id: self.visibility.name(body.id) for body in bodies}
        offer(self.fields["who"], self.candidates)
        if len(self.candidates) == 1:
            self.initial.setdefault("who", list(self.candidates))

    def recall(self, former: Action) -> None:
        super().recall(former)
        self.initial["who"] = [step["who"] for step in former.steps]

    @property
    def foes(self) -> list[str]:
        """The candidates whom "everyone" leaves out."""
        return [body.id for body in self.visibility.bodies(self.party_state) if body.scores.foe]

    @property
    def obstacle(self) -> str:
        nobody = "Nobody is dead." if self.for_the_dead else "Add a character first."
        return "" if self.candidates or self.is_bound else nobody

    def steps(self) -> Iterator[StepFields]:
        for who in self.cleaned_data["who"]:
            for step in self.steps_for_each():
                yield {**step, "who": who}

    def steps_for_each(self) -> Iterator[StepFields]:
        return super().steps()


class ConditionForm(ActionForm):
    """A form for one condition of one character."""

    nothing_to_do: ClassVar[str] = "Nobody has a condition just now."

    target = Target(label="What")

    def prepare(self) -> None:
        self.candidates = {
            Target.join(card.id, target): f"{card.name}: {label}"
            for card in self.cards
            for target, label in self.targets(card)
        }
        offer(self.fields["target"], self.candidates)
        for who in self.initial.get("who", []):
            theirs = (value for value in self.candidates if Target.split(value)["who"] == who)
            self.initial.setdefault("target", next(theirs, None))

    def recall(self, former: Action) -> None:
        super().recall(former)
        who, target = former.steps[0]["who"], former.steps[0].get("target")
        self.initial["target"] = chosen = Target.join(who, target or "")
        self.candidates.setdefault(chosen, f"{self.visibility.name(who)}: as entered")
        offer(self.fields["target"], self.candidates)

    @property
    def obstacle(self) -> str:
        return "" if self.candidates or self.is_bound else self.nothing_to_do

    def targets(self, card: CharacterSheet) -> Iterator[tuple[str, str]]:
        for condition in sorted(card.conditions, key=_urgency):
            if self.suits(condition):
                yield condition.id, self.describe(condition)

    def suits(self, condition: ConditionSheet) -> bool:
        return self.do in condition.moves

    def describe(self, condition: ConditionSheet) -> str:
        count = f" × {condition.count}" if condition.count > 1 else ""
        severity = condition.severity if condition.begun else "not begun"
        return f"{condition.name}{count} ({severity})" if severity else f"{condition.name}{count}"

    def steps(self) -> Iterator[StepFields]:
        for step in super().steps():
            yield {**step, **Target.split(self.cleaned_data["target"])}

    def field_for(self, path: str | None) -> str | None:
        return "target" if path == "who" else super().field_for(path)


def _urgency(condition: ConditionSheet) -> tuple[bool, int]:
    return condition.trend != "worsening", -(condition.pain or 0)
