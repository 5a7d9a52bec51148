from django.urls import include, path

from campaigns.views.fights import ending, foes, screen

in_a_campaign = [
    path("fight/odds/", screen.attack_odds, name="attack_odds"),
    path("fight/strike/", screen.strike, name="strike"),
    path("fight/approve/", screen.approve_blows, name="approve_blows"),
    path("fight/begin/", ending.begin_fight, name="begin_fight"),
    path("fight/end/", ending.end_fight, name="end_fight"),
    path("fight/aftermath/", ending.aftermath, name="aftermath"),
    path("foes/", foes.add_foes, name="add_foes"),
    path("foes/<slug:key>/forget/", foes.forget_foe_kind, name="forget_foe_kind"),
    path("characters/<slug:who>/attacks/", foes.saved_attacks, name="saved_attacks"),
]

urlpatterns = [path("c/<slug:campaign_id>/", include(in_a_campaign))]
