from campaigns.forms.actions.care import WoundCareForm
from campaigns.forms.actions.harm import AttackForm, combat, tags
from campaigns.forms.fields import number, one_of, words


class TotteWoundForm(AttackForm):
    do, title = "wound", "Wound"
    rows = (("who",), ("name", "kind"), ("strength", "roll"), ("tags",), ("combat",))

    name = words("What", "Sword cut")
    kind = one_of("Kind", {"open": "Open (bleeds)", "closed": "Closed (a bruise)"})
    strength = number("Strength")
    tags = tags()
    combat = combat("It has hit: armour counts, not dexterity.")
    absorb = number("Absorbed by something else", "0")


FORMS = {"Harm": [TotteWoundForm], "Care": [WoundCareForm]}
