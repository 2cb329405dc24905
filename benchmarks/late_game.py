"""Measures play from undecided positions with 4 to 16 cards in the deck. Players are given as in the arena.

python benchmarks/late_game.py gaps master:simulations=150000 master:simulations=2500 master:time=10
python benchmarks/late_game.py match master:time=10 master:time=10,late_deck=0
"""

import random
from contextlib import ExitStack
from dataclasses import replace
from itertools import count, islice
from typing import Annotated

import numpy as np
import typer
from close_decisions import compute_margin, get_equivalence_key

from funjai.coach.variance_reduction import compute_game_correction
from funjai.engine import Game
from funjai.lab.arena.player_spec import parse_player
from funjai.search import LEVELS, STRONGEST, Budget, suggest

MIN_DECK_SIZE, MAX_DECK_SIZE = 4, 16
MIN_WIN_PROBABILITY, MAX_CLOSE_GAP = 0.2, 0.1
FIRST_DEAL = 1_000_000
app = typer.Typer(help=__doc__)


def iterate_positions():
    """Yield (deal, game, candidates) for one undecided late position of each of many games of `skilled`."""
    for deal in count(FIRST_DEAL):
        game, deck_size = Game.deal(deal), random.Random(deal).randint(MIN_DECK_SIZE, MAX_DECK_SIZE)
        while (view := game.view(game.turn)).deck_size > deck_size:
            game.play(suggest(view, Budget(seed=deal + len(game.actions)), LEVELS[2]).move)
        candidates = suggest(view, Budget(simulations=250, seed=deal)).candidates
        is_undecided = MIN_WIN_PROBABILITY < candidates[0].win_probability < 1 - MIN_WIN_PROBABILITY
        if is_undecided and view.deck_size >= MIN_DECK_SIZE:
            yield deal, game, candidates


def iterate_close_decisions():
    """Yield (view, the two best moves that are not equivalent) for the positions where those are close."""
    for _, game, (best, *others) in iterate_positions():
        view = game.view(game.turn)
        best_key = get_equivalence_key(view, best.move)
        second = next((other for other in others if get_equivalence_key(view, other.move) != best_key), None)
        if second and best.win_probability - second.win_probability < MAX_CLOSE_GAP:
            yield view, (best.move, second.move)


def measure_gaps(player_spec, decisions, seed):
    """Return the gaps in win probability between the two moves of `decisions`, and the mean time in ms."""
    player, gaps, times_ms = parse_player(player_spec), [], []
    player.prepare_process()
    for view, (first_move, second_move) in decisions:
        analysis = suggest(view, replace(player.budget, seed=seed), player.bot)
        probabilities = {candidate.move: candidate.win_probability for candidate in analysis.candidates}
        gaps.append(probabilities[first_move] - probabilities[second_move])
        times_ms.append(analysis.stats.elapsed_ms)
    return np.array(gaps), np.mean(times_ms)


@app.command("gaps")
def compare_gaps(reference: str, players: list[str], positions: Annotated[int, typer.Option(min=1)] = 300):
    """Print how far the gaps of built-in players between two close moves are from those of `reference`."""
    decisions = list(islice(iterate_close_decisions(), positions))
    reference_gaps, _ = measure_gaps(reference, decisions, seed=0)
    for player_spec in players:
        gaps, time_ms = measure_gaps(player_spec, decisions, seed=1)
        rms_error = np.sqrt(np.square(gaps - reference_gaps).mean())
        print(f"{player_spec}: {100 * rms_error:.1f} points rms, {time_ms:.1f} ms")


def finish_game(game, sessions, first_seat, deal):
    """Finish `game` with the first of `sessions` in `first_seat`. Return its corrected result and lead."""
    seeds = random.Random(f"searches {deal}")
    while not game.over:
        game.play(
            sessions[game.turn ^ first_seat].decide_move(game.view(game.turn), seeds.getrandbits(32)).move
        )
    view = game.view(first_seat)
    correction = np.array(compute_game_correction(game.record, STRONGEST.evaluator, 0, deal))
    return np.array([view.result, view.me.score - view.opponent.score]) + (
        correction if first_seat else -correction
    )


@app.command("match")
def play_match(first: str, second: str, positions: Annotated[int, typer.Option(min=1)] = 2000):
    """Play each position from both seats, and print the first player's variance-reduced result and lead."""
    with ExitStack() as stack:
        sessions = [stack.enter_context(parse_player(spec).open_session()) for spec in (first, second)]
        results, leads = np.array(
            [
                np.mean([finish_game(Game.replay(game.record), sessions, seat, deal) for seat in (0, 1)], 0)
                for deal, game, _ in islice(iterate_positions(), positions)
            ]
        ).T
    print(
        f"{results.mean():.1%} ± {100 * compute_margin(results):.1f}, "
        f"lead {leads.mean():+.2f} ± {compute_margin(leads):.2f}, in {2 * positions} games"
    )


if __name__ == "__main__":
    app()
