"""Measures a search's error on pairs of close moves, against long rollouts. It takes about a minute.

python benchmarks/close_decisions.py master:simulations=1000 master:simulations=10000
python benchmarks/close_decisions.py --grow 500
"""

import json
import random
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import numpy as np
import typer
from rollouts import compute_rollout_leads

from funjai.engine import Game, parse_move
from funjai.engine.move_groups import get_group_key
from funjai.engine.tracking import get_taken_cards
from funjai.lab.arena.player_spec import parse_player
from funjai.search import LEVELS, Budget, suggest

DECISIONS_PATH = Path(__file__).with_name("close_decisions.jsonl")
ROLLOUT_COUNT, MAX_GAP_POINTS = 200, 1.5


def get_equivalence_key(view, move):
    """Return a key that is equal for moves in `view` that take the same cards or are in one move group."""
    return get_taken_cards(view, move) or get_group_key(move)


def find_close_decisions(seed):
    """Yield (actions so far, view, two best moves) for the close decisions of an expert game of deal `seed`.

    Positions in which the result is nearly decided are skipped.
    """
    game = Game.deal(seed)
    while (view := game.view(game.turn)).deck_size:
        best, *others = suggest(view, Budget(simulations=500, seed=seed)).candidates
        alternative = next(
            (
                candidate
                for candidate in others
                if get_equivalence_key(view, candidate.move) != get_equivalence_key(view, best.move)
            ),
            None,
        )
        if (
            alternative
            and 0.15 < best.win_probability < 0.85
            and best.lead - alternative.lead < MAX_GAP_POINTS
        ):
            yield game.actions, view, (best.move, alternative.move)
        game.play(suggest(view, Budget(seed=seed), LEVELS[3]).move)


def rate_random_decision(seed):
    """Return a line for DECISIONS_PATH: a random close decision of deal `seed`. None if it has none."""
    decisions = list(find_close_decisions(seed))
    if not decisions:
        return None
    actions, view, moves = random.Random(seed).choice(decisions)
    gaps = np.subtract(*(compute_rollout_leads(view, move, ROLLOUT_COUNT, seed) for move in moves))
    rating = {"gap": round(gaps.mean(), 2), "noise": round(gaps.std() / ROLLOUT_COUNT**0.5, 2)}
    return {"deal": seed, "actions": actions, "moves": list(map(str, moves)), **rating}


def load_decisions():
    """Return the rated decisions in DECISIONS_PATH, as dictionaries."""
    return (
        [json.loads(line) for line in DECISIONS_PATH.read_text().splitlines()]
        if DECISIONS_PATH.exists()
        else []
    )


def measure_search_gap(player, decision):
    """Return the points by which `player` prefers the first move of `decision`, and the search's ms."""
    game = Game.deal(decision["deal"])
    for action in decision["actions"]:
        game.apply(action)
    view = game.view(game.turn)
    moves = [parse_move(text, view) for text in decision["moves"]]
    analysis = suggest(view, replace(player.budget, seed=decision["deal"]), player.bot, moves)
    leads = {candidate.move: candidate.lead for candidate in analysis.candidates}
    return leads[moves[0]] - leads[moves[1]], analysis.stats.elapsed_ms


def measure_errors(player, decisions):
    """Return the squared errors of `player`, minus the rollouts' variance, and its search times in ms.

    Both arrays have shape (len(decisions),).
    """
    player.prepare_process()
    gaps, times_ms = np.array([measure_search_gap(player, decision) for decision in decisions]).T
    rollout_gaps, noise = (np.array([decision[name] for decision in decisions]) for name in ("gap", "noise"))
    return (gaps - rollout_gaps) ** 2 - noise**2, times_ms


def compute_margin(values):
    """Return the half-width of the 95% confidence interval of the mean of the array `values`."""
    return 1.96 * values.std() / len(values) ** 0.5


def main(
    players: Annotated[list[str] | None, typer.Argument(help="Built-in bots, as in the arena.")] = None,
    grow: Annotated[int, typer.Option(help="First rate decisions, until the file has so many.")] = 0,
):
    """Print every player's squared error, and its difference from the first player's."""
    decisions, baseline_errors = load_decisions(), None
    seed = decisions[-1]["deal"] if decisions else 0
    with DECISIONS_PATH.open("a") as file:
        while len(decisions) < grow:
            if decision := rate_random_decision(seed := seed + 1):
                decisions.append(decision)
                print(json.dumps(decision, separators=",:"), file=file, flush=True)
    for name in players or ():
        errors, times = measure_errors(parse_player(name), decisions)
        baseline_errors = errors if baseline_errors is None else baseline_errors
        print(
            f"{name}: squared error {errors.mean():.3f}, {(errors - baseline_errors).mean():+.3f} ± "
            f"{compute_margin(errors - baseline_errors):.3f} against the first, {times.mean():.1f} ms"
        )


if __name__ == "__main__":
    typer.run(main)
