"""Plays the tournament of docs/tournaments.md, prints its table and draws its chart.

It is several `funjai tournament` commands on one directory, so that the slow players meet only opponents
near their strength. Running it again resumes it.
"""

import argparse
import json
import math
import subprocess
import sys
from pathlib import Path

from funjai.lab.arena.summary import format_optional
from funjai.lab.tournament.tables import format_rating

REPOSITORY_ROOT = Path(__file__).parents[1]
FUNJAI_EXECUTABLE = Path(sys.executable).with_name("funjai")
FLAT, DETERMINIZED = "examples/flat_monte_carlo.py:time=10", "examples/determinized_uct.py:time=10"
ANCHOR = "textbook:time=10"
# The deals of each pairing, and the other arguments.
STAGES = (
    (200, ["beginner", "casual", "skilled", "expert"]),
    (30, [FLAT, DETERMINIZED, ANCHOR, "beginner", "casual"]),
    (100, ["--gauntlet", ANCHOR, "beginner", "casual", "skilled"]),
    (90, ["--gauntlet", "master", "expert", "skilled"]),
    (25, ["--gauntlet", "textbook:time=100", ANCHOR, "beginner", "casual"]),
    (25, ["--gauntlet", "examples/openspiel_ismcts.py:time=100", FLAT, DETERMINIZED, "beginner"]),
)


def run_tournament(*arguments: object) -> dict:
    """Return the summary of `funjai tournament` with `arguments`. Exit with its status if it fails."""
    command = [FUNJAI_EXECUTABLE, "tournament", "--json", *map(str, arguments)]
    with subprocess.Popen(command, cwd=REPOSITORY_ROOT, stdout=subprocess.PIPE) as process:
        try:
            output = process.communicate()[0]
        except KeyboardInterrupt:  # The child has received it too.
            process.communicate()
            sys.exit("Stopped. The same command resumes.")
    if process.returncode:
        sys.exit(process.returncode)
    return json.loads(output)


def print_table(summary: dict) -> None:
    """Print the ratings of `summary` as a Markdown table."""
    print("| Player | Elo | 95% interval | Games | ms a move | Simulations a move | Mean depth | Overruns |")
    print("|---" * 8 + "|")
    for rating in summary["ratings"]:
        cells = (
            f"`{rating['player']}`",
            *format_rating(rating),
            f"{rating['games']:,}",
            f"{rating['ms_per_move']:.1f}",
            format_optional(rating["simulations_per_move"], ",.0f"),
            format_optional(rating["mean_depth"], ".1f"),
            f"{rating['overruns'] / rating['moves']:.1%}",
        )
        print(f"| {' | '.join(cells)} |")
    for cause in sorted(set(summary["forfeits"])):
        print(f"Forfeited: {cause}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--save", type=Path, default=REPOSITORY_ROOT / "build/ratings")
    parser.add_argument("--plot", type=Path, default=REPOSITORY_ROOT / "docs/ratings.png")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the number of deals")
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    directory, jobs = options.save.resolve(), ["--jobs", options.jobs] if options.jobs else []
    for number, (deal_count, arguments) in enumerate(STAGES, 1):
        print(f"Stage {number} of {len(STAGES)}: {' '.join(arguments)}", file=sys.stderr)
        deals = math.ceil(options.scale * deal_count)
        run_tournament(*arguments, "--deals", deals, "--seed", 1, "--save", directory, *jobs)
    print_table(run_tournament("--report", directory, "--anchor", ANCHOR, "--plot", options.plot.resolve()))


if __name__ == "__main__":
    main()
