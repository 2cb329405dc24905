"""Exact play once the deck is empty: alpha-beta on the final margin, in each possible determinization.

The search keeps its stack in an array, so that it can be suspended after any node.
"""

import random
from collections.abc import Iterator, Sequence
from itertools import combinations
from math import comb, perm, prod
from typing import Annotated, Any

import numpy as np

from funjai.engine import Card, Move, View
from funjai.engine.cards import FIRST_NIGHT_CARD
from funjai.engine.jit import as_int, bypass_dispatch, copy_record, inline, kernel
from funjai.engine.jit.structs import Array, Int32, Int64, Struct
from funjai.engine.moves import CODE_BY_MOVE, MAX_DECISIONS, MAX_LEGAL_MOVES, POINTS_BY_CODE, TAKE_DECAY_CODE
from funjai.engine.rules import (
    MARGIN_PER_POINT,
    apply_move,
    compute_margin,
    generate_legal_moves,
    get_outcome_value,
)
from funjai.engine.state import State
from funjai.search.move_stats import RootMoveStats
from funjai.search.utility import compute_utility

NODES_PER_SIMULATION = 128  # The solver nodes that take about the time of one simulation.
MIN_DETERMINIZATIONS = 24  # A sample of this size is more accurate than the tree.
MAX_DETERMINIZATIONS = 500
_KILLER_SCORE = 999
_VALUE_INFINITE = 1 << 20


class _Frame(Struct):
    """One level of the alpha-beta stack."""

    state: State
    alpha: Int32  # Margins are for seat 0, since discards give one seat consecutive moves.
    beta: Int32
    next_index: Int32  # Into `moves`, or -1 until they are generated.
    move_count: Int32
    killer: Int32  # The last move that caused a cutoff at this depth.
    moves: Annotated[Array[int], np.uint16, MAX_LEGAL_MOVES]


class _SolverState(Struct):
    """The stack depth, the counters and the result of a resumable alpha-beta search."""

    depth: Int64
    node_count: Int64
    max_depth: Int64
    margin: Int64


@inline
def _score_move_order(frame: _Frame, move: int) -> Any:
    """Score `move` for ordering: the killer, dishes by points, then takes, which end the game soonest."""
    return _KILLER_SCORE if move == frame.killer else 2 * POINTS_BY_CODE[move] + (move < TAKE_DECAY_CODE)


@bypass_dispatch
@kernel
def _resume_alpha_beta(frames: Array[_Frame], solver: _SolverState, max_steps: int) -> bool:
    """Resume solving `frames[0]` for up to `max_steps`. Return True once `solver.margin` holds its value."""
    depth = solver.depth
    for _ in range(max_steps):
        frame = frames[depth]
        state = frame.state
        if frame.next_index < 0 and state.forest_size:
            frame.next_index, frame.move_count = 0, generate_legal_moves(state, frame.moves)
        if state.forest_size and frame.next_index < frame.move_count and frame.alpha < frame.beta:
            front = frame.next_index  # One step of selection sort puts the best remaining move here.
            for index in range(front + 1, frame.move_count):
                score = _score_move_order(frame, frame.moves[index])
                if score > _score_move_order(frame, frame.moves[front]):
                    frame.moves[front], frame.moves[index] = frame.moves[index], frame.moves[front]
            depth += 1
            child = frames[depth]
            copy_record(child.state, state)
            apply_move(child.state, as_int(frame.moves[front]))
            child.alpha, child.beta, child.next_index = frame.alpha, frame.beta, -1
            frame.next_index += 1
            solver.node_count += 1
            solver.max_depth = max(solver.max_depth, depth)
            continue
        if not state.forest_size:
            value = compute_margin(state, 0)
        else:
            value = frame.beta if state.turn else frame.alpha
        if not depth:
            solver.margin = value
            return True
        depth -= 1
        parent = frames[depth]
        if parent.state.turn:
            parent.beta = min(parent.beta, value)
        else:
            parent.alpha = max(parent.alpha, value)
        if parent.alpha >= parent.beta:
            parent.killer = parent.moves[parent.next_index - 1]
    solver.depth = depth
    return False


