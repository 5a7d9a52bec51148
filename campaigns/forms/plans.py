"""When something is to happen, how often, and how surely."""

from collections.abc import Mapping
from typing import Any

from django import forms

from campaigns.forms.actions.base import ActionForm, CharactersForm
from campaigns.forms.corrections import WhenForm
from campaigns.forms.fields import chips, offer, percentage, tick, words
from campaigns.forms.notes import NoteForm
from campaigns.forms.time_fields import EndlessInput, SpanField, count_in, how_long
from campaigns.models import Action
from campaigns.services.actions.drafts import ActionDraft
from campaigns.services.actions.planning import PlanTerms
from campaigns.services.errors import Refusal
from campaigns.sheets.visibility import Visibility
from campaigns.timekeeping.calendars.calendar import BeforeTheBeginning
from rules.common.plans import EVERYONE, MOST_TIMES, SHORTEST_REPEAT, Planned
from rules.party import PartyState
from rules.quantities.durations import DAY, spell_duration

_LONGEST_REPEAT = 10 * 366 * DAY


class AnyMomentForm(WhenForm):
    """A moment that has passed or is to come. What could be either, as "9pm", has passed."""

    def __init__(self, text: str, visibility: Visibility, party_state: PartyState) -> None:
        super().__init__(text, visibility.dates, visibility.game_time(party_state))
        self["when"].help_text = self.hint()

    def hint(self) -> str:
        return f"{self.dates.hint(self.now, past=True)} To plan it: “in 2 days”."

    def clean_when(self) -> int | None:
        if not (text := self.cleaned_data["when"]):
            return None
        try:
            return self.read(text)
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None

    def read(self, text: str) -> int:
        try:
            return self.dates.read(text, self.now, past=True)
        except BeforeTheBeginning:
            # On the first morning, “dawn” can only be tomorrow's.
            ahead, relative = self.dates.reading(text, self.now)
            if relative or ahead > self.now + self.dates.units.week:
                raise
            return ahead


class ComingMomentForm(AnyMomentForm):
    when = words(
        "When", required=True, max_length=250, error_messages={"required": "Say when it happens."}
    )

    def hint(self) -> str:
        return self.dates.hint(self.now)

    def read(self, text: str) -> int:
        if (moment := self.dates.read(text, self.now)) <= self.now:
            raise ValueError("Choose a moment that is still to come.")
        return moment


class TermsForm(forms.Form):
    """What goes beside a moment to come."""

    prefix = "plan"
    use_required_attribute = False

    every = SpanField(
        label="Repeat every",
        longest=_LONGEST_REPEAT,
        required=False,
        widget=EndlessInput("never"),
    )
    times = forms.IntegerField(
        label="Times in all",
        widget=EndlessInput("no end", inputmode="numeric"),
        required=False,
        min_value=1,
        max_value=MOST_TIMES,
    )
    until = how_long("Or until", "no end", max_length=250)
    chance = percentage("Chance, in %", "100", min_value=1, max_value=100)
    rolled = chips("Rolled", {"all": "Once for all", "each": "For each"}, required=False)
    known = tick("The players know that it is coming")
    stops = tick("Stop the clock then, and alert the GMs")

    def __init__(self, data: Mapping[str, Any] | None, when: AnyMomentForm, **options: Any) -> None:
        super().__init__(data, **options)
        self.when = when
        count_in(when.dates.units, self)

    def recall(self, plan: Planned) -> None:
        self.initial = {
            "every": plan.every,
            "times": plan.every and plan.times and plan.times - plan.done,
            "chance": plan.chance_each or plan.chance,
            "rolled": "each" if plan.chance_each else "all",
            "known": plan.known,
            "stops": plan.stops,
        }

    def take_over(self, typed: Mapping[str, Any]) -> None:
        """Keep what was typed into an earlier drawing of the form, without judging it yet."""
        self.initial = {
            each.name: typed[each.html_name] for each in self if each.html_name in typed
        }

    def clean_every(self) -> int | None:
        every: int | None = self.cleaned_data["every"]
        if every and every < SHORTEST_REPEAT:
            raise forms.ValidationError(f"Type {spell_duration(SHORTEST_REPEAT)} or more.")
        return every

    def clean_until(self) -> int | None:
        """Read when the plan ends.

        A date without a time takes the plan's own, so it is the last day on which it comes.
        """
        text, dates, first, now = (
            self.cleaned_data["until"],
            self.when.dates,
            self.when.moment,
            self.when.now,
        )
        if not text or first is None:
            return None
        try:
            last, relative = dates.reading(text, now)
            if not relative:
                last = dates.read(text, now - dates.time_of_day(now) + dates.time_of_day(first))
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None
        if last < first:
            raise forms.ValidationError(f"It begins only on {dates.show_briefly(first)}.")
        return last

    def clean(self) -> None:
        if self.errors or self.when.moment is None:
            return
        every, times, until = (self.cleaned_data[name] for name in ("every", "times", "until"))
        if not every and (until or (times or 1) > 1):
            self.add_error("every", "Say how often it repeats.")
        elif times and until:
            self.add_error("until", "Give a number of times or a last date, and not both.")
        elif until:
            self.cleaned_data["times"] = times = (until - self.when.moment) // every + 1
            if times > MOST_TIMES:
                self.add_error("until", f"That is {times:,} times. The most is {MOST_TIMES:,}.")

    @property
    def terms(self) -> PlanTerms:
        assert self.when.moment is not None
        entered = self.cleaned_data
        chance = "chance_each" if entered["rolled"] == "each" else "chance"
        same = {name: entered[name] for name in ("every", "times", "known", "stops")}
        return PlanTerms(self.when.moment, **same, **{chance: entered["chance"]})


class PlannedNoteForm(NoteForm):
    """A note to be told later. One for the GMs alone is a reminder."""

    name = words("Call it", "The caravan leaves", help_text="Its line on the agenda.")

    field_order = ("name", "note", "readers", "link")

    def __init__(
        self, data: Mapping[str, Any] | None, visibility: Visibility, party_state: PartyState
    ) -> None:
        super().__init__(data, visibility, party_state)
        self.fields["note"].required = False
        self.fields["note"].widget.attrs["rows"] = 3
        self.initial["readers"] = "gm"

    def recall(self, former: Action) -> None:
        step = next(iter(former.held_steps), {"audience": "gm"})
        audience = step.get("audience", "party")
        readers = f"owner:{step.get('who')}" if audience == "owner" else audience
        self.initial.update(name=former.name, note=former.note, link=former.link, readers=readers)

    def clean(self) -> None:
        entered = self.cleaned_data
        if not (self.errors or entered["note"] or entered["name"] or entered["readers"] == "gm"):
            self.add_error("note", "Write something first.")

    def draft_for(self, terms: PlanTerms) -> ActionDraft:
        """The line that tells the GMs why the clock has stopped carries the note by itself."""
        draft, name = self.draft, self.cleaned_data["name"]
        if terms.stops and self.cleaned_data["readers"] == "gm":
            return ActionDraft([], draft.key, name, draft.note, draft.link)
        if terms.known and self.cleaned_data["readers"] != "party":
            advice = "For the players to know that it is coming, choose “The whole party”."
            raise Refusal(advice, "readers")
        return ActionDraft(draft.steps, draft.key, name, draft.note or name, draft.link)


def offer_everyone(form: ActionForm) -> None:
    """Let a form that is for later name whoever will be there."""
    if isinstance(form, CharactersForm) and not form.for_the_dead:
        offer(form.fields["who"], {EVERYONE: "Everyone then in the party", **form.candidates})
