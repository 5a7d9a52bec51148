from django.urls import include, path

from campaigns.views.actions import situations

in_a_campaign = [
    path("presets/begin/", situations.begin_preset, name="begin_preset"),
    path("presets/save/", situations.save_preset, name="save_preset"),
    path("presets/<slug:preset>/delete/", situations.delete_preset, name="delete_preset"),
    path("situations/end/", situations.end_situation, name="end_situation"),
]

urlpatterns = [path("c/<slug:campaign_id>/", include(in_a_campaign))]
