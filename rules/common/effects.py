"""The course of an effect: the first save, its delay, its beats and stages, and its end."""

from typing import Any, Literal, NamedTuple, Self

from msgspec import Struct

from rules.body import Body
from rules.common.contagion import Contagion
from rules.common.effect_terms import Ability, EffectTerms
from rules.common.injuries import Injuries, Loss, roll_duration, roll_points
from rules.description import Ailment, Badge, Description, upcoming
from rules.dice import Die
from rules.events import FATAL, Audience, Event, Kind
from rules.facts import Fact, fact
from rules.parts import Part, State
from rules.party import PartyState
from rules.refusal import Impossible
from rules.simulation import Simulation
from rules.step import derived_id
from rules.timers import NEVER

EFFECT = "effect"
MOST_EFFECTS = 100

FIRST_SAVE = Die("first_save", 20, good_high=True)
BEAT_SAVE = Die("effect_save", 20, good_high=True)


class EffectPenalty(NamedTuple):
    penalty: int
    mental: bool
    feats: str = ""


class Effect(Struct):
    """One giving of an effect."""

    id: str
    cause: str
    terms: EffectTerms
    takes_hold: int
    halved: bool = False  # they made the first save, and take only half of its damage
    stage: int = 0  # 0 until it takes hold
    successes: int = 0
    next_beat: int = NEVER
    ends: int = NEVER
    woken: bool = False

    @property
    def due(self) -> int:
        return min(self.next_beat, self.ends) if self.stage else self.takes_hold

    @property
    def level(self) -> int:
        return (self.terms.stage(self.stage).level or 0) if self.stage else 0

    @property
    def downs(self) -> bool:
        return bool(self.stage) and self.terms.stage(self.stage).down and not self.woken

    def event(self, kind: Kind, body: Body, told: Fact, working: list[Fact] | None = None) -> Event:
        terms = self.terms
        event = Event(kind, body.id, EFFECT, self.cause, self.level, fact=told)
        event.working, event.undiagnosed = working or [], not terms.diagnosed
        event.audience = terms.audience if self.stage else Audience.GM
        return event


