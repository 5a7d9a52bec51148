"""Read a campaign's state, play its next 14 days 40 times over, and print the CPU time in ms.

It is run as a script with the `rules` of either version, so it uses only what both have.
"""

import sys
import time

from rules import storage
from rules.forecast.runs import Run
from rules.timers import NEVER

RUNS, SPAN = 40, 14 * 24 * 3600

if __name__ == "__main__":
    [party] = storage.load(sys.stdin.read()).parties.values()
    started = time.process_time()
    for number in range(RUNS):
        # With no budget and no other run to end like, each is played whole.
        Run(party, party.bodies, number).play(party.now + SPAN, NEVER, {})
    print((time.process_time() - started) * 1000)
