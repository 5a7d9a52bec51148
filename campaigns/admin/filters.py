from typing import Any

from django.contrib.admin import SimpleListFilter
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from campaigns.admin.access import LIBRARY, access_of
from campaigns.models import Entry
from campaigns.models.catalog_text import Route
from campaigns.models.effect import Category, Tone, ruleset_titles


class CatalogFilter(SimpleListFilter):
    title = parameter_name = "catalog"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return list(access_of(request).readable.items())

    def queryset(self, request: HttpRequest, queryset: QuerySet[Entry]) -> QuerySet[Entry]:
        key = self.value()
        return queryset.filter(campaign=None if key == LIBRARY else key) if key else queryset


class _NamedFilter(SimpleListFilter):
    """Offers each of `options` under its name."""

    options: dict[str, Q]

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(name, name) for name in self.options]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Entry]) -> QuerySet[Entry]:
        return queryset.filter(self.options.get(self.value() or "", Q()))


class StrengthFilter(_NamedFilter):
    title = parameter_name = "strength"
    options = {
        "Up to 4": Q(strength__lte=4),
        "5 or 6": Q(strength__range=(5, 6)),
        "7 and up": Q(strength__gte=7),
    }


class CourseFilter(_NamedFilter):
    title = parameter_name = "course"
    options = {"Heals by itself": Q(progression=""), "Progressive": ~Q(progression="")}


class MindFilter(_NamedFilter):
    title = parameter_name = "penalty"
    options = {"Physical": Q(mental=False), "Mental": Q(mental=True)}


class ContagionFilter(_NamedFilter):
    title = parameter_name = "contagion"
    options = {"Contagious": Q(contagion__gt=0), "Not contagious": Q(contagion=0)}


class RouteFilter(_NamedFilter):
    title = parameter_name = "route"
    options = {route.label: Q(routes__contains=route.value) for route in Route}


class AntidoteFilter(_NamedFilter):
    title = parameter_name = "antidote"
    options = {"Has one": ~Q(antidote=""), "Has none": Q(antidote="")}


class CategoryFilter(_NamedFilter):
    title = parameter_name = "category"
    options = {each.label: Q(category=each.value) for each in Category}


class ToneFilter(_NamedFilter):
    title = parameter_name = "tone"
    options = {each.label: Q(tone=each.value) for each in Tone}


class RulesetFilter(_NamedFilter):
    title = parameter_name = "ruleset"
    options = {"Any": Q(ruleset="")} | {
        title: Q(ruleset=name) for name, title in ruleset_titles().items()
    }
