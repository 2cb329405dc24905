"""Self-play: games of PUCT against itself, stored as positions with training targets."""

import math
from collections.abc import Callable
from functools import cache
from typing import Annotated, Any

import numpy as np

from funjai.coach.variance_reduction import Baseline, build_correction_functions, create_baseline
from funjai.engine.jit import as_int, copy_record, inline
from funjai.engine.jit.structs import Array, Float32, Struct
from funjai.engine.moves import MAX_DECISIONS
from funjai.engine.rng import Rng, create_rng, random_float, random_uint32
from funjai.engine.rules import apply_move, compute_final_result, deal_random_game
from funjai.engine.state import State
from funjai.search.evaluator import BOTH_HANDS_OBSERVER, Evaluator, EvaluatorFunctions
from funjai.search.nodes import (
    FIRST_ROOT_CHILD,
    ROOT,
    get_node,
)
from funjai.search.utility import compute_utility_scale
from funjai.search.workspace import (
    SearchWorkspace,
    build_search_runner,
    compute_move_means,
    create_workspace,
    find_best_child,
    get_node_move,
)

POLICY_MOVE_COUNT = 8  # The number of best moves that a sample stores.
POLICY_TEMPERATURE = 0.015  # In utility: a move this much worse has 1/e of the best move's weight.
EXPLORATION_TEMPERATURE = 0.04
EXPLORATION_FRACTION = 0.2  # Of moves, sampled by utility so that the data includes mistakes.
RANDOM_MOVE_FRACTION = 0.02  # Of moves, sampled uniformly. They count toward EXPLORATION_FRACTION.
_UNIFORM_TEMPERATURE = 1e9
TD_LAMBDA = 0.7  # The decay of TD(λ) per decision.


class Sample(Struct):
    """One self-play position and its targets. Values and corrections are from seat 0's perspective."""

    state: State
    win_probability: Float32
    lead: Float32  # In points.
    # The effect of the cards drawn and of an exploration move, which is subtracted from the targets.
    win_probability_correction: Float32
    lead_correction: Float32
    moves: Annotated[Array[int], np.uint16, POLICY_MOVE_COUNT]  # The codes of the best moves.
    policy_weights: Annotated[Array[float], np.float32, POLICY_MOVE_COUNT]  # Unnormalized; 0 if unused.


@inline
def _choose_child(workspace: SearchWorkspace, sample: Sample, rng: Rng) -> Any:
    """Return the index of the root's child to play: the best one, or an exploration move.

    Write the policy target, and the value that an exploration move loses, to `sample`.
    """
    nodes, best_child = workspace.nodes, find_best_child(workspace)
    win_probability, lead = compute_move_means(workspace, best_child)
    exploration_draw = random_float(rng)
    temperature = EXPLORATION_TEMPERATURE * compute_utility_scale(win_probability)
    if exploration_draw < RANDOM_MOVE_FRACTION:
        temperature = _UNIFORM_TEMPERATURE
    chosen_child, weight_sum = best_child, 0.0
    sample.policy_weights[:] = 0
    for child in range(FIRST_ROOT_CHILD, FIRST_ROOT_CHILD + nodes.records[ROOT].child_count):
        regret = max(0.0, get_node(nodes, best_child).utility - get_node(nodes, child).utility)
        weight = math.exp(-regret / temperature)
        weight_sum += weight
        if exploration_draw < EXPLORATION_FRACTION and random_float(rng) * weight_sum < weight:
            chosen_child = child
        min_index = 0
        for index in range(POLICY_MOVE_COUNT):
            if sample.policy_weights[index] < sample.policy_weights[min_index]:
                min_index = index
        policy_weight = math.exp(-regret / (POLICY_TEMPERATURE * compute_utility_scale(win_probability)))
        if policy_weight > sample.policy_weights[min_index]:
            sample.moves[min_index] = get_node_move(nodes, child)
            sample.policy_weights[min_index] = policy_weight
    played_probability, played_lead = compute_move_means(workspace, chosen_child)
    sign = -1 if sample.state.turn else 1  # Converts to seat 0's perspective.
    sample.win_probability_correction = sign * (played_probability - win_probability)
    sample.lead_correction = sign * (played_lead - lead)
    return chosen_child


@inline
def _set_targets(samples: Any, start: int, end: int, final_state: State) -> None:
    """Replace the network's values in `samples[start:end]`, a game that ends in `final_state`, by TD(λ).

    The search's values would be no better targets: the opponent plays worse in the tree than in a game.
    """
    win_probability, lead = compute_final_result(final_state, 0)
    for index in range(end - 1, start - 1, -1):
        sample = samples[index]
        predicted_probability, predicted_lead = sample.win_probability, sample.lead
        # The target may leave [0, 1]. Clipping it would bias every decided game toward 0.5.
        sample.win_probability = win_probability - sample.win_probability_correction
        sample.lead = lead - sample.lead_correction
        win_probability = TD_LAMBDA * sample.win_probability + (1 - TD_LAMBDA) * predicted_probability
        lead = TD_LAMBDA * sample.lead + (1 - TD_LAMBDA) * predicted_lead


@cache
def _build_self_play_kernel(
    functions: EvaluatorFunctions,
) -> Callable[[np.ndarray, SearchWorkspace, Baseline, State, int, Rng], int]:
    """Return the kernel `fill_samples`, compiled for an evaluator's `functions`."""
    evaluate_position, run_search = functions.evaluate_position, build_search_runner(functions)
    compute_move_correction = build_correction_functions(functions).compute_move_correction

    def fill_samples(
        samples: np.ndarray,
        workspace: SearchWorkspace,
        baseline: Baseline,
        state: State,
        simulations: int,
        rng: Rng,
    ) -> int:
        """Play games while `samples` (shape (n,)) has room for one, and return the number written."""
        sample_count = 0
        while sample_count + MAX_DECISIONS <= samples.size:
            game_start = sample_count
            deal_random_game(state, rng)
            while state.forest_size:
                sample = samples[sample_count]
                copy_record(sample.state, state)
                run_search(workspace, state, simulations, random_uint32(rng) << 24)
                move = get_node_move(workspace.nodes, _choose_child(workspace, sample, rng))
                probability, lead = evaluate_position(
                    workspace.context.model, state, as_int(BOTH_HANDS_OBSERVER)
                )
                sample.win_probability, sample.lead = (
                    (1 - probability, -lead) if state.turn else (probability, lead)
                )
                probability_correction, lead_correction = compute_move_correction(baseline, state, move, 0)
                sample.win_probability_correction += probability_correction
                sample.lead_correction += lead_correction
                apply_move(state, move)
                sample_count += 1
            _set_targets(samples, game_start, sample_count, state)
        return sample_count

    return functions.compile_kernel(fill_samples)


def self_play(evaluator: Evaluator[object], simulations: int, positions: int, seed: int) -> np.ndarray:
    """Play whole games with `evaluator` at `simulations` per move, and return their positions.

    The result has the dtype of `Sample` and shape (n,), where n is at least `positions`.
    """
    samples = np.zeros(positions + MAX_DECISIONS, Sample.dtype)
    workspace, baseline = create_workspace(evaluator, simulations), create_baseline(evaluator, 0)
    fill_samples = _build_self_play_kernel(evaluator.functions)
    return samples[
        : fill_samples(samples, workspace, baseline, State.create_record(), simulations, create_rng(seed))
    ]
