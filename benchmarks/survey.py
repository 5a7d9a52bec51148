"""Time every page, form, API call and command, on a usual and a tenfold campaign."""

import logging
import sys
from argparse import ArgumentParser

from benchmarks import set_up

SIZES = {"usual": (8, 300), "tenfold": (80, 3000)}  # characters and actions


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks.survey", description=__doc__)
    parser.add_argument("--seed", type=int, default=1, help="another seed plays another game")
    parser.add_argument("--size", action="append", choices=SIZES, help="by default, both")
    options = parser.parse_args()
    set_up()
    from benchmarks.calls import routes, time_everything
    from benchmarks.tables import played_table

    logging.disable(logging.WARNING)  # refusals are shown in the table
    sizes, columns = options.size or SIZES, []
    for size in sizes:
        print(f"Surveying the {size} campaign", file=sys.stderr)
        columns.append(time_everything(played_table(*SIZES[size], options.seed)))
    # A button that one game offers, the other may not. A page that takes no GET is no work.
    rows = {name: each for column in columns for name, each in column.items()}
    rows = {name: each for name, each in rows.items() if each.outcome not in ("404", "405")}
    print(f"{'CPU ms, with nothing cached':60}", *(f"{size:>9}" for size in sizes))
    for name, last in sorted(rows.items(), key=lambda row: -row[1].ms):
        cells = (f"{column[name].ms:9.1f}" if name in column else " " * 9 for column in columns)
        print(f"{name:60}", *cells, f" refused with {last.outcome}" if last.outcome else "")
    reached = {each.url_name.rpartition(":")[2] for each in rows.values()}
    print(f"{len(rows)} timed. Not reached:", *sorted(dict(routes()).keys() - reached))


if __name__ == "__main__":
    main()
