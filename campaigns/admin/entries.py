"""What the admins of diseases, poisons and effects share: above all, who reaches which rows."""

from functools import partial
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.actions import delete_selected
from django.db.models import Case, QuerySet, Value, When
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import URLPattern, path

from campaigns.admin import files
from campaigns.admin.access import access_of
from campaigns.admin.copying import copy_actions
from campaigns.admin.forms import EntryForm
from campaigns.models import Entry


class EntryAdmin(admin.ModelAdmin[Entry]):
    form = EntryForm
    actions = ["delete_selected"]
    list_per_page = 50
    show_facets = admin.ShowFacets.NEVER
    change_list_template = "admin/catalog/list.html"
    change_form_template = "admin/catalog/entry.html"
    outlook_template: str

    def outlook_of(self, entry: Any) -> dict[str, Any]:
        """What the entry does to someone who gets no help, for `outlook_template`."""
        raise NotImplementedError

    def get_queryset(self, request: HttpRequest) -> QuerySet[Entry]:
        access = access_of(request)
        names = [When(campaign=key, then=Value(name)) for key, name in access.names.items()]
        entries = super().get_queryset(request).filter(access.scope)
        return entries.annotate(catalog_name=Case(*names, default=Value("Library")))

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Entry:
        if entry := super().get_object(request, object_id):
            return entry
        raise Http404

    def has_view_permission(self, request: HttpRequest, obj: Entry | None = None) -> bool:
        return True  # the site admits only GMs, and `get_queryset` only their rows

    def has_add_permission(self, request: HttpRequest) -> bool:
        return bool(access_of(request).writable)

    def has_change_permission(self, request: HttpRequest, obj: Entry | None = None) -> bool:
        return access_of(request).may_change(obj) if obj else self.has_add_permission(request)

    def has_delete_permission(self, request: HttpRequest, obj: Entry | None = None) -> bool:
        return self.has_change_permission(request, obj)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Allow only the filters on the page: an address must not be able to probe
        other columns.
        """
        return lookup in {getattr(each, "parameter_name", None) for each in self.list_filter}

    def get_urls(self) -> list[URLPattern]:
        pages = {"import": files.import_view, "export": files.export_view}
        own = [
            path(
                f"{page}/",
                self.admin_site.admin_view(partial(view, self)),
                name=f"campaigns_{self.opts.model_name}_{page}",
            )
            for page, view in pages.items()
        ]
        return own + [pattern for pattern in super().get_urls() if pattern.name]

    def get_actions(self, request: HttpRequest) -> dict[str, Any]:
        return copy_actions(request) | super().get_actions(request)

    def get_form(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        form = super().get_form(request, *args, **kwargs)
        return type(form.__name__, (form,), {"access": access_of(request)})

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        title = str(self.opts.verbose_name_plural).capitalize()
        return super().changelist_view(request, {"title": title})

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        # A form with errors has left some of what was typed on its instance.
        if context["original"] and not context["errors"]:
            context["outlook"] = self.outlook_of(context["original"])
            context["outlook_template"] = self.outlook_template
        return super().render_change_form(request, context, *args, **kwargs)

    @admin.action(permissions=["delete"], description="Delete selected %(verbose_name_plural)s")
    def delete_selected(self, request: HttpRequest, chosen: QuerySet[Entry]) -> HttpResponse | None:
        """Delete the entries that the user may delete, or say why not.

        Django's own refusal would speak of related objects and permissions.
        """
        kept = next((each for each in chosen if not access_of(request).may_change(each)), None)
        if kept is None:
            return delete_selected(self, request, chosen)
        why = (
            "belongs to an archived campaign, which cannot be changed"
            if kept.campaign_id
            else "is in the library, which every campaign shares and only the site’s owner changes"
        )
        messages.error(request, f"Nothing was deleted: “{kept}” {why}.")
        return None

    @admin.display(ordering="catalog_name")
    def catalog(self, entry: Any) -> str:
        return str(entry.catalog_name)

    @admin.display(description="name", ordering="folded_name")
    def title(self, entry: Entry) -> str:
        return entry.name
