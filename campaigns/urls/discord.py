from django.urls import path

from campaigns.discord.commands.views import account, interactions, link
from campaigns.discord.settings_page.views import remove_webhook, webhook

urlpatterns = [
    path("c/<campaign_id>/settings/discord/", webhook, name="webhook"),
    path("c/<campaign_id>/settings/discord/remove/", remove_webhook, name="remove_webhook"),
    path("discord/interactions", interactions, name="discord_interactions"),
    path("discord/link/<slug:secret>/", link, name="link_discord"),
    path("discord/account/", account, name="discord_account"),
]
