from django.urls import include, path

from campaigns.views.actions import notes
from campaigns.views.board import posts
from campaigns.views.characters import sharing
from campaigns.views.requests import asking, inbox

in_a_campaign = [
    path("ask/", asking.own_move, name="own_move"),
    path("ask/<slug:who>/<slug:do>/", asking.ask, name="ask"),
    path("requests/<slug:key>/approve/", inbox.approve_request, name="approve_request"),
    path("requests/<slug:key>/decline/", inbox.decline_request, name="decline_request"),
    path("requests/<slug:key>/withdraw/", inbox.withdraw_request, name="withdraw_request"),
    path("settings/requests/", inbox.request_settings, name="request_settings"),
    path("notes/new/", notes.new_note, name="new_note"),
    path("notes/<slug:key>/", notes.edit_note, name="edit_note"),
    path("notes/<slug:key>/withdraw/", notes.withdraw_note, name="withdraw_note"),
    path("post/", posts.post_text, name="post_text"),
    path("characters/<slug:who>/share/", sharing.share_link, name="share_link"),
]

urlpatterns = [
    path("c/<slug:campaign_id>/", include(in_a_campaign)),
    path("shared/<slug:token>/", sharing.shared, name="shared"),
    path("shared/<slug:token>/poll/", sharing.shared_poll, name="shared_poll"),
]
