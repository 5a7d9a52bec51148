"""The course of an effect: the first save, its delay, its beats and stages, and its end."""

from fractions import Fraction
from typing import Any, NamedTuple, Self

from rules.body import Body
from rules.common.effects.active import EFFECT, ActiveEffect
from rules.common.effects.contagion import Contagion
from rules.common.effects.terms import Ability, EffectTerms
from rules.common.injuries import Injuries, Loss, roll_duration, roll_points
from rules.description import Ailment, Badge, Description, upcoming
from rules.events import FATAL, Audience, Event, Kind
from rules.facts import Fact, fact
from rules.parts import DEAD, DOWN, UP, Part, State, Vitals
from rules.party import PartyState
from rules.quantities.arithmetic import as_percent
from rules.quantities.dice import Die
from rules.quantities.durations import DAY
from rules.refusal import Impossible
from rules.simulation import Simulation
from rules.step import derived_id
from rules.timers import NEVER, earliest

MOST_EFFECTS = 100
# Past these, one beat a day is told, and the rest are only counted.
MOST_BEATS_TOLD = 100
MOST_FALLS_TOLD = 10

FIRST_SAVE = Die("first_save", 20, good_high=True)
BEAT_SAVE = Die("effect_save", 20, good_high=True)


class EffectPenalty(NamedTuple):
    penalty: int
    mental: bool
    feats: str = ""


