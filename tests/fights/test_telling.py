"""How the pages, posts, alerts and files tell of a fight."""

import re

import pytest
from django.urls import reverse

from campaigns.discord.commands.outcomes import say_lines
from campaigns.services.campaign.founding import change_ruleset
from campaigns.services.characters.parties import split
from campaigns.services.fights.foes import add_foes
from campaigns.services.history import changes, corrections
from campaigns.services.posts import mark_posted
from campaigns.sheets.visibility import Viewer, Visibility
from campaigns.transfer.journal_files import journal_as_csv, journal_as_markdown
from campaigns.views.history.reviewing import review_of
from rules.rulesets import RULESETS
from tests.actions.test_forms import words
from tests.alerts.helpers import alerts
from tests.fights.helpers import LIGHT_BLOW, arm, strike
from tests.requests.helpers import post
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
