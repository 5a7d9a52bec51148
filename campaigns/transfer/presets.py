"""A file's saved presets as unsaved rows."""

from campaigns.models import Campaign, SavedPreset
from campaigns.transfer.layout import CampaignFile, PresetRecord
from campaigns.transfer.reading import checking, read_part, require
from campaigns.transfer.rows import checked
from rules.common.situations import BeginSituation
from rules.quantities.fields import FROM_STORAGE
from rules.rulesets import RULESETS
from rules.steps import read_step


def presets_of(file: CampaignFile, campaign: Campaign) -> list[SavedPreset]:
    with checking("the presets"):
        keys = {record.key for record in file.presets}
        require(len(keys) == len(file.presets), "Two of them have the same key")
        return [_preset(record, campaign) for record in file.presets]


def _preset(record: PresetRecord, campaign: Campaign) -> SavedPreset:
    require(record.ruleset in RULESETS, "Its ruleset is unknown")
    fields = read_part(record.step, 16, dict) | {"who": "anyone"}
    step = read_step(record.ruleset, fields, FROM_STORAGE)
    require(isinstance(step, BeginSituation), "It is neither weather nor a place")
    stored = {name: value for name, value in step.stored().items() if name != "who"}
    return checked(SavedPreset(campaign=campaign, **record.columns(step=stored)))