class Effects(Part):
    """A character's effects. A ruleset says what a level costs, and what a save adds."""

    effects: list[Effect] = []  # oldest first

    def penalty_of(self, level: int) -> int:
        raise NotImplementedError

    def save_bonus(self, body: Body, ability: Ability, entered: int | None) -> int:
        raise NotImplementedError

    def get(self, target: str) -> Effect | None:
        return next((each for each in self.effects if each.id == target), None)

    def give(self, sim: Simulation, body: Body, terms: EffectTerms, cause: str) -> None:
        """Expose them to an effect, with its first save."""
        contagion, effect = Contagion.of(body), Effect(terms.id, cause, terms, sim.now)
        saved, working = False, []
        if (terms.strain or cause) in contagion.immunities:
            saved, working = True, [fact("immune")]
        elif terms.save is not None and terms.first != "none":
            face = terms.roll or sim.dice.roll(FIRST_SAVE, body.id, terms.id)
            saved, working = self._save(body, terms, face, terms.save)
            effect.halved = saved and terms.first == "halves"
        delay = roll_duration(sim, body, terms.id, terms.delay)
        if saved and not effect.halved:
            spared = effect.event(Kind.SPARED, body, fact(Kind.SPARED), working)
            # A miss is secret whenever a hit would be, or silence would give the hit away.
            spared.audience = terms.audience if terms.diagnosed and not terms.delay else Audience.GM
            sim.emit(spared)
            return
        effect.takes_hold += delay
        self.effects.append(effect)
        if (terms.contagion or terms.immunity) and not effect.halved:
            contagion.begin(terms, cause, effect.takes_hold)
        if delay or (working and not terms.diagnosed):
            sim.emit(
                effect.event(Kind.INCUBATING, body, fact("effect.due", seconds=delay), working)
            )
        self._act(sim, body, effect, working if terms.diagnosed else [])

    @property
    def due(self) -> int:
        return min([each.due for each in self.effects]) if self.effects else NEVER

    def harm(self, sim: Simulation, body: Body) -> None:
        for effect in [each for each in self.effects if each.due <= sim.now]:
            if sim.party.state_of(body) is not State.DEAD:
                sim.work += 1
                self._act(sim, body, effect, [])

    def note_damage(self, sim: Simulation, body: Body, source: str) -> None:
        for effect in self.effects:
            if effect.stage and effect.terms.wakes and effect.id != source:
                effect.woken = True

    def state(self, body: Body, party: PartyState) -> State:
        if not self.effects:
            return State.UP
        if any(each.level >= FATAL for each in self.effects):
            return State.DEAD
        return State.DOWN if any(each.downs for each in self.effects) else State.UP

    @property
    def burden(self) -> int:
        return sum([self.penalty_of(each.level) for each in self.effects]) if self.effects else 0

    @property
    def brewing(self) -> bool:
        return any(not each.stage and each.terms.tone == "bad" for each in self.effects)

    def penalties(self) -> list[EffectPenalty]:
        return [EffectPenalty(self.penalty_of(e.level), e.terms.mental) for e in self.effects]

    def named_readings(self) -> dict[str, dict[str, Any]]:
        holding = [each for each in reversed(self.effects) if each.stage]
        return {
            "effects": {
                f"#{name}": each.stage for each in holding for name in (each.cause, each.id)
            }
        }

    def causes(self) -> list[str]:
        return [effect.cause for effect in self.effects]

    def describe(self, description: Description, body: Body, party: PartyState) -> None:
        for effect in sorted(self.effects, key=lambda each: each.takes_hold) if body.alive else ():
            if (effect.terms.audience if effect.stage else Audience.GM) <= description.audience:
                description.ailments.append(self._ailment(effect, description.audience))

    def remove(self, sim: Simulation, body: Body, target: str) -> bool:
        if effect := self.get(target):
            self._end(sim, body, effect)
        return bool(effect)

    def as_felt(self) -> Self:
        """Leave out what is secret. One that is undiagnosed is taken to stay as it is."""
        felt = [each for each in self.effects if each.stage and each.terms.known_to != "gm"]
        for effect in (each for each in felt if not each.terms.diagnosed):
            seen = {"level": effect.level, "down": effect.downs, "mental": effect.terms.mental}
            effect.terms = type(effect.terms)(who=effect.terms.who, diagnosed=False, **seen)
            effect.cause, effect.stage, effect.successes = "", 1, 0
            effect.next_beat = effect.ends = NEVER
        return type(self)(sorted(felt, key=lambda each: each.takes_hold))

    def _act(self, sim: Simulation, body: Body, effect: Effect, working: list[Fact]) -> None:
        """Take hold, beat and end, each as far as it is due."""
        if not effect.stage and effect.takes_hold <= sim.now:
            self._take_hold(sim, body, effect, working)
        if effect.next_beat <= sim.now:
            self._beat(sim, body, effect)
        if effect.ends <= sim.now and sim.party.state_of(body) is not State.DEAD:
            self._end(sim, body, effect)

    def _take_hold(self, sim: Simulation, body: Body, effect: Effect, working: list[Fact]) -> None:
        terms, effect.stage = effect.terms, 1
        passing = effect.halved or terms.only_damages
        if passing:
            self.effects.remove(effect)
            Contagion.of(body).end(effect.id, recovered=True)
            told = fact("effect.halved" if effect.halved else "effect.strikes")
        else:
            effect.next_beat = sim.now + terms.every if terms.every else NEVER
            if terms.lasts:
                effect.ends = sim.now + roll_duration(sim, body, effect.id, terms.lasts, "lasts")
            told = fact("effect.begins")
        harms = not passing and (effect.level or effect.downs)
        event = effect.event(Kind.HARMED if harms else Kind.EFFECT, body, told, working)
        event.value *= not passing
        sim.emit(event)
        self._damage(sim, body, effect, terms.damage, effect.id)

    def _beat(self, sim: Simulation, body: Body, effect: Effect) -> None:
        terms, name = effect.terms, f"{effect.id}@{sim.now}"
        effect.next_beat += terms.every or NEVER
        if terms.repeat_healing:
            points, _ = roll_points(
                sim, body, name, terms.repeat_healing, good=True, purpose="healing"
            )
            Injuries.of(body).regain(sim, body, points)
        working: list[Fact] = []
        saved = False
        if (figure := terms.beat_save) is not None:
            saved, working = self._save(
                body, terms, sim.dice.roll(BEAT_SAVE, body.id, name), figure
            )
        before = effect.stage
        if saved:
            effect.successes = (effect.successes + 1) % terms.successes
            if not effect.successes and effect.stage == 1:
                self._end(sim, body, effect, working)
                return
            effect.stage -= not effect.successes
        else:
            effect.stage = min(effect.stage + 1, len(terms.stages) or 1)
        self._tell_of_beat(sim, body, effect, effect.stage - before, saved, working)
        if not saved:
            own = terms.stages[effect.stage - 1].damage if terms.stages else None
            self._damage(sim, body, effect, own or terms.repeat_damage, name)

    def _tell_of_beat(
        self,
        sim: Simulation,
        body: Body,
        effect: Effect,
        moved: int,
        saved: bool,
        working: list[Fact],
    ) -> None:
        if moved:
            kind, code = (
                (Kind.DEEPENED, "effect.deepens") if moved > 0 else (Kind.EASED, "effect.eases")
            )
            sim.emit(effect.event(kind, body, fact(code, stage=effect.stage), working))
        elif working:
            event = effect.event(Kind.EFFECT, body, fact("effect.save", saved=saved), working)
            event.routine = True
            if not effect.terms.diagnosed:
                event.audience = Audience.GM
            sim.emit(event)

    def _damage(
        self, sim: Simulation, body: Body, effect: Effect, dice: str | None, name: str
    ) -> None:
        if dice is None:
            return
        points, working = roll_points(sim, body, name, dice)
        if points := points // (2 if effect.halved else 1):
            # The whole party sees a wound, so it bears the effect's name only if they know that.
            open_to_all = effect.terms.known_to == "party" and effect.terms.diagnosed
            blow = Loss(derived_id(effect.id), effect.cause if open_to_all else "", points)
            Injuries.of(body).take_damage(sim, body, blow, working if open_to_all else [])
            sim.note_damage(body, effect.id)

    def _end(
        self, sim: Simulation, body: Body, effect: Effect, working: list[Fact] | None = None
    ) -> None:
        self.effects = [each for each in self.effects if each is not effect]
        effect.next_beat = effect.ends = NEVER
        Contagion.of(body).end(effect.id, recovered=bool(effect.stage))
        sim.emit(effect.event(Kind.GONE, body, fact("effect.ends"), working))

    def _save(
        self, body: Body, terms: EffectTerms, face: int, figure: int
    ) -> tuple[bool, list[Fact]]:
        bonus = self.save_bonus(body, terms.ability, terms.bonus)
        working = fact("save", ability=terms.ability, face=face, bonus=bonus, figure=figure)
        return face + bonus >= figure, [working]

    def _ailment(self, effect: Effect, audience: Audience) -> Ailment:
        terms = effect.terms
        ailment = Ailment(effect.id, EFFECT, effect.cause, diagnosed=terms.diagnosed)
        ailment.begun = bool(effect.stage)
        if audience is Audience.PARTY:
            return ailment
        ailment.penalty, ailment.mental = -self.penalty_of(effect.level), terms.mental
        if not effect.stage:
            ailment.course = upcoming((fact("course.begins"), effect.takes_hold))
            ailment.badges.append(Badge(fact("badge.not_begun"), "secret"))
        elif terms.diagnosed or audience is Audience.GM:
            if len(terms.stages) > 1:
                ailment.severity = fact("effect.stage", stage=effect.stage, of=len(terms.stages))
            beat = fact("course.beat" if terms.beat_save is None else "course.save")
            ailment.course = upcoming((beat, effect.next_beat), (fact("course.ends"), effect.ends))
        return ailment


class GiveEffect(EffectTerms):
    """Give an effect: a blessing, a torch, a curse, a poison that calls for a save each hour."""

    do: Literal["effect"] = "effect"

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
