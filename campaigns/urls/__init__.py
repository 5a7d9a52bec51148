from django.urls import include, path

from campaigns.admin import catalog_site

urlpatterns = [
    path("", include("campaigns.urls.table")),  # first, since nearly every request is a poll
    path("", include("campaigns.urls.accounts")),
    path("", include("campaigns.urls.api")),
    path("", include("campaigns.urls.alerts")),
    path("", include("campaigns.urls.bundles")),
    path("", include("campaigns.urls.calendar")),
    path("", include("campaigns.urls.campaigns")),
    path("", include("campaigns.urls.corrections")),
    path("", include("campaigns.urls.discord")),
    path("", include("campaigns.urls.fights")),
    path("", include("campaigns.urls.prognosis")),
    path("", include("campaigns.urls.rulebook")),
    path("", include("campaigns.urls.players")),
    path("", include("campaigns.urls.situations")),
    path("", include("campaigns.urls.transfer")),
    path("admin/", catalog_site.urls),
    path("", include("campaigns.urls.health")),
]
