from typing import Annotated

from rules.pain.settings import PainRules, PainScores
from rules.quantities.durations import DAY, HOUR, MINUTE, Interval
from rules.quantities.fields import usual_if_none, whole

ENDURANCE = 3


class CairnScores(PainScores):
    main = ("max_hp", "endurance", *PainScores.main)

    max_hp: Annotated[int, whole(1, 200)] = 15
    endurance: Annotated[int, whole(0, 1000), usual_if_none(ENDURANCE)] = ENDURANCE

    @property
    def max_stamina(self) -> int:
        return 10 + 2 * self.endurance


class CairnRules(PainRules):
    durations = PainRules.durations | {
        *("standard_healing", "critical_healing", "st_standard_healing", "st_critical_healing")
    }

    standard_healing: Interval = 8 * HOUR
    critical_healing: Interval = 7 * DAY
    st_standard_healing: Interval = 30 * MINUTE
    st_critical_healing: Interval = DAY
