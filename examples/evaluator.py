"""A heuristic evaluator: funjai arena master:simulations=1000,evaluator=examples/evaluator.py textbook"""

import math

import numpy as np

from funjai.engine.cards import FLAVOR, MIN_DISH_SIZE, MUSHROOM_KIND_COUNT
from funjai.engine.jit import inline
from funjai.engine.state import Player, State, count_mushrooms, get_kind_bits
from funjai.network.outputs import COOK_HEAD, TAKE_HEAD
from funjai.search.evaluator import BOTH_HANDS_OBSERVER, POLICY_SIZE, Evaluator

MUSHROOM_POINTS = np.array([FLAVOR[kind] for kind in range(MUSHROOM_KIND_COUNT)])
# By the number of mushrooms of one kind in a hand, up to a dish: the probability that they get cooked.
COOK_PROBABILITY = np.array([0.0, 0.25, 0.45, 0.8])
STICK_POINTS, PAN_POINTS, BASKET_POINTS = 0.3, 1.0, 2.0
ENDING_CARD_COUNT = 10  # With fewer cards left, what has not scored yet loses its value.
COOK_LOGIT = 2.0
MAX_TAKE_LOGIT = 2


@inline
def get_visible_hand(state: State, seat: int, observer: int) -> int:
    """Return the packed cards of `seat` that `observer` knows."""
    player = state.players[seat]
    if observer == BOTH_HANDS_OBSERVER:
        return player.hand
    return player.hand if observer == seat else player.known_hand


@inline
def estimate_final_score(player: Player, hand: int, cards_left: int) -> float:
    """Return the points of `player`, plus an estimate of those that `hand` and the tableau will bring."""
    potential = (
        STICK_POINTS * player.sticks + PAN_POINTS * min(1, player.empty_pans) + BASKET_POINTS * player.baskets
    )
    for kind in range(MUSHROOM_KIND_COUNT):
        count = count_mushrooms(get_kind_bits(hand, kind))
        potential += COOK_PROBABILITY[min(count, MIN_DISH_SIZE)] * count * MUSHROOM_POINTS[kind]
    return player.score + potential * min(1.0, cards_left / ENDING_CARD_COUNT)


class HeuristicEvaluator(Evaluator[np.ndarray]):
    """Counts points and likely dishes. Its model is the policy, of shape (POLICY_SIZE,)."""

    def create_model(self) -> np.ndarray:
        """Return a policy that prefers cooking."""
        policy = np.zeros(POLICY_SIZE, np.float32)
        policy[MUSHROOM_KIND_COUNT * COOK_HEAD : MUSHROOM_KIND_COUNT * (COOK_HEAD + 1)] = COOK_LOGIT
        return policy

    def get_parameter_digest(self) -> str:
        """Return no digest: all the parameters are in this file, which the arena hashes."""
        return ""

    @staticmethod
    @inline
    def evaluate_position(policy: np.ndarray, state: State, observer: int) -> tuple[float, float]:
        """Return the mover's win probability and expected final lead, and update `policy` for `state`."""
        mover, opponent = state.turn, 1 - state.turn
        hand = get_visible_hand(state, mover, observer)
        opponent_hand = get_visible_hand(state, opponent, observer)
        for kind in range(MUSHROOM_KIND_COUNT):  # Prefer to take the kinds that the mover already holds.
            held_count = count_mushrooms(get_kind_bits(hand, kind))
            policy[MUSHROOM_KIND_COUNT * TAKE_HEAD + kind] = min(MAX_TAKE_LOGIT, held_count)

        cards_left = state.deck_size + state.forest_size
        lead = estimate_final_score(state.players[mover], hand, cards_left)
        lead -= estimate_final_score(state.players[opponent], opponent_hand, cards_left)
        return 1 / (1 + math.exp(-lead / math.sqrt(cards_left))), lead

    @staticmethod
    @inline
    def get_policy_logit(policy: np.ndarray, index: int) -> float:
        """Return element `index` of the last evaluated position's policy."""
        return float(policy[index])

    @staticmethod
    @inline
    def get_belief_logit(policy: np.ndarray, card: int) -> float:
        """Return the same logit for every `card`, so that determinizations are uniform."""
        return 0.0
