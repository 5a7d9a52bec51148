from playwright.sync_api import expect

from campaigns.services.clock import controls
from rules.pain.conditions import Conditions
from tests.support.table import act, body, campaign_state, now, skip


def test_a_backdated_treatment_saves_a_dead_character(open_page, assert_accessible, gm, ada, bo):
    controls.change_settings(gm, safety_stop=False)
    act(gm, "wound", who=ada, name="Wolf bite", kind="open", pain=2)
    skip(gm, "1d")
    page = open_page(gm, f"/c/{gm.campaign_id}/")
    panel, card = page.locator("#panel"), page.get_by_role("article", name="Ada")
    expect(card).to_contain_text("dead")

    panel.get_by_role("button", name="Care").click()
    expect(panel).to_contain_text("Nobody has anything that a healer could treat")
    panel.get_by_text("now", exact=True).click()
    panel.get_by_label("When").fill("Day 1 08:10")
    panel.get_by_label("When").press("Enter")
    expect(panel.get_by_label("What")).to_contain_text("Ada: Wolf bite (moderate)")
    expect(panel.locator("#odds")).to_contain_text("succeeds")
    panel.get_by_role("button", name="Preview").click()
    expect(panel).to_contain_text("Ada would be alive.")
    assert not body(gm, ada).alive
    assert_accessible(page)

    panel.get_by_role("button", name="Enter it late").dblclick()
    expect(card).to_contain_text("bound")
    expect(page.locator("#journal")).to_contain_text("entered late")
    assert gm.campaign.actions.filter(do="treat").count() == 1


def test_one_click_undoes_and_the_entry_s_page_restores_and_amends(
    open_page, assert_accessible, gm, ada
):
    act(gm, "wound", who=ada, name="Bruise", kind="closed", pain=2)
    page = open_page(gm, f"/c/{gm.campaign_id}/", "phone")
    page.get_by_role("button", name="Undo").dblclick()
    expect(page.locator("#journal")).to_contain_text("undone by gwen")
    assert Conditions.of(body(gm, ada)).conditions == []

    page.get_by_role("link", name="Restore it").click()
    page.get_by_role("link", name="Restore…").click()
    page.get_by_role("button", name="Restore it").click()
    page.get_by_role("link", name="Amend…").click()
    page.get_by_label("What").fill("Kick")
    page.get_by_label("Why").fill("it was the mule")
    page.get_by_role("button", name="Preview").click()
    assert_accessible(page)
    page.get_by_role("button", name="Amend it").click()
    expect(page.get_by_role("heading", name="Wound “Kick”: Ada")).to_be_visible()
    assert_accessible(page)


def test_scouts_split_off_and_rejoin_under_the_safety_stop(
    open_page, assert_accessible, gm, ada, bo, player
):
    page = open_page(gm, f"/c/{gm.campaign_id}/")
    page.get_by_role("link", name="Split up").click()
    page.get_by_label("Ada").check()
    page.get_by_label("Call them").fill("Scouts")
    page.get_by_role("button", name="Split them off").click()
    expect(page.get_by_role("article")).to_have_count(1)
    camp, scouts = campaign_state(gm).parties
    cut = act(gm, "wound", who=ada, name="Arrow", kind="open", pain=2)
    skip(gm, "1d", camp)

    page.get_by_role("link", name="Join, split or rename").click()
    assert_accessible(page)
    page.get_by_role("link", name="Join with Scouts").click()
    expect(page.get_by_text("The safety stop will hold it")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Join them").click()
    expect(page.get_by_text("The join is not finished.")).to_be_visible()
    assert 0 < now(gm, scouts) < now(gm, camp)

    act(gm, "heal", who=ada, target=cut, points=2)
    page.get_by_role("button", name="Carry on").click()
    expect(page.get_by_text("Scouts can now join The party.")).to_be_visible()
    page.get_by_role("link", name="Finish the join").click()
    page.get_by_role("button", name="Join them").dblclick()
    expect(page.get_by_role("article")).to_have_count(2)
    expect(page.get_by_role("navigation", name="Parties")).to_have_count(0)
