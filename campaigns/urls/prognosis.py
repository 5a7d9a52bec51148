from django.urls import path

from campaigns.views.board import prognosis

urlpatterns = [
    path("c/<slug:campaign_id>/dangers/", prognosis.dangers, name="dangers"),
    path("c/<slug:campaign_id>/prognosis/", prognosis.prognosis, name="prognosis"),
    path("c/<slug:campaign_id>/clock/skip/preview/", prognosis.skip_preview, name="skip_preview"),
]
