"""The GM's forms, by group. Each is known in addresses by the action that it enters."""

from functools import cache

from campaigns.forms.actions import care, effects, harm, routine, rulings, situations, surroundings
from campaigns.forms.actions.base import ActionForm
from campaigns.models import Action
from campaigns.profiles import site_module

Forms = dict[str, list[type[ActionForm]]]

_IN_EVERY_RULESET: Forms = {
    "Harm": [
        effects.DiseaseEffectForm,
        effects.PoisonEffectForm,
        effects.EffectForm,
        harm.ExposeForm,
        harm.SuffocateForm,
    ],
    "Care": [care.ReliefForm],
    "Party": [
        surroundings.CircumstancesForm,
        situations.SituationForm,
        situations.EndSituationForm,
        routine.RoutineForm,
        surroundings.SuppliesForm,
    ],
    "Overrule": [rulings.RemoveForm, rulings.MarkForm, rulings.NarrowForm, rulings.ReviveForm],
}
_LED_BY_COMMON_FORMS = "Party"


@cache
def groups_of(ruleset: str) -> Forms:
    """List a ruleset's forms, in their groups.

    A ruleset's own form takes the place of a common one that enters the same action.
    """
    own: Forms = site_module(ruleset, "forms").FORMS
    taken_over = {do for forms in own.values() for form in forms for do in (form.do, *form.also)}
    groups = {}
    for group, forms in _IN_EVERY_RULESET.items():
        common, its = [form for form in forms if form.do not in taken_over], own.get(group, [])
        groups[group] = [*common, *its] if group == _LED_BY_COMMON_FORMS else [*its, *common]
    return groups


def form_for(ruleset: str, do: str) -> type[ActionForm] | None:
    every = (form for forms in groups_of(ruleset).values() for form in forms)
    return next((form for form in every if do == form.do or do in form.also), None)


def form_that_entered(ruleset: str, action: Action) -> type[ActionForm] | None:
    """The form that holds all of an action. None holds the many sorts of care after a fight."""
    if action.do == "set" or surroundings.preset_of(ruleset, action):
        return surroundings.CircumstancesForm
    tasks = {(step["do"], step.get("target"), step.get("healer")) for step in action.steps}
    return form_for(ruleset, action.do) if len(tasks) == 1 else None
