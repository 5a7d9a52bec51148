from campaigns.forms.actions.base import ActionForm, CharactersForm
from campaigns.forms.actions.harm import combat
from campaigns.forms.asking import AskingForm, RestForm
from campaigns.forms.fields import chips, number, one_of, words
from campaigns.rulesets.pain.forms import (
    FallReportForm,
    OwnOrderForm,
    TreatmentForm,
    WoundReportForm,
    with_pain_forms,
)


class CairnWoundForm(CharactersForm):
    do, title, harmful = "wound", "Wound", True
    rows = (("who",), ("name", "kind"), ("points",), ("combat",))

    name = words("What", "Sword cut")
    kind = one_of("Kind", {"critical": "Critical (blades, fire)", "standard": "Standard (blunt)"})
    points = words("Damage", "4 or 2d6+1", required=True, help_text="After armour and Strength.")
    combat = combat()


class StaminaForm(CharactersForm):
    do, title = "stamina", "Stamina"
    rows = (("who",), ("kind", "points"), ("note",))

    kind = one_of(
        "It is",
        {
            "used": "Used (standard)",
            "burnt": "Burnt (critical)",
            "standard": "Inflicted, standard",
            "critical": "Inflicted, critical",
        },
    )
    points = words("Points", "2 or 1d4", required=True)
    note = words("What for", "to ignore the pain", max_length=500)


class EndCombatForm(ActionForm):
    do, title, verb = "end_combat", "End of combat", "End the fight"
    intro = "NPCs shake off their standard damage. Their critical damage never heals."


class SetBoxesForm(CharactersForm):
    do, title, verb = "set_points", "Set boxes", "Set"
    rows = (("who",), ("row",), ("standard", "critical"), ("note",))

    row = chips("Row", {"hp": "Hit points", "stamina": "Stamina"})
    standard = number("Standard boxes", required=True, initial=0)
    critical = number("Critical boxes", required=True, initial=0)


class SpendForm(AskingForm, CharactersForm):
    do, title, verb = "stamina", "Stamina", "Spend"

    kind = chips("It is", {"used": "Used (standard)", "burnt": "Burnt (critical)"})
    points = number("Points", required=True, min_value=1)


class CairnReportForm(WoundReportForm, CairnWoundForm):
    pass


FORMS = with_pain_forms(
    CairnWoundForm, {"Harm": [StaminaForm], "Party": [EndCombatForm], "Overrule": [SetBoxesForm]}
)
ASKING = [TreatmentForm, RestForm, SpendForm, CairnReportForm, FallReportForm, OwnOrderForm]
