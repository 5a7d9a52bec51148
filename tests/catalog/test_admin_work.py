import pytest
from django.contrib.admin.models import CHANGE, LogEntry
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns import tasks
from campaigns.catalog.cells import cells_of
from campaigns.catalog.importing import import_rows
from campaigns.catalog.problems import MOST_ENTRIES
from campaigns.models import Disease
from campaigns.models.keys import new_key
from campaigns.services.clock.controls import by, skip
from campaigns.services.members.accounts import delete_account
from rules.quantities.durations import DAY
from tests.catalog.conftest import DISEASES, admin_url, as_read, make_disease, rows_of

pytestmark = pytest.mark.both_databases

LIST = admin_url("changelist")


@pytest.fixture
def client(client_for, gm):
    return client_for(gm)


def add(client, campaign, **fields):
    usual = {"name": "Flux", "strength": 5, "healing": "1d", "contagion": 0}
    return client.post(admin_url("add"), usual | {"catalog": campaign.pk} | fields)


def upload(client, campaign, text):
    file = SimpleUploadedFile("a.csv", text.encode())
    return client.post(admin_url("import"), {"catalog": campaign.pk, "file": file})


def listed(client, kind="disease", **query):
    page = client.get(admin_url("changelist", kind=kind), query)
    return {entry.name for entry in page.context_data["cl"].result_list}


def test_the_board_and_the_catalog_link_to_each_other(client, campaign):
    board, catalog = reverse("board", args=[campaign.pk]), reverse("admin:index")
    assert f'href="{catalog}"' in client.get(board).text
    assert f'href="{board}"' in client.get(catalog, follow=True).text


def test_a_gm_adds_an_entry_and_reads_it_back_as_typed(client, campaign):
    add(client, campaign, delay="36 hours")
    assert 'value="36 hours"' in client.get(admin_url("change", campaign.disease_set.get().pk)).text


def test_faults_are_shown_beside_their_fields_and_what_was_typed_stays(client, campaign, ague):
    page = add(client, campaign, name="AGUE", delay="1d4-5 days")
    assert page.context_data["adminform"].form.errors.keys() == {"name", "delay"}
    assert 'value="1d4-5 days"' in page.text
    assert campaign.disease_set.count() == 1


def test_a_poisons_routes_are_ticked(client, campaign):
    fields = {"name": "Gall", "strength": 3, "healing": "1d", "routes": ["touch", "blood"]}
    fields |= {"catalog": campaign.pk, "per_doubling": 2, "antidote_factor": 10}
    client.post(admin_url("add", kind="poison"), fields)
    gall = campaign.poison_set.get()
    assert gall.routes == "blood, touch"
    assert client.get(admin_url("change", gall.pk, kind="poison")).text.count(" checked") == 2


def test_search_and_filters_narrow_the_list(client, campaign, ague):
    assert listed(client, catalog=campaign.pk) == {"Ague"}
    assert listed(client, q="fleas") == {"Bubonic plague"}
    assert listed(client, course="Progressive", strength="7 and up") == {"Pneumonic plague"}
    assert listed(client, "poison", route="Inhaled", antidote="Has one") == {"Charcoal fumes"}


def test_a_copy_opens_for_editing_and_a_second_overwrites_nothing(client, campaign, cold):
    campaign.name = "100% Pass"
    campaign.save()
    action = {"action": f"copy_to_{campaign.pk}", "_selected_action": cold.pk}
    response = client.post(LIST, action)
    copy = campaign.disease_set.get()
    assert (response.url, cells_of(copy)) == (admin_url("change", copy.pk), cells_of(cold))
    campaign.disease_set.update(strength=9)
    assert "1 not copied" in client.post(LIST, action, follow=True).text
    assert campaign.disease_set.get().strength == 9


def test_an_import_writes_nothing_until_its_preview_is_confirmed(client, campaign):
    preview = upload(client, campaign, DISEASES)
    assert "2 new, 0 changed" in preview.text
    assert not campaign.disease_set.exists()
    client.post(admin_url("import"), {"catalog": campaign.pk, "rows": preview.context_data["rows"]})
    exported = client.get(admin_url("export"), {"catalog": campaign.pk, "format": "xlsx"})
    assert as_read(exported.content, "a.xlsx") == as_read(DISEASES)[::-1]
    assert "the-long-pass-diseases.xlsx" in exported["Content-Disposition"]


def test_a_bad_upload_names_the_cell_and_its_text_stays_text(client, campaign):
    page = upload(client, campaign, "name,strength,healing\nFlux,<b>,1d").text
    assert "Row 2, strength (cell B2): “&lt;b&gt;”" in page


