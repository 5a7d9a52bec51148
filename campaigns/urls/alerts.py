from django.urls import path

from campaigns.views.alerts import inbox, webhook

urlpatterns = [
    path("alerts/", inbox.alerts, name="alerts"),
    path("alerts/stop/<token>/", inbox.stop_emails, name="stop_emails"),
    path("c/<campaign_id>/settings/alerts/", inbox.alert_settings, name="alert_settings"),
    path("c/<campaign_id>/settings/discord/", webhook.webhook, name="webhook"),
    path("c/<campaign_id>/settings/discord/remove/", webhook.remove_webhook, name="remove_webhook"),
]
