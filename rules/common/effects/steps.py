"""Giving an effect, and what a GM can do to one that is under way. `remove` ends it."""

from typing import Literal

from rules.body import Body
from rules.common.attacks import AttackStep
from rules.common.effects.active import ActiveEffect
from rules.common.effects.course import MOST_EFFECTS, Effects
from rules.common.effects.terms import EffectTerms
from rules.common.injuries import roll_duration
from rules.events import Kind
from rules.facts import fact
from rules.quantities.fields import Delay, Id
from rules.refusal import Impossible
from rules.simulation import Simulation
from rules.step import CharacterStep, StepFields


class GiveEffect(EffectTerms, AttackStep):
    """Give an effect: a blessing, a torch, a curse, a poison that calls for a save each hour."""

    do: Literal["effect"] = "effect"

    force_field = "damage"

    def unaimed(self) -> StepFields:
        """Leave out the bonus too, which was that of whoever it was first given to."""
        return {name: value for name, value in super().unaimed().items() if name != "bonus"}

    def affect(self, sim: Simulation, body: Body) -> None:
        effects = Effects.of(body)
        if effects.get(self.id):
            raise Impossible("id_taken", "id")
        if len(effects.effects) >= MOST_EFFECTS:
            raise Impossible("too_many_effects", "who", most=MOST_EFFECTS)
        if self.contagion or self.immunity:
            self.check_susceptible(sim, body)
        effects.give(sim, body, self, sim.cause)

    def pass_on(self, sim: Simulation, body: Body, contact: str, cause: str) -> None:
        """Give it to someone near a case. What the GM entered for that case is not caught too."""
        fresh = {"id": contact, "who": body.id, "roll": None, "bonus": None}
        if len((effects := Effects.of(body)).effects) < MOST_EFFECTS:
            effects.give(sim, body, self.model_copy(update=fresh), cause)


class EffectStep(CharacterStep):
    """A step on an effect that has taken hold."""

    target: Id

    def effect_in(self, body: Body) -> ActiveEffect:
        effect = Effects.of(body).present(self.target)
        if not effect.stage:
            raise Impossible("effect_not_begun", "target")
        return effect


class Renew(EffectStep):
    """Have an effect last afresh from now: as long as at first, or for `lasts`."""

    do: Literal["renew"] = "renew"
    lasts: Delay | None = None

    def affect(self, sim: Simulation, body: Body) -> None:
        effect = self.effect_in(body)
        if not (lasts := self.lasts or effect.terms.lasts):
            raise Impossible("effect_endless", "lasts")
        seconds = roll_duration(sim, body, self.id, lasts, "lasts")
        if not seconds:
            Effects.of(body).move(sim, body, effect, 0)
            return
        effect.ends, effect.woken = sim.now + seconds, False
        event = effect.event(Kind.EFFECT, body, fact("effect.renewed", seconds=seconds))
        sim.emit(effect.only_if_diagnosed(event))


class Deepen(EffectStep):
    """Move an effect on a stage. That deals no damage."""

    do: Literal["deepen"] = "deepen"

    button_label = "Next stage"

    def affect(self, sim: Simulation, body: Body) -> None:
        effect = self.effect_in(body)
        if effect.stage == effect.terms.last_stage:
            raise Impossible("effect_last_stage", "target")
        Effects.of(body).move(sim, body, effect, effect.stage + 1)


class Ease(EffectStep):
    """Move an effect back a stage. Back from the first, it ends."""

    do: Literal["ease"] = "ease"

    button_label = "Back a stage"

    def affect(self, sim: Simulation, body: Body) -> None:
        effect = self.effect_in(body)
        Effects.of(body).move(sim, body, effect, effect.stage - 1)


class Reveal(EffectStep):
    """Let its bearer, or the whole party, know of an effect that was kept from them."""

    do: Literal["reveal"] = "reveal"
    known_to: Literal["party", "bearer"] = "bearer"

    def affect(self, sim: Simulation, body: Body) -> None:
        effect = self.effect_in(body)
        revealed = effect.terms.model_copy(update={"known_to": self.known_to})
        if revealed.audience >= effect.audience:
            raise Impossible("effect_known", "target")
        effect.terms = revealed
        sim.emit(effect.event(Kind.RULING, body, fact("effect.revealed")))


EFFECT_STEPS = (Renew, Deepen, Ease, Reveal)
