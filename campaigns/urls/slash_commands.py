from django.urls import path

from campaigns.discord.commands import views

urlpatterns = [
    path("discord/interactions", views.interactions, name="discord_interactions"),
    path("discord/link/<slug:secret>/", views.link, name="link_discord"),
    path("discord/account/", views.account, name="discord_account"),
]
