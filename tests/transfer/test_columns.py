"""A new column must either be in its record, or be named here as rebuilt or left behind."""

import pytest

from campaigns.models import (
    Action,
    Campaign,
    Character,
    Correction,
    FoeKind,
    JournalEntry,
    Party,
    PlayerRequest,
    SavedAttack,
    SavedPreset,
)
from campaigns.transfer import layout

TABLES = {
    Campaign: (
        layout.SettingsRecord,
        "calendar state created_at archived_at deleted_at seed revision log_version last_checkpoint"
        " work_since_checkpoint size rolls_recorded due_at visited_at untold early_warning_at"
        " edition last_draft lines_struck",
    ),
    Party: (
        layout.PartyRecord,
        "pace_data running anchor_real anchor_game paused_for skip_from skip_to skip_key skip_by"
        " only_death_stops held stops_data joining",
    ),
    Character: (layout.CharacterRecord, "player"),
    Action: (layout.ActionRecord, "do author"),
    Correction: (layout.CorrectionRecord, "action author"),
    PlayerRequest: (layout.RequestRecord, "member status reason closed_at"),
    FoeKind: (layout.FoeKindRecord, ""),
    SavedAttack: (layout.AttackRecord, ""),
    SavedPreset: (layout.PresetRecord, ""),
    JournalEntry: (layout.JournalRecord, "kind added_in dropped_in"),
}


@pytest.mark.parametrize("model", TABLES)
def test_no_column_is_forgotten(model):
    record, otherwise = TABLES[model]
    columns = {field.name for field in model._meta.concrete_fields} - {"id", "campaign"}
    assert columns - set(record.__struct_fields__) == set(otherwise.split())
