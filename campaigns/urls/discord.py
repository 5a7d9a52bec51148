from django.urls import path

from campaigns.discord.commands import views as commands
from campaigns.discord.settings_page import views as page

urlpatterns = [
    path("c/<campaign_id>/settings/discord/", page.webhook, name="webhook"),
    path("c/<campaign_id>/settings/discord/remove/", page.remove_webhook, name="remove_webhook"),
    path("discord/interactions", commands.interactions, name="discord_interactions"),
    path("discord/link/<slug:secret>/", commands.link, name="link_discord"),
    path("discord/account/", commands.account, name="discord_account"),
]
