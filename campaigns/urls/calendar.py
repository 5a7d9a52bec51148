from django.urls import path

from campaigns.views.campaign import calendar

urlpatterns = [
    path("c/<campaign_id>/settings/calendar/", calendar.calendar, name="calendar"),
    path("c/<campaign_id>/settings/calendar/preview/", calendar.preview, name="calendar_preview"),
    path("c/<campaign_id>/settings/calendar/import/", calendar.import_file, name="calendar_import"),
]