class Endgame:
    """Solves each move in each determinization of the opponent's night cards and the moons' draws."""

    def __init__(
        self, view: View, moves: tuple[Move, ...], belief_weights: Sequence[float], seed: int
    ) -> None:
        """`belief_weights` has, by card, the relative probability that the opponent holds it."""
        self._view = view
        self._moves = moves
        self._belief_weights = belief_weights
        self._rng = random.Random(seed)
        self._unseen_night_cards = [card for card in view.unseen if card >= FIRST_NIGHT_CARD]
        self._hidden_night_count = view.opponent.unknown_night
        self._moon_count = (view.forest + view.decay).count(Card.MOON)
        unseen_count = len(self._unseen_night_cards)
        hand_count = comb(unseen_count, self._hidden_night_count)
        draw_order_count = perm(unseen_count - self._hidden_night_count, self._moon_count)
        self._determinization_count = hand_count * draw_order_count
        self._planned_count = min(self._determinization_count, MAX_DETERMINIZATIONS)
        self._frames, self._solver = _Frame.zeros(MAX_DECISIONS), _SolverState.create_record()
        self.move_stats = {move: RootMoveStats() for move in moves}
        self.solved_count = 0
        self._steps, self._node_budget = self._solve_determinizations(), 0

    @property
    def positions(self) -> int:
        """The count of nodes that the solver has visited."""
        return int(self._solver["node_count"])

    @property
    def max_depth(self) -> int:
        """The length of the longest solved line, in moves."""
        return int(self._solver["max_depth"]) + 1

    @property
    def is_finished(self) -> bool:
        """Whether all the planned determinizations are solved."""
        return self.solved_count == self._planned_count

    @property
    def is_exhaustive(self) -> bool:
        """Whether all the possible determinizations are solved."""
        return self.solved_count == self._determinization_count

    @property
    def is_reliable(self) -> bool:
        """Whether `move_stats` is more accurate than the tree's."""
        return self.is_finished or self.solved_count >= MIN_DETERMINIZATIONS

    def run(self, simulation_count: int) -> None:
        """Solve for about the time that `simulation_count` simulations would take."""
        self._node_budget += simulation_count * NODES_PER_SIMULATION
        next(self._steps, None)

    def _sample_night_cards(self) -> Iterator[tuple[tuple[Card, ...], tuple[Card, ...]]]:
        """Yield distinct pairs of the opponent's night cards and the order of the moons' draws."""
        hands = list(combinations(self._unseen_night_cards, self._hidden_night_count))
        for code in self._rng.sample(range(self._determinization_count), self._planned_count):
            # `code` is a mixed-radix number: one digit for the hand, then one for each draw.
            draw_code, hand_index = divmod(code, len(hands))
            remaining_cards = [card for card in self._unseen_night_cards if card not in hands[hand_index]]
            draws = []
            for _ in range(self._moon_count):
                draw_code, card_index = divmod(draw_code, len(remaining_cards))
                draws.append(remaining_cards.pop(card_index))
            yield hands[hand_index], tuple(draws)

    def _solve_determinizations(self) -> Iterator[None]:
        """Solve the planned determinizations, yielding whenever the node budget is spent."""
        root, solver = self._frames[0], self._solver
        for hand, draws in self._sample_night_cards():
            state, margins = self._view.build_state(hand, draws), []
            for move in self._moves:
                root["state"] = state
                root["alpha"], root["beta"] = -_VALUE_INFINITE, _VALUE_INFINITE
                root["next_index"], root["move_count"] = 0, 1
                root["moves"][0] = CODE_BY_MOVE[move]
                solver["depth"] = 0
                while True:
                    previous_node_count = self.positions
                    # A node takes two steps: one to enter it and one to leave it.
                    is_solved = _resume_alpha_beta(self._frames, solver, 2 * max(0, self._node_budget))
                    # The overhead of a call is charged as one simulation.
                    self._node_budget -= self.positions - previous_node_count + NODES_PER_SIMULATION
                    if is_solved:
                        break
                    yield
                margins.append(int(solver["margin"]))
            weight = prod(self._belief_weights[card] for card in hand)
            for stats, final_margin in zip(self.move_stats.values(), margins, strict=True):
                lead = round(final_margin / MARGIN_PER_POINT)
                stats.add_results(
                    weight, weight * compute_utility(get_outcome_value(final_margin), lead), weight * lead
                )
            self.solved_count += 1
