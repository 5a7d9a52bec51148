from decimal import Decimal
from typing import Annotated

from rules.fields import Factor, whole
from rules.pain.settings import InfectionRules, PainScores


class TotteScores(PainScores):
    main = ("armour", *PainScores.main)

    armour: Annotated[int, whole(0, 100)] = 0


class TotteRules(InfectionRules):
    active_bleeding: Factor = Decimal(1)

    @property
    def bleeding_on_the_move(self) -> Decimal:
        return self.active_bleeding
