"""Turns an evaluator's belief into the weights with which the opponent's unknown cards are sampled."""

from collections.abc import Callable

from funjai.engine.cards import BASKET, FIRST_NIGHT_CARD, NIGHT_KIND_COUNT
from funjai.engine.determinization import WEIGHT_ONE
from funjai.engine.jit import as_int, inline
from funjai.engine.jit.structs import Array
from funjai.network.exponential import compute_exp
from funjai.search.evaluator import EvaluatorFunctions

_MAX_LOGIT = 2.5  # Bounds the number of rejections in sampling.
_FIXED_POINT_SCALE = 1024


def build_belief_writer(functions: EvaluatorFunctions) -> Callable[[object, float, Array[int]], None]:
    """Return the inline function `write_belief_weights` for an evaluator's `functions`."""
    get_belief_logit = functions.get_belief_logit

    @inline
    def write_belief_weights(model: object, logit_scale: float, weights: Array[int]) -> None:
        """Fill `weights`, by card. The likeliest day card and the likeliest night card get WEIGHT_ONE."""
        for first_card, end_card in ((0, BASKET), (FIRST_NIGHT_CARD, FIRST_NIGHT_CARD + NIGHT_KIND_COUNT)):
            max_weight = 1
            for card in range(first_card, end_card):
                logit = logit_scale * get_belief_logit(model, card)
                weights[card] = as_int(
                    _FIXED_POINT_SCALE * compute_exp(max(-_MAX_LOGIT, min(_MAX_LOGIT, logit)))
                )
                max_weight = max(max_weight, weights[card])
            for card in range(first_card, end_card):
                weights[card] = WEIGHT_ONE * weights[card] // max_weight

    return write_belief_weights
