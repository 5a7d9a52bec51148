from django.urls import path

from campaigns.views.campaign import rulebook

urlpatterns = [
    path("c/<campaign_id>/rules/", rulebook.rules, name="rules"),
    path("c/<campaign_id>/settings/house-rules/", rulebook.house_rules, name="house_rules"),
]
