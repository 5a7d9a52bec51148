from campaigns.forms.actions.harm import combat
from campaigns.forms.asking import RestForm
from campaigns.forms.fields import number, one_of, words
from campaigns.rulesets.pain.care import WoundCareForm
from campaigns.rulesets.pain.forms import (
    FallReportForm,
    OwnOrderForm,
    TreatmentForm,
    WoundReportForm,
    with_pain_forms,
)
from campaigns.rulesets.pain.harm import AttackForm, mending, tags


class TotteWoundForm(AttackForm):
    do, title = "wound", "Wound"
    rows = (("who",), ("name", "kind"), ("strength", "roll"), ("tags",), ("combat",))
    field_order = ["mending", "pain"]

    name = words("What", "Sword cut")
    kind = one_of("Kind", {"open": "Open (bleeds)", "closed": "Closed (a bruise)"})
    strength = number("Strength", "such as 5")
    tags = tags()
    combat = combat("It has hit: armour counts, not dexterity.")
    mending = mending("It neither bleeds nor festers: enter its pain now.")
    absorb = number("Absorbed by something else", "0")


class TotteReportForm(WoundReportForm, TotteWoundForm):
    def prepare(self) -> None:
        super().prepare()
        self.fields["strength"].required = True


FORMS = with_pain_forms(TotteWoundForm, {"Care": [WoundCareForm]})
ASKING = [TreatmentForm, RestForm, TotteReportForm, FallReportForm, OwnOrderForm]
