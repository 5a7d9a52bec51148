"""Who needs what once a fight is over, and the care that would see to them all."""

from msgspec import Struct

from campaigns.sheets.characters.cards import CharacterSheet, causes_on_cards, character_sheets
from campaigns.sheets.labels import Labels
from campaigns.sheets.stamps import stamp_of
from campaigns.sheets.visibility import Visibility
from rules.forecast.dice import WorstDice
from rules.parts import State
from rules.party import PartyState
from rules.quantities.arithmetic import as_percent
from rules.refusal import Impossible
from rules.simulation import Simulation
from rules.step import Step, StepFields
from rules.steps import read_step
from rules.storage import copy_of

_BY_MAGIC = "cure"  # whether the party has any is not for the rules to say
_DONE_TO_WOUNDS = {"clean": "cleaned", "dress": "dressed", "extract": "cleared of what is stuck in"}


class Patient(Struct):
    card: CharacterSheet
    care: str  # what tending them all would do for this one


class AftermathSheet(Struct):
    patients: list[Patient]  # the most urgent first
    steps: list[StepFields]

    @property
    def stamp(self) -> str:
        return stamp_of(self.steps)


def aftermath_of(visibility: Visibility, party_state: PartyState) -> AftermathSheet:
    """List who needs care after a fight.

    Each patient in turn gets the best healer who is still free.
    """
    labels = Labels(visibility, causes_on_cards(party_state))
    hurt = [
        card
        for card in character_sheets(visibility, party_state, labels)
        if party_state.bodies[card.id].scores.of_the_party and _needs_something(card)
    ]
    hurt.sort(key=lambda c: (c.npc, not c.worsening, c.state == State.UP, c.penalty or 0))
    trial, sheet = Simulation(copy_of(party_state), WorstDice()), AftermathSheet([], [])
    for card in hurt:
        steps, told = _tend(visibility, trial, card.id)
        if told or card.standing != "fit":
            sheet.patients.append(Patient(card, told))
        sheet.steps += steps
    return sheet


def _needs_something(card: CharacterSheet) -> bool:
    harmed = card.state == State.DOWN or any(not each.tiring for each in card.conditions)
    return card.state != State.DEAD and (harmed or card.standing in ("hurt", "badly hurt"))


def _tend(visibility: Visibility, trial: Simulation, who: str) -> tuple[list[StepFields], str]:
    party, body = trial.party, trial.party.bodies[who]
    able = (each for each in party.ruleset.advisor.healers(party, body) if each[1])
    healer, chance = next(able, (None, None))
    care = party.ruleset.advisor.care(party, body, healer)
    steps = [
        fields
        for fields in care.steps
        if fields["do"] != _BY_MAGIC and _goes_through(trial, read_step(party.ruleset.name, fields))
    ]
    told = []
    if healer and chance:
        told.append(f"{visibility.name(healer)} treats them ({as_percent(chance)}).")
    if done := [word for do, word in _DONE_TO_WOUNDS.items() if any(s["do"] == do for s in steps)]:
        told.append(f"Their wounds are {' and '.join(done)}.")
    if steps and not told:
        told.append(f"They get {'; '.join(map(visibility.say, care.told))}.")
    return steps, " ".join(told)


def _goes_through(trial: Simulation, step: Step) -> bool:
    try:
        trial.perform(step)
    except Impossible:
        return False
    return True


def latest_ending(visibility: Visibility, party_state: PartyState) -> str:
    """The key of the action that last ended a fight of this party, if any has."""
    endings = visibility.campaign.actions.filter(
        do="end_combat", party=party_state.id, undone=False
    )
    return endings.order_by("at", "entry").values_list("key", flat=True).last() or ""