class Effects(Part):
    """A character's effects. A ruleset says what a level costs, and what a save adds."""

    effects: list[ActiveEffect] = []  # oldest first

    def penalty_of(self, level: int) -> int:
        raise NotImplementedError

    def level_fact(self, level: int) -> Fact:
        """What a level is called."""
        raise NotImplementedError

    def save_bonus(self, body: Body, ability: Ability, entered: int | None) -> int:
        raise NotImplementedError

    def secret_toll(self) -> int:
        """What effects that only the GMs know of add to every d20; zero or below."""
        return 0

    def as_told(self, sim: Simulation, body: Body, bonus: int) -> int:
        """A d20's bonus as their player knows it. The GMs are told of the rest."""
        if toll := self.secret_toll():
            told = fact("effect.secret_toll", penalty=toll)
            sim.emit(Event(Kind.EFFECT, body.id, fact=told, audience=Audience.GM, routine=True))
        return bonus - toll

    def save_chance(self, body: Body, terms: EffectTerms, figure: int) -> Fraction:
        bonus = self.save_bonus(body, terms.ability, terms.bonus)
        return Fraction(sum(face + bonus >= figure for face in range(1, 21)), 20)

    def get(self, target: str) -> ActiveEffect | None:
        return next((each for each in self.effects if each.id == target), None)

    def present(self, target: str) -> ActiveEffect:
        if not (effect := self.get(target)):
            raise Impossible("absent", "target")
        return effect

    def give(self, sim: Simulation, body: Body, terms: EffectTerms, cause: str) -> None:
        """Expose them to an effect, with its first save."""
        contagion, effect = Contagion.of(body), ActiveEffect(terms.id, cause, terms, sim.now)
        saved, working = False, []
        if (terms.strain or cause) in contagion.immunities:
            saved, working = True, [fact("immune")]
        elif (figure := terms.first_save) is not None:
            face = terms.roll or sim.dice.roll(FIRST_SAVE, body.id, terms.id)
            saved, working = self._save(sim, body, terms, face, figure)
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
        return earliest(self.effects)

    def harm(self, sim: Simulation, body: Body) -> None:
        for effect in [each for each in self.effects if each.due <= sim.now]:
            if sim.party.state_of(body) is not DEAD:
                sim.work += 1
                self._act(sim, body, effect, [])

    def note_damage(self, sim: Simulation, body: Body, source: str) -> None:
        for effect in self.effects:
            if effect.stage and effect.terms.wakes and effect.id != source:
                effect.woken = True

    def state(self, body: Body, party: PartyState) -> State:
        state = UP
        for each in self.effects:
            if each.level >= FATAL:
                return DEAD
            if each.downs:
                state = DOWN
        return state

    def add_to(self, vitals: Vitals) -> None:
        for each in self.effects:
            if level := each.level:
                penalty = self.penalty_of(level)
                vitals.burden += penalty
                vitals.unshown += 0 if each.shows else penalty
            vitals.brewing = vitals.brewing or each.brewing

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
            shown = effect.terms.diagnosed or description.in_full
            if shown and effect.audience <= description.audience:
                description.ailments.append(self._ailment(body, effect, description.audience))

    def remove(self, sim: Simulation, body: Body, target: str) -> bool:
        if effect := self.get(target):
            self._end(sim, body, effect)
        return bool(effect)

    def diagnose(self, sim: Simulation, body: Body, target: str, *, diagnosed: bool) -> bool:
        if effect := self.get(target):
            effect.terms = effect.terms.model_copy(update={"diagnosed": diagnosed})
            told = fact("diagnosed" if diagnosed else "undiagnosed")
            sim.emit(effect.only_if_diagnosed(effect.event(Kind.RULING, body, told)))
        return bool(effect)

    def move(
        self,
        sim: Simulation,
        body: Body,
        effect: ActiveEffect,
        stage: int,
        working: list[Fact] | None = None,
    ) -> None:
        """Take it to another stage. Back from the first, it ends."""
        if not stage:
            self._end(sim, body, effect, working)
            return
        deepens, was = stage > effect.stage, (effect.level, effect.downs)
        effect.stage = stage
        known = effect.terms.diagnosed
        code = "effect.deepens" if deepens else "effect.eases"
        kind = Kind.DEEPENED if deepens else Kind.EASED
        if effect.terms.tone == "good":
            kind = Kind.EFFECT
        event = effect.event(kind, body, fact(code, stage=stage if known else 0), working)
        felt = was != (effect.level, effect.downs)
        sim.emit(event if felt else effect.only_if_diagnosed(event))

    def known_to(self, audience: Audience) -> Self:
        known = [each for each in self.effects if each.audience <= audience]
        return self if len(known) == len(self.effects) else type(self)(known)

    def as_felt(self) -> Self:
        """Leave out what is secret. What is undiagnosed, or has them down, stays as it is."""
        felt = [
            each if each.terms.diagnosed and each.audience < Audience.GM else each.as_it_feels()
            for each in self.effects
            if each.audience < Audience.GM or each.downs
        ]
        return type(self)(sorted(felt, key=lambda each: each.takes_hold))

    def _act(self, sim: Simulation, body: Body, effect: ActiveEffect, working: list[Fact]) -> None:
        """Take hold, beat and end, each as far as it is due."""
        if not effect.stage and effect.takes_hold <= sim.now:
            self._take_hold(sim, body, effect, working)
        if effect.next_beat <= sim.now:
            self._beat(sim, body, effect)
        if effect.ends <= sim.now and sim.party.state_of(body) is not DEAD:
            self._end(sim, body, effect)

    def _take_hold(
        self, sim: Simulation, body: Body, effect: ActiveEffect, working: list[Fact]
    ) -> None:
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
        harms = not passing and terms.tone != "good" and (effect.level or effect.downs)
        event = effect.event(Kind.HARMED if harms else Kind.EFFECT, body, told, working)
        event.value *= not passing
        event.onset = terms.tone == "bad"
        sim.emit(event)
        self._damage(sim, body, effect, terms.damage, effect.id)

    def _beat(self, sim: Simulation, body: Body, effect: ActiveEffect) -> None:
        effect.next_beat += effect.terms.every or NEVER
        effect.beats += 1
        first, was = len(sim.events), sim.party.state_of(body)
        dice, seasoned = sim.dice, effect.beats > MOST_BEATS_TOLD
        if seasoned:
            if effect.seed_day != (day := sim.now // DAY):
                effect.seed, effect.seed_day = dice.roll_seed(body.id, f"{effect.id}@{day}"), day
            sim.dice = dice.seeded(effect.seed)
        self._play_beat(sim, body, effect)
        sim.dice, state = dice, sim.party.state_of(body)
        effect.falls += state is not was
        over = state is DEAD or not self.get(effect.id)
        news = over or (state is not was and effect.falls <= MOST_FALLS_TOLD)
        if news or not seasoned or sim.now >= effect.told_at + DAY:
            self._count_untold_beats(sim, body, effect, first)
            return
        if state is not was:
            sim.reckon(body)
        for event in sim.events[first:]:
            event.untold = True

    def _count_untold_beats(
        self, sim: Simulation, body: Body, effect: ActiveEffect, place: int
    ) -> None:
        untold = effect.beats - effect.beats_told - 1
        effect.beats_told, effect.told_at = effect.beats, sim.now
        if untold and len(sim.events) > place:
            event = effect.event(Kind.EFFECT, body, fact("effect.untold", beats=untold))
            event.routine = True
            sim.emit(effect.only_if_diagnosed(event))

    def _play_beat(self, sim: Simulation, body: Body, effect: ActiveEffect) -> None:
        terms, name = effect.terms, f"{effect.id}@{sim.now}"
        if terms.repeat_healing:
            points, _ = roll_points(
                sim, body, name, terms.repeat_healing, good=True, purpose="healing"
            )
            Injuries.of(body).regain(sim, body, points)
        working: list[Fact] = []
        saved = False
        if (figure := terms.beat_save) is not None:
            face = sim.dice.roll(BEAT_SAVE, body.id, name)
            saved, working = self._save(sim, body, terms, face, figure)
        stage, effect.successes = terms.after_beat(effect.progress, saved=saved)
        if stage != effect.stage:
            self.move(sim, body, effect, stage, working)
        elif working:
            event = effect.event(Kind.EFFECT, body, fact("effect.save", saved=saved), working)
            event.routine = True
            sim.emit(effect.only_if_diagnosed(event))
        if not saved:
            self._damage(sim, body, effect, terms.beat_damage(stage), name)

    def _damage(
        self, sim: Simulation, body: Body, effect: ActiveEffect, dice: str | None, name: str
    ) -> None:
        if dice is None:
            return
        points, working = roll_points(sim, body, name, dice)
        if not (points := points // (2 if effect.halved else 1)):
            return
        # The whole party sees a wound, so it bears the effect's name only if they know that.
        open_to_all = effect.audience is Audience.PARTY and effect.terms.diagnosed
        blame = effect.event(Kind.DAMAGED, body, fact("effect.deals", points=points), working)
        blame.untold = open_to_all  # the wound's own line says as much, but a stop needs this
        sim.emit(blame)
        blow = Loss(derived_id(effect.id), effect.cause if open_to_all else "", points)
        Injuries.of(body).take_damage(sim, body, blow, working if open_to_all else [])
        sim.note_damage(body, effect.id)
        blame.value = FATAL if sim.party.state_of(body) is DEAD else 0

    def _end(
        self, sim: Simulation, body: Body, effect: ActiveEffect, working: list[Fact] | None = None
    ) -> None:
        self.effects = [each for each in self.effects if each is not effect]
        effect.next_beat = effect.ends = NEVER
        Contagion.of(body).end(effect.id, recovered=bool(effect.stage))
        sim.emit(effect.event(Kind.GONE, body, fact("effect.ends"), working))

    def _save(
        self, sim: Simulation, body: Body, terms: EffectTerms, face: int, figure: int
    ) -> tuple[bool, list[Fact]]:
        bonus = self.save_bonus(body, terms.ability, terms.bonus)
        told = bonus if terms.audience is Audience.GM else self.as_told(sim, body, bonus)
        working = fact("save", ability=terms.ability, face=face, bonus=told, figure=figure)
        return face + bonus >= figure, [working]

    def _ailment(self, body: Body, effect: ActiveEffect, audience: Audience) -> Ailment:
        terms, known = effect.terms, effect.terms.diagnosed or audience is Audience.GM
        ailment = Ailment(effect.id, EFFECT, effect.cause, diagnosed=terms.diagnosed)
        ailment.begun = bool(effect.stage)
        if known:
            ailment.tone, ailment.says = terms.tone, terms.stage(effect.stage or 1).says
        if audience is Audience.PARTY:
            return ailment
        ailment.penalty, ailment.mental = -self.penalty_of(effect.level), terms.mental
        ailment.level = effect.level
        if effect.level:
            ailment.badges.append(Badge(self.level_fact(effect.level), "warning"))
        if not effect.stage:
            ailment.course = upcoming((fact("course.begins"), effect.takes_hold))
        elif known:
            self._add_course(ailment, body, effect)
        if audience is Audience.GM:
            ailment.badges += _secrets_of(effect)
            ailment.moves = _moves_on(effect)
        return ailment

    def _add_course(self, ailment: Ailment, body: Body, effect: ActiveEffect) -> None:
        terms, beat = effect.terms, fact("course.beat")
        if terms.last_stage > 1:
            ailment.severity = fact("effect.stage", stage=effect.stage, of=terms.last_stage)
        if terms.every and (figure := terms.beat_save) is not None:
            chance = as_percent(self.save_chance(body, terms, figure))
            beat = fact("course.save", ability=terms.ability, figure=figure, chance=chance)
            if terms.successes > 1:
                count = fact("badge.successes", made=effect.successes, of=terms.successes)
                ailment.badges.append(Badge(count))
        next_beat = effect.next_beat if effect.next_beat <= effect.ends else NEVER
        ailment.course = upcoming((beat, next_beat), (fact("course.ends"), effect.ends))
        ailment.trend = effect.trend


def _secrets_of(effect: ActiveEffect) -> list[Badge]:
    if not effect.stage:
        return [Badge(fact("badge.not_begun"), "secret")]
    if effect.audience is Audience.GM:
        return [Badge(fact("badge.secret"), "secret")]
    return [] if effect.terms.diagnosed else [Badge(fact("badge.undiagnosed"), "secret")]


def _moves_on(effect: ActiveEffect) -> list[str]:
    terms, secret = effect.terms, effect.terms.audience is Audience.GM
    possible = {
        "renew": effect.stage and terms.lasts,
        "deepen": 0 < effect.stage < terms.last_stage,
        "ease": effect.stage > 1,
        "reveal": effect.stage and secret,
        "diagnose": effect.stage and not (secret or terms.diagnosed),
        "remove": True,
    }
    return [move for move, can in possible.items() if can]
