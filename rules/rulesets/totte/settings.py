from decimal import Decimal
from typing import Annotated

from rules.pain.settings import InfectionRules, PainScores
from rules.quantities.fields import Factor, whole


class TotteScores(PainScores):
    main = ("armour", *PainScores.main)

    armour: Annotated[int, whole(0, 100)] = 0


class TotteRules(InfectionRules):
    active_bleeding: Factor = Decimal(1)

    @property
    def bleeding_on_the_move(self) -> Decimal:
        return self.active_bleeding
