"""Effects at the table: the form, the card and its buttons, stops and the journal."""

import pytest
from django.urls import reverse

from campaigns.forms.actions import groups_of
from campaigns.forms.fights import carriable_entries, carrying
from campaigns.models import Effect, Topic
from campaigns.models.keys import new_key
from campaigns.services.actions.submitting import submit
from campaigns.services.campaign.founding import change_ruleset
from campaigns.services.clock.settling import look
from campaigns.services.fights.attacks import blow_draft, save_blow
from campaigns.sheets.alerts.news import topic_of
from campaigns.sheets.posts.markup import DIALECTS
from campaigns.sheets.posts.status_lines import status_line
from campaigns.sheets.prognosis.character import prognosis_sheet
from campaigns.sheets.prognosis.dangers import dangers_ahead
from campaigns.sheets.visibility import Viewer
from rules.common.effects.course import MOST_BEATS_TOLD, Effects
from rules.quantities.durations import HOUR
from tests.actions import test_forms
from tests.actions.test_forms import errors, words
from tests.engine.test_effects import cursed
from tests.support.table import act, board, body, card, journal, skip

send, enter = test_forms.send, test_forms.enter

CURSE = {"name": "Curse", "save": 11, "first": "none", "every": "1h", "lasts": "1d", "successes": 2}
CURSE["stages"] = [{"says": "Pale", "level": 1}, {"says": "Gaunt", "level": 2}]


def library(name):
    return Effect.objects.get(campaign=None, name=name).pk


def effect_on(gm, who):
    (effect,) = Effects.of(body(gm, who)).effects
    return effect


@pytest.fixture
def press(gm, client_for):
    def press(do, who, target):
        fields = {"key": new_key(), "do": do, "who": who, "target": target}
        response = client_for(gm).post(reverse("move", args=[gm.campaign_id]), fields)
        assert response.status_code < 400, response.text

    return press


@pytest.mark.parametrize(
    "typed", [{"name": "Bless", "lasts": "10 rounds"}, {"name": "Bless, 10 rounds"}]
)
def test_a_name_and_how_long_is_enough_for_many(gm, player, ada, bo, enter, typed):
    enter("effect", who=[ada, bo], **typed)
    (line,) = card(player, ada).conditions
    assert (line.name, line.tone, card(player, ada).word) == ("Bless", "neither", "fit")
    assert [(each.text, each.at) for each in line.course] == [
        ("ends", 10 * gm.campaign.round_length)
    ]
    assert effect_on(gm, bo).ends == line.course[0].at


def test_a_form_that_would_do_less_than_it_says_is_refused(ada, send):
    assert errors(send("effect", who=[ada])).keys() == {"name"}
    assert errors(send("effect", who=[ada], name="Hex", repeat_save=3)).keys() == {"repeat_save"}
    assert errors(send("effect", who=[ada], name="Hex", stages="[level 9]")).keys() == {"stages"}


def test_what_is_typed_overrules_the_catalog_and_the_rest_is_copied(gm, ada, enter):
    enter("effect", who=[ada], entry=library("Enchanted sleep"), lasts="2h", roll=1)
    effect = effect_on(gm, ada)
    assert (effect.ends, effect.downs, effect.terms.wakes) == (2 * HOUR, True, True)
    assert card(gm, ada).conditions[0].name == "Enchanted sleep"


def test_the_form_shows_the_odds_of_the_first_save(ada, send):
    odds = words(send("effect", "action_odds", who=[ada], name="Hex", save=18, bonus=2))
    assert "Ada: con save (+2) against 18" in odds
    assert "25%" in odds


def test_in_hit_points_the_poison_form_gives_the_librarys_poisons_as_effects(gm, ada, enter, send):
    change_ruleset(gm, "hit-points")
    assert "entry" in errors(send("poison", who=[ada], entry=library("Sewer Plague")))
    enter("poison", who=[ada], entry=library("Malice"), roll=1)
    assert card(gm, ada).conditions[0].says == "Poisoned and blinded"
    enter("disease", who=[ada], entry=library("Sewer Plague"), roll=1)
    assert len(card(gm, ada).conditions) == 2


def test_a_ruleset_with_diseases_of_its_own_keeps_its_forms_for_them():
    entering = [form.do for forms in groups_of("totte").values() for form in forms]
    assert [entering.count(do) for do in ("disease", "poison", "effect")] == [1, 1, 1]


def test_totte_is_offered_no_points(gm, ada, client_for):
    page = client_for(gm).get(reverse("action", args=[gm.campaign_id, "effect"])).text
    assert [word in page for word in ("Torch", "Regeneration", "Malice", '"damage"')] == [
        *(True, False, False, False)
    ]


def test_a_card_shows_the_stage_the_next_save_with_its_odds_and_the_end(gm, player, ada):
    act(gm, "effect", who=ada, **CURSE)
    (line,) = card(player, ada).conditions
    assert (line.says, line.severity, line.moves) == ("Pale", "stage 1 of 2", [])
    assert [(each.text, each.at) for each in line.course] == [
        ("next save (con 11, 50% to succeed)", HOUR),
        ("ends", 24 * HOUR),
    ]
    assert "Curse (stage 1 of 2, light pain, 0 of 2 saves made)" in status_line(
        card(player, ada), gm.campaign, DIALECTS["plain"]
    )


