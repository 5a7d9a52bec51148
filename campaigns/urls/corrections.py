from django.urls import include, path

from campaigns.views.characters import parties
from campaigns.views.history import amending, entries

in_a_campaign = [
    path("log/<slug:key>/", entries.entry, name="entry"),
    path("log/<slug:key>/undo/", entries.undo, {"restoring": False}, name="undo"),
    path("log/<slug:key>/undo/at-once/", entries.undo_at_once, name="undo_at_once"),
    path("log/<slug:key>/restore/", entries.undo, {"restoring": True}, name="restore"),
    path("log/<slug:key>/amend/", amending.amend, name="amend"),
    path("log/<slug:key>/hide/", entries.hide, name="hide_entry"),
    path("parties/", parties.manage, name="parties"),
    path("parties/<slug:one>/join/<slug:other>/", parties.join, name="join_parties"),
    path("parties/<slug:party>/call-off/", parties.call_off, name="call_off_join"),
]

urlpatterns = [path("c/<slug:campaign_id>/", include(in_a_campaign))]
