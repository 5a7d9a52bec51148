from typing import Any

from django import forms

from campaigns.admin.access import CatalogAccess, catalog_key
from campaigns.catalog.importing import FULL
from campaigns.catalog.problems import MOST_ENTRIES
from campaigns.forms.merging import merge_edits
from campaigns.models import Entry
from campaigns.models.catalog_text import Route, fold

HELP = {
    "strength": "Strength less health, give or take 1 for the die, is the peak pain, and 6 kills. "
    "An ordinary person has health 3.",
    "delay": "Until it shows: “36 hours”, “1d4+1 days”, or blank for at once.",
    "buildup": "The time for each point on the way to the peak. Blank: it begins at the peak.",
    "healing": "The time to lose a point at health 0. At health 3 it takes 70% of this.",
    "progression": "With a time here it never heals untreated, but gains a point this often.",
    "mental": "The penalty falls on mental feats instead of physical ones.",
    "contagion": "The daily chance, in percent, that it attacks each companion of one who shows "
    "symptoms. Isolating a character stops it.",
    "immunity": "Those who have had it do not catch it again.",
    "per_doubling": "The strength added by twice the dose, or by half the body mass.",
    "antidote": "Its name, or blank if there is none.",
    "antidote_factor": "Healing is this many times faster after the antidote.",
    "symptoms": "Until you mark it diagnosed, a player sees the symptoms in place of the name.",
    "notes": "For GMs only.",
}
LABELS = {"symptoms": "Mild symptoms", "per_doubling": "Per doubling of dose"}


def catalog_choices(catalogs: dict[str, str]) -> list[tuple[str, str]]:
    """List the catalogs that an entry can go into.

    With several to choose from, none is chosen, so nothing lands in the wrong one unseen.
    """
    return [("", "Choose one")] * (len(catalogs) > 1) + list(catalogs.items())


class OneLineEachField(forms.CharField):
    """Browsers send each line end as two characters, which would count as a change."""

    def to_python(self, value: Any) -> str:
        return "\n".join((super().to_python(value) or "").splitlines())


class EntryForm(forms.ModelForm[Entry]):
    access: CatalogAccess

    catalog = forms.ChoiceField()

    class Meta:
        field_classes = {"notes": OneLineEachField}
        help_texts = HELP
        labels = LABELS
        widgets = {"notes": forms.Textarea({"rows": 3, "class": "vLargeTextField"})}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        choices = catalog_choices(self.access.writable)
        self.fields["catalog"] = forms.ChoiceField(choices=choices)
        if not self.instance._state.adding:
            self.fields["catalog"].disabled = True
            self.initial["catalog"] = catalog_key(self.instance)
            merge_edits(self)

    def full_clean(self) -> None:
        """Have the rules check the fields together, once each is right by itself."""
        super().full_clean()
        if self.is_valid():
            try:
                self.instance.check_step_fields()
            except forms.ValidationError as faults:
                self.add_error(None, faults)

    def clean(self) -> None:
        if self.has_error("catalog") or self.has_error("name"):
            return
        campaign = self.instance.campaign = self.access.lock(self.cleaned_data["catalog"])
        others = type(self.instance)._default_manager.filter(campaign=campaign)
        others = others.exclude(pk=self.instance.pk)
        if others.filter(folded_name=fold(self.cleaned_data["name"])).exists():
            self.add_error("name", "This catalog has an entry of that name. Choose another.")
        if others.count() >= MOST_ENTRIES:
            self.add_error("catalog", FULL)


class RoutesField(forms.MultipleChoiceField):
    """Ticked boxes, for the model's comma-separated text."""

    widget = forms.CheckboxSelectMultiple

    def prepare_value(self, value: Any) -> Any:
        return value.split(", ") if isinstance(value, str) else value

    def has_changed(self, initial: Any, data: Any) -> bool:
        return set(self.prepare_value(initial) or ()) - {""} != set(data or ())

    def clean(self, value: Any) -> str:
        return ", ".join(super().clean(value))


class PoisonEntryForm(EntryForm):
    routes = RoutesField(choices=Route.choices, required=False)
