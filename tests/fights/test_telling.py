"""How the pages, posts, alerts and files tell of a fight."""

import re

import pytest
from django.urls import reverse

from campaigns.discord.commands.outcomes import say_lines
from campaigns.services.campaign.founding import change_ruleset
from campaigns.services.campaign.preferences import change_preferences
from campaigns.services.characters.parties import split
from campaigns.services.fights.foes import add_foes
from campaigns.services.history import changes, corrections
from campaigns.services.posts import mark_posted
from campaigns.sheets.fights.rounds import round_lines
from campaigns.sheets.journal.lines import lines_of
from campaigns.sheets.journal.passages import Passage
from campaigns.sheets.posts.news import ROUND
from campaigns.sheets.visibility import Viewer, Visibility
from campaigns.transfer.journal_files import journal_as_csv, journal_as_markdown
from campaigns.views.history.reviewing import review_of
from rules.events import Event, Kind
from rules.facts import fact
from rules.rulesets import RULESETS
from tests.actions.test_forms import words
from tests.alerts.helpers import alerts
from tests.fights.helpers import LIGHT_BLOW, arm, strike
from tests.posts.helpers import seen_by
from tests.requests.helpers import path, post
from tests.support.table import act, board, campaign_state


@pytest.fixture
def page(gm, client_for):
    return lambda member, name: client_for(member).get(reverse(name, args=[gm.campaign_id]))


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_attacker_comes_first_unless_hidden(gm, player, ada, page, ruleset):
    change_ruleset(gm, ruleset)
    for name, hidden in [("Ogre", False), ("Lurker", True)]:
        (foe,) = add_foes(gm, name, {}, hidden=hidden)
        strike(gm, foe, arm(gm, foe, "Club", **LIGHT_BLOW[ruleset]), ada)

    def attackers(member):
        return re.findall(r"(\w+) hits Ada with Club: \w", words(page(member, "journal")))

    assert attackers(gm) == ["Lurker", "Ogre"]
    assert attackers(player) == ["Something", "Ogre"]


def test_a_blow_reads_alike_wherever_it_is_told(gm, player, ada, page):
    (ogre,) = add_foes(gm, "Ogre", {})
    strike(gm, ogre, arm(gm, ogre, "Club", kind="open", pain=1), ada)
    said = "Ogre hits Ada with Club: light, open."
    visibility = Visibility(Viewer.of(player))
    assert said in words(page(player, "journal"))
    assert f"** {said}" in journal_as_markdown(visibility).decode()
    assert f'"Ada","{said}"' in journal_as_csv(visibility).decode()
    answer = "\n".join(say_lines(board(player).journal))
    assert "- **Ogre** hits **Ada** with Club: light, open." in answer

    mark_posted(player, campaign_state(gm).live[0].id, post(player).stamp)
    corrections.commit(gm, changes.undoing(board(gm).journal[0].action, ""))
    player.refresh_from_db()
    assert f"No longer stands: {said} (" in "\n".join(alerts(player)[-1])
    assert said in post(player).news


def test_a_corrections_preview_words_a_blow_as_the_journal_will(gm, ada):
    (ogre,) = add_foes(gm, "Ogre", {})
    strike(gm, ogre, arm(gm, ogre, "Club", kind="open", pain=1), ada)
    told = board(gm).journal[0]
    corrections.commit(gm, changes.undoing(told.action, ""))
    review = review_of(gm, corrections.preview(gm, changes.redoing(told.action, "")))
    assert [line.text for line in review.outcome] == [told.text]


def test_a_fight_that_has_split_leads_to_the_other_party(gm, ada, bo, page):
    add_foes(gm, "Goblin", {}, begin=True)
    scouts = split(gm, [bo], "Scouts")
    screen = page(gm, "board").text
    assert "Next round" in screen
    assert f"?party={scouts}" in screen


def test_one_who_bleeds_with_no_healer_is_not_said_to_be_fine(gm, ada, page):
    act(gm, "wound", who=ada, kind="open", pain=3)
    assert "They are getting worse" in words(page(gm, "aftermath"))


def test_one_who_is_fit_is_no_patient_after_a_fight(gm, ada, page):
    act(gm, "effect", who=ada, name="Curse", level=2, delay="1 day")
    assert "Nobody in the party needs care." in words(page(gm, "aftermath"))


def test_the_rounds_text_has_public_penalties_and_can_be_posted(gm, ada, page, client_for):
    add_foes(gm, "Goblin", {}, begin=True)
    act(gm, "wound", who=ada, kind="closed", pain=1)
    assert "Post to Discord" not in page(gm, "board").text
    gm.campaign.webhooks.create(address="http://127.0.0.1/api/webhooks/1/a")
    assert "Post to Discord" in page(gm, "board").text
    for open_figures in (False, True):
        change_preferences(gm, open_figures=open_figures)
        sent = client_for(gm).post(path("post_text", gm), {"discord": ROUND})
        assert words(sent).strip() == "It is on its way to Discord."
    assert [each.text for each in gm.campaign.outbox.order_by("pk")] == [
        "**Round 1**\nAda hurt\nGoblin fit",
        "**Round 1**\nAda hurt, penalty −1\nGoblin fit",
    ]


@pytest.mark.parametrize(
    ("ruleset", "told", "said"),
    [
        ("totte", fact("drinks"), "Drink deeply."),
        ("totte", fact("down"), "Go down."),
        ("totte", fact("up"), "Are up again."),
        ("totte", fact("gone"), "Hives is gone."),
        ("hit-points", fact("hit_die.spent", points=1), "Spend a hit die, and regain 1 hit point."),
    ],
)
def test_several_names_take_a_plural_verb(gm, ada, bo, ruleset, told, said):
    change_ruleset(gm, ruleset)
    event = Event(Kind.RULING, ada, "hives", fact=told)
    (line,) = lines_of(seen_by(gm)[0], [Passage(0, [ada, bo], event)])
    assert line.sentence() == f"Ada, Bo: {said}"


def test_the_first_round_leaves_out_what_came_before_it_in_the_same_second(gm, ada):
    act(gm, "drink", who=ada)
    act(gm, "begin_combat")
    lines = round_lines(*seen_by(gm), board(gm).fight)
    assert [line.text for line in lines] == ["A fight begins."]
