"""Evaluators for tests."""

import numpy as np

from funjai.engine.jit import inline
from funjai.search import Evaluator


@inline
def _get_zero_logit(model, index):
    """Return 0 for every `index`, which gives a uniform distribution."""
    return np.float32(0)


def create_value_evaluator(value_function):
    """Return an evaluator that takes its value from `value_function`, with a uniform policy and belief."""

    class ValueEvaluator(Evaluator):
        evaluate_position = staticmethod(value_function)
        get_policy_logit = get_belief_logit = staticmethod(_get_zero_logit)

        def create_model(self):
            """Return a placeholder: the evaluator has no state."""
            return 0

        def get_parameter_digest(self):
            """Return an empty digest: the evaluator has no parameters."""
            return ""

    return ValueEvaluator()
