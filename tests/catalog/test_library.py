import pytest

from campaigns.catalog.library import install_entries, install_library
from campaigns.models import Disease, Poison
from campaigns.models.catalog_text import Route
from tests.catalog.conftest import make_disease, rows_of

pytestmark = [pytest.mark.django_db, pytest.mark.both_databases]


def upgrade(name="Common cold"):
    install_entries("disease", rows_of(f"name,strength,healing\n{name},2,9 days"))


@pytest.mark.parametrize("kind", [Disease, Poison])
def test_the_library_covers_the_range_with_symptoms_for_both_stages(kind):
    entries = kind.objects.filter(campaign=None)
    assert len(entries) >= 20
    assert all(entry.symptoms and entry.severe_symptoms for entry in entries)
    assert {entry.mental for entry in entries} == {True, False}
    assert {bool(entry.progression) for entry in entries} == {True, False}


def test_the_library_has_every_route_with_and_without_an_antidote():
    for route in Route:
        poisons = Poison.objects.filter(routes__contains=route)
        assert {bool(poison.antidote) for poison in poisons} == {True, False}


def test_the_library_keeps_the_three_strengths_of_its_source():
    strengths = dict(Disease.objects.values_list("name", "strength"))
    names = ["Common cold", "Severe influenza", "Bubonic plague"]
    assert [strengths[name] for name in names] == [4, 7, 8]


def test_installing_again_changes_nothing():
    before = list(Disease.objects.values())
    install_library()
    assert list(Disease.objects.values()) == before


def test_an_upgrade_updates_an_untouched_entry_in_place(cold):
    upgrade()
    cold.refresh_from_db()
    assert (cold.strength, cold.healing) == (2, "9 days")


def test_an_upgrade_leaves_a_changed_entry_alone(cold):
    cold.notes = "Ours"
    cold.save()
    upgrade()
    cold.refresh_from_db()
    assert (cold.strength, cold.notes) == (4, "Ours")


def test_an_upgrade_does_not_bring_back_a_deleted_entry(cold):
    cold.delete()
    upgrade()
    assert not Disease.objects.filter(name="Common cold").exists()


def test_an_upgrade_adds_a_new_entry_unless_the_owner_made_its_namesake():
    make_disease(None, "Ague")
    upgrade("Ague")
    upgrade("Quinsy")
    added = Disease.objects.filter(name__in=["Ague", "Quinsy"])
    assert [entry.strength for entry in added] == [5, 2]
