import pytest

from campaigns.models import Campaign
from campaigns.services.campaign.preferences import change_preferences
from campaigns.services.clock import controls
from campaigns.sheets.posts.markup import in_parts, length_of
from campaigns.sheets.posts.summary import Summary
from rules.rulesets import RULESETS
from tests.alerts.helpers import infect
from tests.posts.helpers import blizzard, bookmark, seen_by, status, summary
from tests.support.table import act, add, card, skip


@pytest.fixture(autouse=True)
def _fixed_dice(gm):
    Campaign.objects.update(seed="summary")
    controls.change_settings(gm, safety_stop=False)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_twelve_day_trek_is_short_and_tells_of_its_blizzard(gm, player, ruleset):
    change_preferences(gm, ruleset=ruleset, open_figures=True)
    for name in ("Ada", "Bo", "Cy", "Di", "Ed"):
        add(gm, name, player if name == "Ada" else None, key=name.lower())
    since = bookmark(player)
    skip(gm, "10d")
    blizzard(gm, "4h")
    skip(gm, "2d")
    lines = summary(player, since)
    assert lines[0] == "The party, Day 13, 08:00 (since Day 1)"
    assert lines[1] == "Day 11 · Blizzard."
    assert len(lines) <= 7
    assert len("\n".join(lines)) < 1000


@pytest.mark.parametrize("span", ["1h", "12d"])
def test_a_span_of_any_length_costs_four_queries(gm, player, ada, django_assert_num_queries, span):
    since = bookmark(player)
    blizzard(gm, "1d")
    skip(gm, span)
    seen = seen_by(player)
    with django_assert_num_queries(4):
        assert Summary(*seen, since).sheet


def test_it_tells_the_net_change_and_what_is_next(gm, player, ada, bo):
    act(gm, "wound", who=ada, name="Kick", kind="closed", pain=1)
    since = bookmark(player)
    act(gm, "wound", who=ada, name="Cut", kind="open", pain=2)
    skip(gm, "1h")
    assert summary(player, since) == [
        "The party, Day 1, 09:00",
        "Ada: hurt → badly hurt · penalty −1 → −5"
        " · new: Cut (serious) · next: Cut critical (10:00)",
    ]


def test_what_came_and_went_is_told_and_an_uneventful_span_is_not(gm, player, ada):
    since = bookmark(player)
    infect(gm, ada, delay="0", diagnosed=True)
    skip(gm, "5d")
    assert summary(player, since)[1:] == ["Ada: fit · over: Marsh fever"]
    since = bookmark(player)
    skip(gm, "5d")
    assert summary(player, since) == []


def test_repeats_are_counted(gm, player, ada):
    since = bookmark(player)
    for _ in range(3):
        blizzard(gm, "1min")
        skip(gm, "2d")
    assert summary(player, since)[1] == "Day 1 to Day 5 · Blizzard. (3 times)"


def test_a_status_line_gives_the_real_cause_of_a_fall(gm, player, other_player):
    ada = add(gm, "Ada", player, key="ada", health=0)
    act(gm, "wound", who=ada, name="Rusty spear", kind="closed", pain=1)
    blizzard(gm, "9d")
    for _ in range(48):
        if card(gm, ada).state == "up":
            skip(gm, "1h")
    line = status(other_player)[-1]
    assert line.startswith(("Ada: down from frostbite", "Ada: down from hypothermia"))


def test_a_private_cause_is_not_named_until_the_campaign_makes_it_public(gm, other_player, ada, bo):
    infect(gm, ada, delay="0", pain=3, diagnosed=True)
    infect(gm, ada, delay="0", name="Grey rot")
    assert status(other_player)[2] == "Ada: badly hurt from something other than wounds"
    change_preferences(gm, open_figures=True)
    line = "Ada: badly hurt from marsh fever · penalty −5 · Marsh fever (serious)"
    assert status(other_player)[2] == line
    told = "\n".join(summary(other_player))
    assert "Marsh fever" in told
    assert "ailment" not in told


def test_long_text_comes_in_parts_that_end_with_a_line():
    lines = [f"{number} {'🩸' * 200}" for number in range(12)]
    parts = in_parts("\n".join(lines))
    assert [part.splitlines() for part in parts] == [lines[:4], lines[4:8], lines[8:]]
    assert max(map(length_of, in_parts("🩸 word " * 900))) < 2000


def test_a_line_of_today_is_dated_when_it_follows_another_days(gm, player, ada):
    since = bookmark(player)
    blizzard(gm, "10 min")
    skip(gm, "46h")
    act(gm, "begin_combat")
    act(gm, "end_combat")
    assert summary(player, since)[1:3] == ["Day 1 · Blizzard.", "Day 3, 06:00 · A fight."]


@pytest.mark.parametrize("secret", [False, True])
def test_a_span_with_too_many_events_says_so_and_has_the_right_net_change(
    gm, other_player, ada, bo, monkeypatch, secret
):
    monkeypatch.setattr("campaigns.sheets.posts.summary.MOST_EVENTS", 2)
    change_preferences(gm, open_figures=True)
    since = bookmark(other_player)
    act(gm, "wound", who=ada, name="Kick", kind="closed", pain=1)
    skip(gm, "1h")
    assert "Too much" not in str(summary(other_player, since))
    skip(gm, "1h")
    if secret:
        infect(gm, ada, delay="0")
    _, caveat, change = summary(other_player, since)
    assert caveat.endswith("For events before Day 1, 09:00, see the journal.")
    assert "new: Kick (light)" in change


def test_someone_who_is_only_hurt_by_the_cold_is_said_to_be(gm, other_player, ada, bo):
    since = bookmark(other_player)
    act(gm, "expose", who=ada, type="hypothermia", strength=3)
    while card(gm, ada).word == "fit":
        skip(gm, "1h")
    infect(gm, ada, delay="0", diagnosed=True)
    assert "Ada: hurt from hypothermia" in status(other_player)
    assert summary(other_player, since)[1:] == ["Ada: fit → hurt from hypothermia"]


def test_it_leaves_out_the_routines_turns_and_what_is_far_ahead(gm, player, ada):
    act(gm, "supply", food=3, water=900)
    since = bookmark(player)
    act(gm, "routine", blocks=[{"length": "24h", "exertion": "rest"}])
    assert summary(player, since)[1:] == [
        "08:00 · Daily routine: resting for 1 d.",
        "Ahead: The food runs out (Day 4)",
    ]


def test_the_status_counts_the_rounds_of_a_fight(gm, player, ada):
    act(gm, "begin_combat")
    controls.skip(gm, controls.one_round)
    assert status(player)[1] == "Round 2 of a fight"


def test_exhaustion_from_the_cold_is_news_to_the_party(gm, player, other_player):
    change_preferences(gm, ruleset="hit-points")
    ada = add(gm, "Ada", player, key="ada", save_con=-5)
    since = bookmark(other_player)
    blizzard(gm, "1d")
    while card(gm, ada).standing != "exhausted":
        skip(gm, "1h")
    assert "Ada: fit → exhausted" in summary(other_player, since)