def test_the_list_takes_as_many_queries_for_many_entries_as_for_few(client, campaign, ague):
    client.get(LIST)
    with CaptureQueriesContext(connection) as few:
        client.get(LIST)
    count = len(few)
    for number in range(10):
        make_disease(campaign, f"Ill {number}")
    with CaptureQueriesContext(connection) as many:
        client.get(LIST)
    assert len(many) == count


def test_a_full_catalog_can_be_deleted_in_one_go(client, campaign):
    lines = "".join(f"Ill {n},5,1d\n" for n in range(MOST_ENTRIES))
    changes = import_rows(Disease, campaign, rows_of(f"name,strength,healing\n{lines}"))
    chosen = [change.entry.pk for change in changes]
    client.post(LIST, {"action": "delete_selected", "_selected_action": chosen, "post": "yes"})
    assert not campaign.disease_set.exists()


def test_history_is_dated_in_the_gms_own_time_zone(client, gm, campaign):
    gm.user.time_zone = "Asia/Tokyo"
    gm.user.save()
    add(client, campaign)
    LogEntry.objects.update(action_time="2026-03-01T20:15Z")
    page = client.get(admin_url("history", campaign.disease_set.get().pk)).text
    assert "March 2, 2026, 5:15 a.m." in page


def test_editing_or_deleting_an_entry_leaves_the_ill_as_they_are(client, gm, campaign, ada):
    ague = make_disease(campaign, delay="1 day")
    exposure = {"who": ada, "entry": ague.pk, "roll": 4, "key": new_key()}
    client.post(reverse("action", args=[campaign.pk, "disease"]), exposure)
    deadlier = {"name": "Ague", "strength": 20, "healing": "1 hour", "contagion": 0}
    client.post(admin_url("change", ague.pk), deadlier)
    assert campaign.disease_set.get().strength == 20
    client.post(admin_url("delete", ague.pk), {"post": "yes"})
    assert not campaign.disease_set.exists()
    skip(gm, by(2 * DAY))
    assert campaign.wounds.get().pain == 2
    call_command("verify")


def test_an_entrys_history_goes_with_its_campaign(gm, rival, campaign, ague):
    kept = make_disease(rival.campaign, "Salt rash")
    for entry in (ague, kept):
        LogEntry.objects.log_actions(gm.user_id, [entry], CHANGE)
    campaign.delete()
    tasks.purge()
    assert [each.object_id for each in LogEntry.objects.all()] == [kept.pk]


@pytest.mark.parametrize(
    ("meddle", "now"),
    [
        (lambda campaign: campaign.disease_set.update(strength=9), "strength: 9 → 5"),
        (lambda campaign: campaign.disease_set.all().delete(), "2 new"),
        (lambda campaign: make_disease(campaign, "Flux"), "strength: 5 → 3"),
    ],
)
def test_an_import_whose_entries_have_changed_is_previewed_again(
    client, campaign, ague, meddle, now
):
    def confirm(preview):
        form = {"catalog": campaign.pk, "rows": preview.context_data["rows"]}
        return client.post(admin_url("import"), form)

    preview = upload(client, campaign, "name,strength,healing\nAgue,5,2 days\nFlux,3,2 days")
    assert "1 new, 0 changed, 1 unchanged" in preview.text
    meddle(campaign)
    meddled = list(campaign.disease_set.values())
    again = confirm(preview)
    assert list(campaign.disease_set.values()) == meddled
    assert "Nothing was imported" in again.text
    assert now in again.text
    confirm(again)
    assert list(campaign.disease_set.values_list("strength", flat=True)) == [5, 3]


def test_an_edit_of_another_entry_does_not_hold_up_an_import(client, campaign, ague):
    rows = upload(client, campaign, DISEASES).context_data["rows"]
    campaign.disease_set.update(strength=9)
    client.post(admin_url("import"), {"catalog": campaign.pk, "rows": rows})
    assert campaign.disease_set.count() == 3


def test_a_deleted_accounts_changes_stay_in_the_history_unsigned(client, client_for, co_gm):
    add(client_for(co_gm), co_gm.campaign)
    delete_account(co_gm.user)
    page = client.get(admin_url("history", co_gm.campaign.disease_set.get().pk)).text
    assert "<td>a deleted account</td>" in page
    assert "Added." in page
    assert "cole" not in page


def test_deleting_a_library_entry_is_refused_in_plain_words(client, ague, cold):
    form = {"action": "delete_selected", "_selected_action": [ague.pk, cold.pk], "post": "yes"}
    page = client.post(LIST, form, follow=True).text
    assert "Nothing was deleted: “Common cold” is in the library" in page
    assert Disease.objects.filter(pk__in=form["_selected_action"]).count() == 2
