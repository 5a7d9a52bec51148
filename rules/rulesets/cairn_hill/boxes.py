"""Cairn Hill's rows of boxes, each clear, standard or critical."""

from msgspec import Struct, field

from rules.common.injuries import Loss
from rules.timers import Timer


class Boxes(Struct):
    losses: list[Loss] = []  # oldest first
    standard_timer: Timer = field(default_factory=Timer)
    critical_timer: Timer = field(default_factory=Timer)

    @property
    def due(self) -> int:
        return min(self.standard_timer.due, self.critical_timer.due)

    def count(self, *, critical: bool) -> int:
        return sum([loss.points for loss in self.losses if loss.critical == critical])

    def clear(self, size: int) -> int:
        return size - sum([loss.points for loss in self.losses])

    def not_critical(self, size: int) -> int:
        return size - self.count(critical=True)

    def mark(self, size: int, blow: Loss) -> int:
        """Mark clear boxes, then turn standard ones critical. Returns how many were turned."""
        marked = min(blow.points, self.clear(size))
        self._add(blow, marked, critical=blow.critical)
        turned = min(blow.points - marked, self.count(critical=False))
        self.erase(turned, critical=False)
        self._add(blow, turned, critical=True)
        return turned

    def erase(self, points: int, *, critical: bool) -> list[Loss]:
        """Clear boxes of one kind, oldest wound first. Returns the wounds now wholly gone."""
        for loss in self.losses:
            if loss.critical == critical:
                taken = min(points, loss.points)
                loss.points, points = loss.points - taken, points - taken
        spent = [loss for loss in self.losses if not loss.points]
        self.losses = [loss for loss in self.losses if loss.points]
        return [loss for loss in spent if all(loss.id != other.id for other in self.losses)]

    def fit(self, size: int) -> None:
        for critical in (False, True):
            if (excess := -self.clear(size)) > 0:
                self.erase(excess, critical=critical)

    def pace(self, now: int, standard: int, critical: int | None) -> None:
        self.standard_timer.run_while(self.count(critical=False) > 0, now, standard)
        self.critical_timer.run_while(self.count(critical=True) > 0, now, critical)

    def timer(self, *, critical: bool) -> Timer:
        return self.critical_timer if critical else self.standard_timer

    def _add(self, blow: Loss, points: int, *, critical: bool) -> None:
        if points:
            self.losses.append(Loss(blow.id, blow.cause, points, critical, since=blow.since))
