"""Filling in one of the pages' action forms from a command's options.

Discord's commands are the same for every campaign, so a few general options stand for whichever
fields the ruleset's form has, and `more` reaches the rest by name.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

from django import forms
from django.utils.choices import flatten_choices

from campaigns.discord.commands.calls import Invocation
from campaigns.discord.commands.choices import (
    Choices,
    choose,
    choose_several,
    matching,
    matching_several,
    named,
)
from campaigns.forms.actions.base import ActionForm
from campaigns.forms.asking import AskingForm
from campaigns.services.actions.drafts import ActionDraft
from campaigns.services.errors import Refusal

_NAMED_AS_FIELDS = ("kind", "healer", "lasts", "roll", "combat", "note")
_EVERYONE = "everyone"


def choices_of(field: forms.Field | None) -> dict[str, str]:
    """List what a field offers. Its blank is had by leaving the option out."""
    if isinstance(field, forms.BooleanField):
        return {"true": "yes", "false": "no"}
    listed: Iterable[tuple[object, object]] = flatten_choices(getattr(field, "choices", []))
    return {str(value): str(label) for value, label in listed if value}


class FormFiller:
    def __init__(self, call: Invocation, form_class: type[ActionForm]) -> None:
        self.call, self.form_class = call, form_class
        self.by_player = issubclass(form_class, AskingForm)

    def draft(self) -> ActionDraft:
        """Judge the filled form as its page would, and give its action."""
        if self.blank.obstacle:
            raise Refusal(self.blank.obstacle)
        data = {**self._defaults(), **dict(self._given()), "key": self.call.key}
        form = self._form(data, self._subjects)
        for name, errors in form.errors.items():
            raise Refusal(str(errors[0]), self.option_for(name))
        return form.draft

    def option_for(self, field: str | None) -> str | None:
        """Say where a field is typed."""
        options = {name: option for option, name in self._fields.items()} | {"name": "what"}
        if field in ("who", "patient"):
            return "who"
        return options.get(field, f"more ({field})") if field in self.blank.fields else None

    def suggest(self, option: str, typed: str) -> Choices:
        if option == "who":
            return (matching if self._takes_one else matching_several)(self._people, typed)
        if option == "more":
            return self._suggest_more(typed)
        return matching(self._choices(self._fields.get(option, "")), typed)

    @cached_property
    def blank(self) -> ActionForm:
        return self._form(None, self._subjects)

    def _form(self, data: dict[str, Any] | None, who: list[str]) -> ActionForm:
        visibility = self.call.visibility
        party_state = visibility.party_state(who=who[0]) if who else self.call.party_state
        return self.form_class(data, visibility, party_state, {"who": who} if who else {})

    @property
    def _has_patient(self) -> bool:
        return "patient" in self.form_class.base_fields

    @property
    def _takes_one(self) -> bool:
        return self.by_player or "who" not in self.form_class.base_fields

    @cached_property
    def _people(self) -> dict[str, str]:
        """Whom `who` may name. A player's form is for their own character, unless it gives care."""
        visibility = self.call.visibility
        anyone = not self.by_player or self._has_patient or "healer" in self.form_class.base_fields
        people = {
            body.id: visibility.name(body.id)
            for party_state in visibility.party_states
            for body in visibility.bodies(party_state)
            if anyone or body.id in visibility.own
        }
        return people if self._takes_one else people | {_EVERYONE: "Everyone"}

    @cached_property
    def _named(self) -> list[str]:
        if not (typed := self.call["who"]):
            return []
        if self._takes_one:
            return [choose(self._people, typed, "who")]
        chosen = choose_several(self._people, typed, "who")
        party = [body.id for body in self.call.party_state.living if body.scores.of_the_party]
        return [each for who in chosen for each in (party if who == _EVERYONE else [who])]

    @cached_property
    def _subjects(self) -> list[str]:
        """Whom the form is opened for, as by a button on their card."""
        if not self.by_player or (self._named and not self._has_patient):
            return self._named
        visibility = self.call.visibility
        bodies = (body for each in visibility.party_states for body in each.living)
        own = {body.id: visibility.name(body.id) for body in bodies if body.id in visibility.own}
        if not own:
            raise Refusal("You have no character in play.")
        option = "healer" if self._has_patient else "who"
        return [choose(own, self.call[option], option)]

    @cached_property
    def _fields(self) -> dict[str, str]:
        """The field that each option stands for."""
        fields = self.blank.fields
        shown = [name for row in self.blank.rows for name in row if name in fields] or list(fields)
        free = [n for n in shown if n not in ("key", "who", "patient", *_NAMED_AS_FIELDS)]
        lists = [name for name in free if isinstance(fields[name], forms.ChoiceField)]
        typed = [name for name in free if isinstance(fields[name].widget, forms.TextInput)]
        what = [name for name in ("target", "entry", "name") if name in fields] + lists
        amount = [name for name in typed if name != "name"]
        return (
            {name: name for name in _NAMED_AS_FIELDS if name in fields}
            | ({"what": what[0]} if what else {})
            | ({"amount": amount[0]} if amount else {})
        )

    @property
    def _other_fields(self) -> dict[str, str]:
        taken = {"key", "who", "patient", *self._fields.values()}
        return {
            bound.name: f"{bound.name} ({bound.label})"
            for bound in self.blank.visible_fields()
            if bound.name not in taken
        }

    def _choices(self, name: str) -> dict[str, str]:
        choices = choices_of(self.blank.fields.get(name))
        if name == "target" and self._named:
            return {v: label for v, label in choices.items() if v.startswith(self._named[0])}
        return choices

    def _defaults(self) -> dict[str, Any]:
        """What the page would send untouched. Only for care is a condition chosen unseen."""
        data = {bound.name: bound.value() for bound in self.blank}
        if "healer" in data:
            data["healer"] = data["healer"] or next(iter(self._choices("healer")), None)
        if "target" in data and self.blank.fields["target"].required:
            first, *others = self._choices("target") or [None]
            data["target"] = first if "healer" in data or not others else None
        return {name: value for name, value in data.items() if value is not None}

    def _given(self) -> Iterator[tuple[str, Any]]:
        if self._has_patient and self._named:
            yield "patient", self._named[0]
        for option, typed in self.call.options.items():
            if option == "more":
                yield from self._more(typed)
            elif option == "what" and self._names_something_new(typed):
                yield "name", typed
            elif name := self._fields.get(option):
                yield name, self._value(name, typed, option)
            elif not self._chooses_form(option):
                raise Refusal(f"“{self.blank.title}” does not take this. Leave it out.", option)

    def _chooses_form(self, option: str) -> bool:
        if option == "who":
            return not {"who", "patient", "target"}.isdisjoint(self.blank.fields)
        return option in ("action", "party") or (option == "healer" and self._has_patient)

    def _names_something_new(self, typed: str) -> bool:
        """An effect is either picked from the catalog or given a name."""
        return {"name", "entry"} <= self.blank.fields.keys() and not named(
            self._choices("entry"), typed
        )

    def _more(self, typed: str) -> Iterator[tuple[str, Any]]:
        for part in filter(str.strip, typed.split(";")):
            label, _, value = map(str.strip, part.partition(":"))
            name = choose(self._other_fields, label, "more")
            ticked = not value and isinstance(self.blank.fields[name], forms.BooleanField)
            yield name, self._value(name, "yes" if ticked else value, f"more ({name})")

    def _value(self, name: str, typed: str, option: str) -> str | list[str]:
        field = self.blank.fields[name]
        if isinstance(field, forms.MultipleChoiceField):
            return choose_several(self._choices(name), typed, option)
        if isinstance(field, forms.ChoiceField | forms.BooleanField):
            return choose(self._choices(name), typed, option)
        return typed

    def _suggest_more(self, typed: str) -> Choices:
        """Complete the last "field: value". Each suggestion is the whole text, as Discord needs."""
        *before, last = map(str.strip, typed.split(";"))
        label, colon, value = map(str.strip, last.partition(":"))
        if colon:
            name = choose(self._other_fields, label, "more")
            ends = [f"{name}: {each}" for each in matching(self._choices(name), value).values()]
        else:
            ends = [f"{name}:" for name in matching(self._other_fields, label)]
        return {text: text for text in ("; ".join([*before, end]) for end in ends)}
