"""The form of an effect's entry, whose stages are edited in a table."""

from typing import Any

from django import forms

from campaigns.admin.forms import HELP, LABELS, EntryForm, OneLineEachField, RoutesField
from campaigns.models.catalog_text import Route
from campaigns.models.effect import ruleset_titles
from campaigns.models.stage_text import StageText, read_stage, write_stages
from rules.common.effects.terms import MOST_STAGES

SPARE_ROWS = 3

_HELP = {
    "says": "What it does at the table, as its card shows it. The rules do not read it.",
    "tone": "A good effect never changes a character’s word.",
    "lasts": "“10 rounds”, “1 hour” or “2d4 days”. Blank: until it is shaken off or ended.",
    "category": "Where a ruleset has no diseases or poisons of its own, their forms offer these.",
    "difficulty": "A save succeeds if d20 + bonus reaches this. Blank: there is no save.",
    "delay": "Until it takes hold, nothing shows. Blank: at once.",
    "damage": "Points or dice, once. Totte has no points, and is not offered such an effect.",
    "level": "0 to 6: pain on the scale, or levels of exhaustion. 6 kills.",
    "down": "They are down while it lasts.",
    "wakes": "Damage from anything else gets them up.",
    "no_rest": "A long rest restores no hit points and takes off no exhaustion.",
    "every": "How often it acts again. Each time is a beat: a failed save, or none, deepens it.",
    "repeat_save": "The figure for the saves at its beats, if it differs from the first.",
    "successes": "How many successful saves take it back a stage. Back from the first, it ends.",
    "repeat_damage": "At each failed beat, unless its stage has damage of its own.",
    "repeat_healing": "At every beat.",
    "stages": "In place of “Says”, “Level” and “Down”. Empty a row to drop it; save for more rows.",
    "diagnosed": "Otherwise its bearer sees only the symptoms.",
    "severe_symptoms": "From level 3.",
}


class StagesTable(forms.Widget):
    """A row for each stage and a few to spare, for the model's one line to a stage."""

    template_name = "admin/catalog/stages.html"

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        rows = [_as_row(line) for line in (value or "").splitlines()]
        rows += [StageText()] * min(SPARE_ROWS, MOST_STAGES - len(rows))
        levels = ["", *map(str, range(7))]
        return super().get_context(name, value, attrs) | {"rows": rows, "levels": levels}

    def value_from_datadict(self, data: Any, files: Any, name: str) -> str:
        if name in data:  # the merging of two GMs' edits has put the whole text here
            return str(data[name])
        rows = (_typed_row(data, f"{name}-{number}") for number in range(1, MOST_STAGES + 1))
        return write_stages(list(rows))

    def value_omitted_from_data(self, data: Any, files: Any, name: str) -> bool:
        return False


def _typed_row(data: Any, prefix: str) -> StageText:
    return StageText.of({part: data.get(f"{prefix}-{part}") for part in StageText._fields})


def _as_row(line: str) -> StageText:
    try:
        return read_stage(line)
    except ValueError:  # it is shown as typed, beside its error
        return StageText(line)


class EffectEntryForm(EntryForm):
    routes = RoutesField(choices=Route.choices, required=False)
    ruleset = forms.ChoiceField(
        label="Only for",
        choices={"": "Any ruleset that can take it"} | ruleset_titles(),
        required=False,
    )
    stages = OneLineEachField(widget=StagesTable, required=False, help_text=_HELP["stages"])

    class Meta(EntryForm.Meta):
        help_texts = HELP | _HELP
        labels = LABELS | {"every": "Acts again every", "no_rest": "Spoils rest"}
