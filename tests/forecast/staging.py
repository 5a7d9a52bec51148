from rules.party import PartyState
from rules.quantities.dice import Dice
from rules.rulesets import RULESETS
from rules.simulation import Simulation
from rules.steps import read_step

CUT = {"do": "wound", "who": "ada", "id": "cut", "kind": "open", "pain": 2}
STITCH = {"do": "treat", "who": "ada", "id": "stitch", "target": "cut", "healer": "bo"}
FEVER = {"do": "disease", "who": "ada", "id": "fever", "pain": 2, "healing": "1d"}

CALM = "The forecast has no warning just now."


def staged(*steps, ruleset="totte", seed="seed"):
    """Ada, and Bo who can heal, after those steps. A number among them is time passing."""
    sim = Simulation(PartyState.begin("party", RULESETS[ruleset]), Dice(seed))
    cast = [arrival("ada"), arrival("bo", healing=7)]
    for step in (*cast, *steps):
        if isinstance(step, int):
            sim.advance(sim.now + step)
        else:
            sim.perform(read_step(ruleset, step))
    return sim.party


def arrival(who, **scores):
    return {"do": "arrive", "who": who, "scores": scores}
