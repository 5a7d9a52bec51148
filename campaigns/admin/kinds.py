from typing import Any

from campaigns.admin import filters
from campaigns.admin.chart import describe_outlooks
from campaigns.admin.effect_chart import describe_courses
from campaigns.admin.effect_form import EffectEntryForm
from campaigns.admin.entries import EntryAdmin
from campaigns.admin.forms import PoisonEntryForm
from campaigns.models import AfflictionEntry, Effect

_COLUMNS = ["title", "catalog", "strength", "delay", "healing", "progression"]
_FILTERS = [filters.CatalogFilter, filters.StrengthFilter, filters.CourseFilter, filters.MindFilter]
_SEARCHED = ["name", "folded_name", "symptoms", "severe_symptoms", "notes"]

_ATTACK: Any = ("The attack", {"fields": ["name", "catalog", "strength", "mental"]})
_COURSE: Any = ("Its course", {"fields": ["delay", "buildup", "healing", "progression"]})
_WORDS: Any = ("In words", {"fields": ["symptoms", "severe_symptoms", "notes"]})


class AfflictionAdmin(EntryAdmin):
    outlook_template = "admin/catalog/outlook.html"

    def outlook_of(self, entry: AfflictionEntry) -> dict[str, Any]:
        return describe_outlooks(entry)


class DiseaseAdmin(AfflictionAdmin):
    list_display = [*_COLUMNS, "contagion"]
    list_filter = [*_FILTERS, filters.ContagionFilter]
    search_fields = _SEARCHED
    fieldsets = [_ATTACK, _COURSE, ("Spreading", {"fields": ["contagion", "immunity"]}), _WORDS]


class PoisonAdmin(AfflictionAdmin):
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


class EffectAdmin(EntryAdmin):
    form = EffectEntryForm
    outlook_template = "admin/catalog/courses.html"
    list_display = [
        "title",
        "catalog",
        "category",
        "ruleset",
        "tone",
        "lasts",
        "difficulty",
        "every",
    ]
    list_filter = [
        *(filters.CatalogFilter, filters.CategoryFilter, filters.RulesetFilter),
        *(filters.ToneFilter, filters.ContagionFilter, filters.RouteFilter),
    ]
    search_fields = [*_SEARCHED, "says", "stages"]
    fieldsets = [
        (
            "What it is",
            {"fields": ["name", "catalog", "says", "tone", "lasts", "category", "ruleset"]},
        ),
        ("As it takes hold", {"fields": ["difficulty", "ability", "first", "delay", "damage"]}),
        ("While it lasts", {"fields": ["level", "mental", "down", "wakes", "no_rest"]}),
        (
            "Its beats",
            {"fields": ["every", "repeat_save", "successes", "repeat_damage", "repeat_healing"]},
        ),
        ("Its stages", {"fields": ["stages"]}),
        ("Who knows", {"fields": ["known_to", "diagnosed"]}),
        ("Spreading", {"fields": ["routes", "contagion", "immunity"]}),
        _WORDS,
    ]

    def outlook_of(self, entry: Effect) -> dict[str, Any]:
        return describe_courses(entry)