@pytest.mark.parametrize("terms", [{"tone": "good"}, {"known_to": "gm"}])
def test_a_good_or_secret_effect_never_changes_their_word(gm, player, ada, terms):
    act(gm, "effect", who=ada, level=3, **terms)
    assert {card(each, ada).standing for each in (gm, player)} == {"fit"}


def test_a_companion_sees_what_a_known_effect_says_beside_a_wounds_pain(gm, other_player, ada, bo):
    act(gm, "wound", who=ada, kind="closed", pain=2)
    act(gm, "effect", who=ada, says="Glows", level=1, known_to="party")
    seen = card(other_player, ada).conditions
    assert [(each.says, each.pain, each.tags) for each in seen] == [
        ("", 2, []),
        ("Glows", None, []),
    ]


def test_each_move_on_a_card_is_one_click(gm, player, ada, press):
    key = act(
        gm, "effect", who=ada, known_to="gm", diagnosed=False, lore={"symptoms": "Cold"}, **CURSE
    )
    assert card(gm, ada).conditions[0].moves == ["renew", "deepen", "reveal", "remove"]
    for do in ("deepen", "renew"):
        press(do, ada, key)
    assert card(player, ada).conditions == []
    press("reveal", ada, key)
    (felt,) = card(player, ada).conditions
    assert (felt.name, felt.symptoms, felt.says, felt.course) == ("Unknown ailment", "Cold", "", [])
    press("diagnose", ada, key)
    press("ease", ada, key)
    assert card(player, ada).conditions[0].says == "Pale"
    press("remove", ada, key)
    assert journal(player)[-1] == "Ada: Curse ends."


def test_only_the_gm_reads_which_secret_effect_felled_them(gm, player, ada):
    act(gm, "effect", who=ada, name="Hex", delay="1h", down=True, known_to="gm")
    skip(gm, "2h")
    assert "Ada has gone down from hex." in repr(board(gm).clock)
    assert "Ada has gone down." in repr(board(player).clock)


def test_a_bad_effect_that_the_clock_brings_on_is_news_and_a_good_one_is_not():
    tables = [cursed(delay="1h", lasts="1d", tone=tone) for tone in ("bad", "good")]
    for table in tables:
        table.sim.advance(HOUR)
    assert [topic_of(table.sim.events[-1]) for table in tables] == [Topic.SYMPTOMS, None]


def test_an_amendment_shows_the_stages_as_they_would_be_typed(gm, ada, client_for):
    key = act(gm, "effect", who=ada, **CURSE)
    page = client_for(gm).get(reverse("amend", args=[gm.campaign_id, key]))
    assert "Pale [level 1]\nGaunt [level 2]" in page.text


def test_the_database_does_not_grow_with_the_beats_of_a_fast_effect(gm, ada):
    act(gm, "effect", who=ada, every="10s", save=30, first="none")
    skip(gm, "1h")
    campaign = gm.campaign
    assert sum(campaign.journal.values_list("run_length", flat=True)) == MOST_BEATS_TOLD
    rolls, checkpoints = campaign.rolls.count(), campaign.checkpoints.count()
    skip(gm, "22h")
    assert sum(campaign.journal.values_list("run_length", flat=True)) == MOST_BEATS_TOLD
    assert campaign.rolls.count() == rolls
    assert campaign.checkpoints.count() <= checkpoints + 2  # as the skip begins, and as it ends


def test_an_effect_is_saved_as_an_attack_without_its_first_targets_dice(gm, ada, bo):
    given = act(gm, "effect", who=ada, name="Web", save=21, roll=3, bonus=9, lasts="1h")
    submit(gm, blow_draft(gm, ada, save_blow(gm, ada, given), [bo], new_key()))
    terms = effect_on(gm, bo).terms
    assert (card(gm, bo).conditions[0].name, terms.roll, terms.bonus) == ("Web", None, None)


def test_a_blow_carries_only_the_effects_that_its_ruleset_can_take(gm, ada, bo):
    carriable = {each.name: each for each in carriable_entries(gm.campaign)["effect"].values()}
    assert "Malice" not in carriable
    carries, lore = carrying("effect", carriable["Hangover"])
    act(gm, "wound", who=bo, kind="closed", pain=1, carries=carries, lore=lore)
    assert "Hangover" in [each.name for each in card(gm, bo).conditions]


@pytest.mark.parametrize("do", ["effect", "poison"])
def test_an_effect_can_be_planned(gm, ada, enter, do):
    change_ruleset(gm, "hit-points")
    enter(do, who=[ada], entry=library("Malice"), save=21, when="in 2 hours")
    assert card(gm, ada).conditions == []
    skip(gm, "2h")
    assert [(each.name, each.says) for each in card(gm, ada).conditions] == [
        ("Malice", "Poisoned and blinded")
    ]


def test_a_forecast_sees_an_effect_end_and_offers_to_end_a_deadly_one(gm, ada):
    act(gm, "effect", who=ada, name="Chill", level=2, lasts="3h")
    gm.campaign.refresh_from_db()
    visibility = look(Viewer.of(gm))
    (fit,) = prognosis_sheet(visibility, visibility.party_state(), ada).courses[0].facts
    assert (fit.name, fit.odds.at) == ("fit again", 3 * HOUR)
    act(gm, "effect", who=ada, name="Doom", every="1h", stages=[{}, {"level": 6}])
    gm.campaign.refresh_from_db()
    visibility = look(Viewer.of(gm))
    (danger,) = dangers_ahead(visibility, visibility.party_state()).nearest
    assert (danger.text, danger.remedies[0].label) == ("Ada dies from doom", "End the effect")
