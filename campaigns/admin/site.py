from collections.abc import Callable
from typing import Any

from django.contrib.admin import AdminSite
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.urls import URLPattern, URLResolver, include, path
from django.views.generic import RedirectView

from campaigns.admin.access import access_of
from campaigns.views.throttling import posts_throttled


class CatalogSite(AdminSite):
    site_title = "Woundclock"
    enable_nav_sidebar = False
    empty_value_display = "none"

    def has_permission(self, request: HttpRequest) -> bool:
        """Being a GM is the permission; Django would send anyone else to its own sign-in form."""
        access = access_of(request)
        if not (access.members or access.owns_site):
            raise PermissionDenied("The catalogs are for GMs. Start a campaign to use them.")
        return True

    def admin_view(self, view: Callable[..., Any], cacheable: bool = False) -> Any:
        checked = posts_throttled(super().admin_view(view, cacheable))
        return login_required(checked, login_url="account_login")

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        return {"site_title": self.site_title, "is_popup": False, "access": access_of(request)}

    def get_urls(self) -> list[URLPattern | URLResolver]:
        """None of the usual doors: no sign-in form, autocomplete or list of recent changes."""
        to_diseases = RedirectView.as_view(
            pattern_name="admin:campaigns_disease_changelist", query_string=True
        )
        return [
            path("", self.admin_view(to_diseases), name="index"),
            path("jsi18n/", self.admin_view(self.i18n_javascript, cacheable=True), name="jsi18n"),
            *(
                path(f"{model._meta.verbose_name_plural}/", include(admin.urls))
                for model, admin in self._registry.items()
            ),
        ]
