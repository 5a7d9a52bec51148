"""The GM's forms, by group. Each is known in addresses by the action that it enters."""

from functools import cache
from importlib import import_module

from campaigns.forms.actions import care, harm, routine, rulings, surroundings
from campaigns.forms.actions.base import ActionForm
from campaigns.models import Action

Forms = dict[str, list[type[ActionForm]]]

_IN_EVERY_RULESET: Forms = {
    "Harm": [
        harm.FallForm,
        harm.DiseaseForm,
        harm.PoisonForm,
        harm.ExposeForm,
        harm.SuffocateForm,
        harm.OtherHarmForm,
    ],
    "Care": [
        care.TreatForm,
        care.BreakOffForm,
        care.AntidoteForm,
        care.ReliefForm,
        care.HealForm,
        care.OrderForm,
    ],
    "Party": [surroundings.CircumstancesForm, routine.RoutineForm, surroundings.SuppliesForm],
    "Overrule": [
        rulings.SetPainForm,
        rulings.RemoveForm,
        rulings.MarkForm,
        rulings.NarrowForm,
        rulings.DiagnoseForm,
        rulings.ReviveForm,
    ],
}


@cache
def groups_of(ruleset: str) -> Forms:
    own: Forms = import_module(f"{__name__}.rulesets.{ruleset.replace('-', '_')}").FORMS
    taken_over = {do for forms in own.values() for form in forms for do in form.also}
    groups = {
        group: [*(form for form in common if form.do not in taken_over), *own.get(group, [])]
        for group, common in _IN_EVERY_RULESET.items()
    }
    return groups | {"Harm": [*own["Harm"], *_IN_EVERY_RULESET["Harm"]]}


def form_for(ruleset: str, do: str) -> type[ActionForm] | None:
    every = (form for forms in groups_of(ruleset).values() for form in forms)
    return next((form for form in every if do == form.do or do in form.also), None)


def form_that_entered(ruleset: str, action: Action) -> type[ActionForm] | None:
    """A preset of weather begins with a step that has a form of its own, which holds only one."""
    if surroundings.preset_of(action):
        return surroundings.CircumstancesForm
    return form_for(ruleset, action.do)
