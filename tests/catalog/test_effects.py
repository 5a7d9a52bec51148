"""The Effects catalog: its library, its files, its admin page and its chart."""

import json
from collections import Counter

import pytest
from django.core.exceptions import ValidationError
from django.core.management import call_command

from campaigns.catalog.cells import cells_of
from campaigns.catalog.effect_outlook import effect_outlooks
from campaigns.catalog.formats import FORMATS
from campaigns.catalog.problems import BadEntries
from campaigns.catalog.transfer import dump_catalogs, load_catalogs
from campaigns.models import Campaign, Effect
from campaigns.models.stage_text import StageText, read_stages, write_stages
from rules.common.effects.course import Effects
from rules.party import PartyState
from rules.quantities.dice import Dice
from rules.quantities.durations import DAY
from rules.rulesets import RULESETS
from rules.simulation import Simulation
from rules.steps import read_step
from tests.catalog.conftest import admin_url, as_read
from tests.history.visiting import Visit, values_in

pytestmark = pytest.mark.django_db

CURSE = {"difficulty": 11, "every": "1 day", "stages": "Pale [level 1]\nGaunt [level 3, down]"}
TYPED = {"category": "general", "tone": "bad", "known_to": "bearer", "ability": "con"}
TYPED |= {"first": "avoids", "successes": 1, "contagion": 0, "diagnosed": "on"}


def library(name):
    return Effect.objects.get(campaign=None, name=name)


def offered(ruleset):
    campaign = Campaign(ruleset=ruleset)
    return {entry.name for entry in Effect.objects.all() if entry.suits(campaign)}


def test_the_library_has_a_dozen_for_any_game_and_the_rest_for_hit_points():
    counts = Counter(Effect.objects.values_list("ruleset", "category"))
    assert counts == {
        ("", "general"): 13,
        ("hit-points", "condition"): 15,
        ("hit-points", "poison"): 14,
        ("hit-points", "disease"): 3,
    }


def test_each_ruleset_is_offered_only_what_it_can_take():
    assert len(offered("hit-points")) == Effect.objects.count()
    assert len(offered("totte")) == 12
    assert offered("damage-points") - offered("totte") == {"Regeneration"}


def test_an_entry_gives_only_the_figures_that_were_filled_in():
    assert library("Pale Tincture").step_fields() == {
        "says": "Poisoned",
        "save": 16,
        "damage": "1d6",
        "every": DAY,
        "repeat_damage": "1d6",
        "successes": 7,
    }


@pytest.mark.parametrize("suffix", FORMATS)
def test_the_whole_library_goes_out_and_comes_in_again(suffix):
    cells = [cells_of(entry) for entry in Effect.objects.all()]
    assert as_read(FORMATS[suffix].write(Effect, cells), f"a.{suffix}", Effect) == cells


def test_a_campaigns_effects_travel_in_its_export(campaign, rival):
    Effect.objects.create(campaign=campaign, name="Curse", **CURSE)
    load_catalogs(rival.campaign, json.loads(json.dumps(dump_catalogs(campaign))))
    assert cells_of(rival.campaign.effect_set.get()) == cells_of(campaign.effect_set.get())


def test_the_command_reads_choices_by_their_labels_and_stages_as_objects(tmp_path, capsys):
    file, stages = tmp_path / "a.json", [{"says": "Pale", "level": 0}, {"down": True}]
    entry = {"name": "Hex", "DC": 12, "ability": "Wisdom", "ruleset": "Hit Points"}
    file.write_text(json.dumps([entry | {"stages": stages}]))
    call_command("import_catalog", file, kind="effect", dry_run=True)
    (read,) = json.loads(capsys.readouterr().out)
    assert (read["save"], read["ability"], read["ruleset"]) == (12, "wis", "hit-points")
    assert read["stages"] == "Pale [level 0]\n[down]"


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("name,save\nHex,900", r"save \(cell B2\): Type a whole number from"),
        ("name,stages\nHex,Pale [levl 2]", "“levl 2” is not a figure"),
        ("name,stages\nHex,Pale [level 7]", "stages .*6 or less"),
        ("name,tone\nHex,evil", "Choose from bad, good, neither"),
        ("name,repeat_damage\nHex,1d6", "only at a beat"),
        ("name,level,stages\nHex,2,Pale", "Stages take the place of this"),
        ("name,ruleset,damage\nHex,totte,1d6", "Totte has no points"),
        ("name,strength\nAgue,5", "An effect has no “strength”"),
    ],
)
def test_a_fault_in_a_file_is_named_with_its_place(text, complaint):
    with pytest.raises(BadEntries, match=complaint):
        as_read(text, kind=Effect)


