from django.urls import include, path

from campaigns.views import clock
from campaigns.views.actions import one_click, panel, plans
from campaigns.views.board import journal, page
from campaigns.views.characters import editing, moving_in

in_a_campaign = [
    path("", page.board, name="board"),
    path("poll/", page.poll, name="poll"),
    path("view-as/", page.view_as, name="view_as"),
    path("do/<slug:do>/", panel.action, name="action"),
    path("do/<slug:do>/odds/", panel.action_odds, name="action_odds"),
    path("plans/new/", plans.new_plan, name="new_plan"),
    path("plans/<slug:key>/", plans.change_plan, name="change_plan"),
    path("plans/<slug:key>/settle/", plans.settle_plan, name="settle_plan"),
    path("move/", one_click.move, name="move"),
    path("clock/", one_click.move_clock, name="move_clock"),
    path("clock/skip/", clock.skip, name="skip"),
    path("settings/clock/", clock.clock_settings, name="clock_settings"),
    path("journal/", journal.journal, name="journal"),
    path("journal/routine/", journal.journal_fold, name="journal_fold"),
    path("characters/", editing.roster, name="characters"),
    path("characters/new/", editing.new_character, name="new_character"),
    path("characters/several/", moving_in.new_characters, name="new_characters"),
    path("characters/claim/", moving_in.claim_character, name="claim_character"),
    path("characters/<slug:who>/", editing.character, name="character"),
    path("characters/<slug:who>/edit/", editing.edit_character, name="edit_character"),
    path("characters/<slug:who>/retire/", editing.retire_character, name="retire_character"),
]

urlpatterns = [path("c/<slug:campaign_id>/", include(in_a_campaign))]
