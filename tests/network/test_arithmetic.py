"""The fixed-point arithmetic of inference, against NumPy. `make test-generic` takes the portable paths."""

import math

import numpy as np
import pytest

from funjai.engine.jit import kernel
from funjai.network import simd
from funjai.network.exponential import MAX_EXPONENT, compute_exp
from funjai.network.quantization import MATRIX_BITS, choose_matrix_bits, quantize_tensor
from funjai.search.puct import _LOGIT_BY_SUM
from funjai.search.uct import EXPLORATION

INT16_MAX = 2**15 - 1


@kernel
def apply_vector_operations(rows, factor):
    """Write four results for the vectors `rows[0]` and `rows[1]` to the next rows, and return two more."""
    first, second = simd.load_row(rows, 0), simd.load_row(rows, 1)
    simd.store_row(rows, 2, first + second)
    simd.store_row(rows, 3, simd.apply_relu(first))
    simd.store_row(rows, 4, simd.add_scaled_products(simd.create_zero_vector(), first, factor))
    simd.store_row(rows, 5, simd.shift_left(first, 2))
    return simd.get_positive_mask(first), simd.compute_dot_product(first, second)


@pytest.mark.parametrize("limit", [3, 4000, INT16_MAX])
def test_vector_operations_are_exact(limit):
    rng, rows = np.random.default_rng(limit), simd.allocate_rows(6)
    for factor in (0, 1, 2**14, INT16_MAX, *rng.integers(INT16_MAX, size=20)):
        first, second = rows[:2] = rng.integers(-limit, limit + 1, (2, simd.WIDTH))
        mask, dot_product = apply_vector_operations(rows, np.int16(factor))
        assert rows[2].tolist() == (first + second).clip(-INT16_MAX - 1, INT16_MAX).tolist()
        assert rows[3].tolist() == first.clip(0).tolist()
        assert rows[4].tolist() == ((first * factor + 2**14) >> 15).tolist()
        assert rows[5].tolist() == (4 * first.clip(-(INT16_MAX // 4), INT16_MAX // 4)).tolist()
        assert [mask >> lane & 1 for lane in range(simd.WIDTH)] == (first > 0).tolist()
        assert (dot_product - int(first @ second)) % 2**32 == 0


def test_the_exponential_is_accurate_and_clamped():
    for exponent in np.linspace(-MAX_EXPONENT, MAX_EXPONENT, 1999):
        assert compute_exp(exponent) == pytest.approx(math.exp(exponent), rel=2e-5)
    assert (compute_exp(1e9), compute_exp(-1e9)) == (compute_exp(MAX_EXPONENT), compute_exp(-MAX_EXPONENT))


def test_float32_tables_do_not_depend_on_the_last_bits_of_the_c_library():
    exponents = np.r_[np.arange(-MAX_EXPONENT, MAX_EXPONENT + 1, 1 / 4), _LOGIT_BY_SUM]
    values = np.r_[np.exp(exponents), EXPLORATION * np.sqrt(np.log(np.arange(1, 2**15)))]
    assert ((values * (1 - 1e-15)).astype(np.float32) == (values * (1 + 1e-15)).astype(np.float32)).all()


def test_matrices_with_large_weights_get_fewer_fractional_bits_instead_of_being_clipped():
    assert (
        choose_matrix_bits({"output.weight": np.array([-3.9]), "output.bias": np.array([9])}) == MATRIX_BITS
    )
    assert choose_matrix_bits({"output.weight": np.array([-9.0])}) == MATRIX_BITS - 2


def test_quantization_rounds_and_saturates():
    assert quantize_tensor(np.array([0.3, -0.4, 1e9]), 0.25).tolist() == [1, -2, INT16_MAX]
