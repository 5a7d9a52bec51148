import pytest
from django.contrib.admin.models import LogEntry
from playwright.sync_api import expect

from campaigns.models import Campaign
from tests.catalog.conftest import DISEASES, admin_url, make_disease

# The list's table scrolls within its own frame.
STICKING_OUT = """width => [...document.querySelectorAll("#container *:not(.results *)")]
    .filter((each) => each.getBoundingClientRect().right > width + 1)
    .map((each) => each.cloneNode().outerHTML)"""


@pytest.mark.parametrize("screen", ["laptop", "phone"])
def test_a_gm_copies_edits_and_deletes_a_poison(open_page, assert_accessible, gm, screen):
    page = open_page(gm, admin_url("changelist", kind="poison"), screen)
    assert_accessible(page)
    page.get_by_role("link", name="Cobra venom").click()
    expect(page.get_by_role("heading", name="Health 3: 100% die")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Copy to The Long Pass").click()
    page.get_by_label("Delay").fill("1d4-5 days")
    page.get_by_role("button", name="Save and continue").click()
    expect(page.get_by_text("can come out below zero")).to_be_visible()
    assert_accessible(page)
    page.get_by_label("Delay").fill("36 hours")
    page.get_by_role("button", name="Save and continue").click()
    expect(page.get_by_text("was changed")).to_be_visible()
    page.get_by_role("link", name="History").click()
    expect(page.get_by_text("Changed Delay.")).to_be_visible()
    assert_accessible(page)
    page.go_back()
    page.get_by_role("link", name="Delete").click()
    expect(page.get_by_text("Are you sure")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Yes").click()
    expect(page.get_by_text("was deleted")).to_be_visible()


def test_a_gm_imports_a_file_and_exports_it(open_page, assert_accessible, gm):
    page = open_page(gm, admin_url("import"), "phone")
    assert_accessible(page)
    file = {"name": "ills.csv", "mimeType": "text/csv", "buffer": DISEASES.encode("cp1252")}
    page.get_by_label("File").set_input_files(file)
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_role("rowheader", name="Fièvre lente")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_text("Imported: 2 new")).to_be_visible()
    page.get_by_role("link", name="Export").click()
    expect(page.get_by_role("heading", name="Export diseases")).to_be_visible()
    assert_accessible(page)
    page.get_by_label("Catalog:").select_option(label="The Long Pass")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    assert "Fièvre lente" in download.value.path().read_text(encoding="utf-8")


def test_a_double_click_saves_once_and_untouched_notes_are_no_change(open_page, gm):
    ague = make_disease(gm.campaign, notes="From the fens.\nWorse at night.")
    page = open_page(gm, admin_url("change", ague.pk))
    page.get_by_label("Strength").fill("6")
    page.evaluate("addEventListener('submit', (e) => console.log(`sent: ${!e.defaultPrevented}`))")
    sent = []
    page.on("console", lambda message: sent.append(message.text))
    save = page.get_by_role("button", name="Save", exact=True)
    save.evaluate("button => { button.click(); button.click() }")
    expect(page.get_by_text("was changed")).to_be_visible()
    assert sent == ["sent: true", "sent: false"]
    assert [each.get_change_message() for each in LogEntry.objects.all()] == ["Changed Strength."]


@pytest.mark.parametrize("screen", ["laptop", "phone"])
def test_long_names_push_nothing_off_the_screen(open_page, gm, screen):
    Campaign.objects.update(name="W" * 80)
    entry = make_disease(gm.campaign, "M" * 60)
    LogEntry.objects.log_actions(gm.user_id, [entry], 1)
    library = type(entry).objects.filter(campaign=None).first()
    paths = [admin_url(name) for name in ("changelist", "add", "import", "export")]
    paths += [admin_url(name, entry.pk) for name in ("change", "history", "delete")]
    page, too_wide = open_page(gm, "/", screen), {}
    for path in [*paths, admin_url("change", library.pk)]:
        page.goto(path)
        if sticking_out := page.evaluate(STICKING_OUT, page.viewport_size["width"]):
            too_wide[path] = sticking_out
    assert too_wide == {}