def test_a_table_of_diseases_may_have_a_column_named_like_an_effects():
    assert as_read("name,strength,healing,damage\nAgue,5,1d,much")[0]["strength"] == 5


def test_a_stages_words_stay_text_whatever_they_hold():
    stages = [StageText("Sees [down]"), StageText("a, b [c]", "2", True, "1d6+1")]
    assert read_stages(write_stages(stages)) == stages


def test_more_than_twenty_stages_are_refused():
    with pytest.raises(ValidationError, match="stages"):
        Effect(name="Hex", stages="Worse\n" * 21).check_step_fields()


def test_stages_are_edited_in_rows_and_an_emptied_row_is_dropped(client_for, gm, campaign):
    curse, client = Effect.objects.create(campaign=campaign, name="Curse", **CURSE), client_for(gm)
    page = admin_url("change", curse.pk, kind="effect")
    assert 'name="stages-2-says" value="Gaunt"' in client.get(page).text
    rows = {"stages-2-says": "Gaunt", "stages-2-level": "3", "stages-4-damage": "1d4"}
    client.post(page, TYPED | rows | {"name": "Curse"})
    curse.refresh_from_db()
    assert curse.stages == "Gaunt [level 3]\n[damage 1d4]"


def test_a_fault_in_a_stage_keeps_what_was_typed(client_for, gm, campaign):
    rows = {"stages-1-says": "Pale", "stages-1-damage": "lots", "catalog": campaign.pk}
    page = client_for(gm).post(admin_url("add", kind="effect"), TYPED | rows | {"name": "Hex"})
    assert page.context_data["adminform"].form.errors.keys() == {"stages"}
    assert 'value="lots"' in page.text


def test_every_library_entry_has_a_page_with_its_course(client_for, gm):
    client = client_for(gm)
    for entry in Effect.objects.all():
        page = client.get(admin_url("change", entry.pk, kind="effect"))
        assert all(each["figures"] for each in page.context_data["outlook"]["columns"]), entry


def test_a_copy_keeps_every_figure(client_for, gm, campaign):
    plague = library("Sewer Plague")
    chosen = {"action": f"copy_to_{campaign.pk}", "_selected_action": plague.pk}
    client_for(gm).post(admin_url("changelist", kind="effect"), chosen)
    assert cells_of(campaign.effect_set.get()) == cells_of(plague)


def test_the_chart_halves_damage_for_those_who_save():
    _, middling, _ = effect_outlooks(
        Effect(name="Venom", difficulty=13, first="halves", damage="9")
    )
    assert (middling.resisted, middling.damage) == (0.5, 6.5)


def test_the_chart_shows_what_the_clock_does():
    plague, runs, days = library("Sewer Plague"), 400, 8
    outlook = effect_outlooks(plague)[1]
    figures = plague.step_fields() | {"delay": None, "bonus": outlook.bonus}
    stages = Counter()
    for seed in range(runs):
        sim = Simulation(PartyState.begin("party", RULESETS["hit-points"]), Dice(str(seed)))
        for step in ({"do": "arrive"}, {"do": "effect", **figures}):
            sim.perform(read_step("hit-points", step | {"who": "ada"}))
        sim.advance(days * DAY)
        ada = sim.member("ada")
        stages["dead" if not ada.alive else "ill" if Effects.of(ada).effects else "well"] += 1
    ill = sum(dict(outlook.shares)[days * DAY].values())
    assert stages["ill"] / runs == pytest.approx(ill, abs=0.03)
    assert stages["well"] / runs == pytest.approx(1 - outlook.dead, abs=0.06)


def test_two_gms_edit_one_effect_and_both_edits_stand(client_for, gm, campaign):
    curse = Effect.objects.create(campaign=campaign, name="Curse", **CURSE)
    page = Visit.of(client_for(gm), "admin:campaigns_effect_change", curse.pk)
    Effect.objects.filter(pk=curse.pk).update(stages="Ashen [down]", repeat_save=4)
    client_for(gm).post(page.response.wsgi_request.path, values_in(page.soup) | {"lasts": "3 days"})
    curse.refresh_from_db()
    assert (curse.stages, curse.repeat_save, curse.lasts) == ("Ashen [down]", 4, "3 days")
