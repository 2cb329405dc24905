"""The int16 fixed-point formats of inference. Training rounds its weights to the same formats."""

from collections.abc import Mapping
from typing import Any

ACTIVATION_BITS = 10  # The fractional bits of embeddings, biases and activations, which saturate at ±32.
MATRIX_BITS = 13  # Those of the dense layers' matrices and of the heads, for weights within ±4.
_MAX_INT16 = 32767


def _is_matrix(tensor_name: str) -> bool:
    """Return whether the tensor `tensor_name` multiplies activations, instead of adding to them."""
    return tensor_name.endswith((".weight", ".heads"))


def choose_matrix_bits(tensors: Mapping[str, Any]) -> int:
    """Return MATRIX_BITS, or fewer for `tensors` that were trained without its limit and exceed it."""
    largest_weight = max(float(abs(tensor).max()) for name, tensor in tensors.items() if _is_matrix(name))
    return next((bits for bits in range(MATRIX_BITS, 0, -1) if largest_weight * 2**bits <= _MAX_INT16), 0)


def get_quantization_step(tensor_name: str, matrix_bits: int = MATRIX_BITS) -> float:
    """Return the value of the integer 1 in the tensor `tensor_name`."""
    return 2.0 ** -(matrix_bits if _is_matrix(tensor_name) else ACTIVATION_BITS)


def quantize_tensor(tensor: Any, step: float) -> Any:
    """Return the NumPy or JAX array `tensor` in whole multiples of `step`, within the int16 range."""
    return (tensor / step).round().clip(-_MAX_INT16, _MAX_INT16)
