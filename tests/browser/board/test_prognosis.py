import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.playing import card
from tests.support.table import act


@pytest.fixture
def board_url(gm, ada, bo):
    act(gm, "wound", who=ada, kind="open", pain=3, name="Wolf bite", tags=["bite"])
    return reverse("board", args=[gm.campaign_id])


def test_a_gm_previews_a_skip_is_held_and_treats_with_one_click(open_page, gm, board_url):
    page = open_page(gm, board_url)
    expect(page.locator("#dangers")).to_contain_text("wolf bite turns critical in 1 h")
    page.locator("#skip summary").click()
    page.get_by_label("Skip by, or to").fill("2 days")
    expect(page.locator("#skip-preview")).to_contain_text("The safety stop will hold it after 1 h")
    page.get_by_role("button", name="Skip ahead").click()
    expect(page.locator("#dangers")).to_contain_text("If nothing is done for Ada")
    page.get_by_role("button", name="Bo treats it").click()
    expect(page.locator("#hold")).to_contain_text("The danger has been seen to")
    expect(card(page, "Ada")).to_contain_text("with a treatment under way")


def test_the_courses_drawn_outlast_a_change_of_healer(open_page, gm, board_url):
    page = open_page(gm, board_url)
    line = card(page, "Ada").locator("polyline.course-marching")
    card(page, "Ada").get_by_label("Marching on").check()
    expect(line).to_be_visible()
    card(page, "Ada").get_by_label("Healer").select_option(label="Ada · 0%")
    expect(card(page, "Ada")).to_contain_text("by Ada, who keeps at it")
    expect(line).to_be_visible()
    card(page, "Ada").get_by_label("Marching on").uncheck()
    expect(line).to_be_hidden()


@pytest.mark.smoke
def test_a_player_reads_it_on_a_phone(open_page, player, board_url, assert_accessible):
    page = open_page(player, board_url, "phone")
    expect(page.get_by_role("heading", name="Prognosis for Ada")).to_be_visible()
    assert_accessible(page)
