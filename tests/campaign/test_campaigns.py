from datetime import timedelta

import pytest
from django.urls import reverse

from campaigns import tasks
from campaigns.models import Campaign, Role
from campaigns.services.campaign import archiving
from campaigns.services.campaign.preferences import change_preferences
from campaigns.services.clock import controls
from campaigns.services.errors import Refusal
from campaigns.sheets.campaign.home import CampaignLists, campaign_lists
from campaigns.timekeeping.pace import RealTime
from rules.quantities.durations import HOUR
from tests.support.table import board, now, skip


def save_settings(client, campaign, **changes):
    data = {"name": "The Short Cut", "ruleset": campaign.ruleset, **changes}
    return client.post(reverse("settings", args=[campaign.id]), data)


def test_whoever_starts_a_campaign_is_its_gm(client_for, outsider):
    client_for(outsider).post(reverse("new_campaign"), {"name": "Fens", "ruleset": "cairn-hill"})
    member = outsider.memberships.get()
    assert (member.role, member.campaign.name, member.campaign.ruleset) == (
        Role.GM,
        "Fens",
        "cairn-hill",
    )


def test_a_campaigns_name_stays_text(client_for, gm):
    change_preferences(gm, name="<b>Bold</b>")
    for path in ("/", reverse("delete_campaign", args=[gm.campaign_id])):
        page = client_for(gm).get(path).text
        assert "&lt;b&gt;Bold" in page
        assert "<b>" not in page


def test_saving_settings_leaves_other_columns_alone_and_wakes_open_pages(campaign, gm):
    Campaign.objects.update(round_length=6)
    change_preferences(gm, imperial=True)
    saved = Campaign.objects.get()
    assert (saved.imperial, saved.round_length) == (True, 6)
    assert saved.revision > campaign.revision


def test_invalid_settings_keep_what_was_typed_and_change_nothing(client_for, campaign, gm):
    page = save_settings(client_for(gm), campaign, name="x" * 81, imperial="on").text
    assert 'id="id_name_error"' in page
    assert "x" * 81 in page
    assert not Campaign.objects.get().imperial


def test_an_archived_campaign_refuses_changes_until_it_is_reopened(client_for, campaign, gm):
    client = client_for(gm)
    client.post(reverse("archive_campaign", args=[campaign.id]))
    save_settings(client, campaign)
    assert [line.name for line in campaign_lists(gm.user).archived] == ["The Long Pass"]
    client.post(reverse("reopen_campaign", args=[campaign.id]))
    save_settings(client, campaign)
    assert [line.name for line in campaign_lists(gm.user).playing] == ["The Short Cut"]


def test_a_deleted_campaign_vanishes_until_its_gm_restores_it(client_for, campaign, gm, co_gm):
    people_page = reverse("people", args=[campaign.id])
    restore = reverse("restore_campaign", args=[campaign.id])
    assert (
        restore
        in client_for(gm).post(reverse("delete_campaign", args=[campaign.id]), follow=True).text
    )
    client_for(co_gm).post(restore)
    assert campaign_lists(co_gm.user) == CampaignLists()
    assert client_for(gm).get(people_page).status_code == 404
    client_for(gm).post(restore)
    assert client_for(co_gm).get(people_page).status_code == 200


def test_a_co_gm_cannot_restore_by_being_gm_elsewhere(client_for, campaign, gm, co_gm):
    client_for(co_gm).post(reverse("new_campaign"), {"name": "Fens", "ruleset": "totte"})
    archiving.delete_campaign(gm)
    with pytest.raises(Refusal):
        archiving.restore_campaign(co_gm.user, campaign.id)


def test_a_deleted_campaign_is_erased_after_thirty_days(campaign, gm, ada, time_machine):
    time_machine.move_to(campaign.created_at, tick=False)
    archiving.archive_campaign(gm)
    archiving.delete_campaign(gm)
    time_machine.shift(timedelta(days=30, seconds=-1))
    tasks.purge()
    assert campaign_lists(gm.user).deleted
    time_machine.shift(1)
    with pytest.raises(Refusal):
        archiving.restore_campaign(gm.user, campaign.id)
    tasks.purge()
    assert not Campaign.objects.exists()


def test_the_ruleset_can_change_until_play_begins(client_for, campaign, gm, ada):
    client = client_for(gm)
    save_settings(client, campaign, ruleset="cairn-hill")
    skip(gm, "1h")
    save_settings(client, campaign, ruleset="damage-points", name="Renamed")
    saved = Campaign.objects.get()
    assert (saved.ruleset, saved.name) == ("cairn-hill", "Renamed")


def test_a_damage_points_game_names_its_own_points(client_for, campaign, gm):
    change_preferences(gm, ruleset="damage-points")
    words = {"points_name": "Hit Points", "endurance_name": "Grit"}
    save_settings(client_for(gm), campaign, ruleset="damage-points", **words)
    assert Campaign.objects.values(*words).get() == words


@pytest.mark.parametrize("way", ["archived", "deleted"])
def test_time_spent_put_away_is_never_charged(campaign, gm, ada, time_machine, way):
    put_away, bring_back = {
        "archived": (archiving.archive_campaign, lambda: archiving.reopen_campaign(gm)),
        "deleted": (
            archiving.delete_campaign,
            lambda: archiving.restore_campaign(gm.user, campaign.id),
        ),
    }[way]
    time_machine.move_to(campaign.created_at, tick=False)
    controls.set_pace(gm, RealTime(HOUR), start=True)
    time_machine.shift(timedelta(hours=2))
    put_away(gm)
    time_machine.shift(timedelta(days=9))
    bring_back()
    assert (now(gm), board(gm).clock.status) == (2 * HOUR, "paused")
