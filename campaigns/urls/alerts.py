from django.urls import path

from campaigns.views.alerts import inbox

urlpatterns = [
    path("alerts/", inbox.alerts, name="alerts"),
    path("alerts/stop/<token>/", inbox.stop_emails, name="stop_emails"),
    path("c/<campaign_id>/settings/alerts/", inbox.alert_settings, name="alert_settings"),
]
