"""Print every figure beside its goal, then one line of JSON."""

import json
import sys
from argparse import ArgumentParser
from collections.abc import Callable
from pathlib import Path

from benchmarks import Figures, browsing, forecasts, set_up
from benchmarks.checkouts import HERE, unpack_release
from benchmarks.goals import table
from benchmarks.peer import measure_peer
from benchmarks.serving import serving
from benchmarks.trek import Trek

# Each gets a trek of its own, on a site that is really served.
FROM_OUTSIDE: dict[str, Callable[[Trek], Figures]] = {
    "action": browsing.watched_action,
    "phone": browsing.first_visit,
    "engine": forecasts.engine,
    "forecast": forecasts.forecast,
}
AGAINST_THE_RELEASE = ("action", "phone", "engine")  # its API has no forecast
AGAINST_THE_PEER = ("apply", "event", "settle")
PARTS = (*FROM_OUTSIDE, *AGAINST_THE_PEER, "undo", "database")


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--only", action="append", choices=PARTS, help="may be given again")
    parser.add_argument("--no-release", action="store_true", help="do not measure the release")
    options, scratch = parser.parse_args(), set_up()
    from benchmarks import services

    chosen = options.only or PARTS
    release = None if options.no_release else unpack_release(scratch)
    figures = measure_peer(scratch) if set(chosen) & set(AGAINST_THE_PEER) else {}
    for part in chosen:
        print(f"Measuring {part}", file=sys.stderr)
        if part not in FROM_OUTSIDE:
            figures |= services.PARTS[part]()
            continue
        figures |= from_outside(part, HERE, scratch / part)
        if release and part in AGAINST_THE_RELEASE:
            theirs = from_outside(part, release, scratch / f"release-{part}")
            figures |= {f"release_{key}": value for key, value in theirs.items()}
    print(*table(figures), sep="\n")
    print(json.dumps({key: round(value, 3) for key, value in figures.items()}))


def from_outside(part: str, checkout: Path, data: Path) -> Figures:
    with serving(checkout, data) as site:
        return FROM_OUTSIDE[part](Trek(site, site.add_demo()))


main()
