from typing import Any

from campaigns.admin import filters
from campaigns.admin.entries import EntryAdmin
from campaigns.admin.forms import PoisonEntryForm

_COLUMNS = ["title", "catalog", "strength", "delay", "healing", "progression"]
_FILTERS = [filters.CatalogFilter, filters.StrengthFilter, filters.CourseFilter, filters.MindFilter]
_SEARCHED = ["name", "folded_name", "symptoms", "severe_symptoms", "notes"]

_ATTACK: Any = ("The attack", {"fields": ["name", "catalog", "strength", "mental"]})
_COURSE: Any = ("Its course", {"fields": ["delay", "buildup", "healing", "progression"]})
_WORDS: Any = ("In words", {"fields": ["symptoms", "severe_symptoms", "notes"]})


class DiseaseAdmin(EntryAdmin):
    list_display = [*_COLUMNS, "contagion"]
    list_filter = [*_FILTERS, filters.ContagionFilter]
    search_fields = _SEARCHED
    fieldsets = [_ATTACK, _COURSE, ("Spreading", {"fields": ["contagion", "immunity"]}), _WORDS]


class PoisonAdmin(EntryAdmin):
    form = PoisonEntryForm
    list_display = [*_COLUMNS, "routes", "antidote"]
    list_filter = [*_FILTERS, filters.RouteFilter, filters.AntidoteFilter]
    search_fields = [*_SEARCHED, "antidote"]
    fieldsets = [
        _ATTACK,
        _COURSE,
        (
            "Dose and antidote",
            {"fields": ["routes", "per_doubling", "antidote", "antidote_factor"]},
        ),
        _WORDS,
    ]
