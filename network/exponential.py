"""An exponential function that gives the same bits on every platform, which the C library's does not."""

import math

import numpy as np

from funjai.engine.jit import as_int, inline

MAX_EXPONENT = 32.0
_STEPS_PER_UNIT = 4
_MAX_STEP = int(MAX_EXPONENT * _STEPS_PER_UNIT)
# Rounded to float32, which removes any difference between C libraries: a test checks the margin.
_EXP_BY_STEP = np.array(
    [math.exp(step / _STEPS_PER_UNIT) for step in range(-_MAX_STEP, _MAX_STEP + 1)], np.float32
)


@inline
def compute_exp(exponent: float) -> float:
    """Return e to the `exponent`, which is clamped to ±MAX_EXPONENT. The relative error is about 1e-5."""
    clamped = min(MAX_EXPONENT, max(-MAX_EXPONENT, exponent))
    index = as_int(clamped * _STEPS_PER_UNIT + (_MAX_STEP + 0.5))
    remainder = clamped - (index - _MAX_STEP) * (1 / _STEPS_PER_UNIT)
    taylor_sum = (1 + remainder) + remainder * remainder * (1 / 2 + remainder * (1 / 6))
    return float(_EXP_BY_STEP[np.uint32(index)] * taylor_sum)
