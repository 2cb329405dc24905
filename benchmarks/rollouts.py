"""Rates a move by rollouts from many determinizations, between two fast bots that see only their view."""

import numpy as np

from funjai.coach.variance_reduction import build_correction_functions, create_baseline
from funjai.engine.determinization import determinize
from funjai.engine.jit import copy_record, kernel
from funjai.engine.moves import CODE_BY_MOVE, MAX_DECISIONS
from funjai.engine.rng import create_rng, random_uint32
from funjai.engine.rules import apply_move, compute_final_result
from funjai.engine.state import State
from funjai.search.network_evaluator import SHIPPED_EVALUATOR
from funjai.search.workspace import build_search_runner, create_workspace, find_best_child, get_node_move

SIMULATIONS_PER_MOVE = 48
run_search = build_search_runner(SHIPPED_EVALUATOR.functions)
_, compute_sequence_correction = build_correction_functions(SHIPPED_EVALUATOR.functions)


def _run_rollout(workspace, baseline, root, first_move, states, moves, rng):
    """Play `first_move` in a determinization of `root` and finish the game. Return seat 0's corrected lead.

    `states`, of shape (2,), and `moves`, of shape (MAX_DECISIONS,), are scratch buffers.
    """
    state, initial_state = states[0], states[1]
    run_search(workspace, root, 0, random_uint32(rng) << 24)  # Computes the belief about the other hand.
    determinize(workspace.tree.determinizer, state, rng)
    copy_record(initial_state, state)
    move, move_count = first_move, 0
    while True:
        moves[move_count], move_count = move, move_count + 1
        apply_move(state, move)
        if not state.forest_size:
            return (
                compute_final_result(state, 0)[1]
                - compute_sequence_correction(baseline, initial_state, moves[:move_count], 0)[1]
            )
        run_search(workspace, state, SIMULATIONS_PER_MOVE, random_uint32(rng) << 24)
        move = get_node_move(workspace.nodes, find_best_child(workspace))


_run_rollout_kernel = kernel(_run_rollout, False)  # The disk cache would miss an edit to this file.


def compute_rollout_leads(view, move, rollout_count, seed):
    """Return the variance-reduced final leads after `move` in `view`, of shape (rollout_count,).

    The same `seed` gives every move the same determinizations.
    """
    arguments = (
        create_workspace(SHIPPED_EVALUATOR, SIMULATIONS_PER_MOVE),
        create_baseline(SHIPPED_EVALUATOR, 0),
        view.canonical_state,
        CODE_BY_MOVE[move],
        State.zeros(2),
    )
    moves, first_seed = np.zeros(MAX_DECISIONS, np.uint16), seed * rollout_count
    return np.array(
        [
            _run_rollout_kernel(*arguments, moves, create_rng(first_seed + index << 16))
            for index in range(rollout_count)
        ]
    )
