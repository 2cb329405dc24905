"""The compiled forward pass, for weights of any shape. `lab/training/model.py` defines what it computes.

Weights and activations are rows of WIDTH fixed-point int16 values. A wider layer has several *blocks*.
"""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from funjai.engine.cards import BUTTER, FIRST_NIGHT_CARD, MUSHROOM_KIND_COUNT
from funjai.engine.jit import as_int, disable_unroll, find_lowest_bit, hide_from_optimizer, inline
from funjai.engine.state import State
from funjai.network.exponential import compute_exp
from funjai.network.features import (
    FEATURES_PER_KIND,
    GLOBAL_FEATURE_COUNT,
    KIND,
    TABLE,
    FeatureLists,
    extract_features,
)
from funjai.network.outputs import (
    DAY_BELIEF_HEAD,
    FIRST_SPECIAL_BELIEF,
    HEADS,
    MAX_WIN_LOGIT_LOG_SCALE,
    POINT_SCALE,
    SCORE_DELTA,
    WIN_LOGIT_BIAS,
    WIN_LOGIT_LOG_SCALE,
)
from funjai.network.quantization import (
    ACTIVATION_BITS,
    choose_matrix_bits,
    get_quantization_step,
    quantize_tensor,
)
from funjai.network.simd import (
    PRODUCT_SHIFT,
    WIDTH,
    add_scaled_products,
    add_to_row,
    allocate_rows,
    apply_relu,
    compute_dot_product,
    create_zero_vector,
    get_positive_mask,
    load_row,
    shift_left,
    store_row,
)
from funjai.network.weights import Weights

_TABLE_FEATURES, _KIND_FEATURES = TABLE.size, KIND.size
# Activation rows. The tokens and two trunks follow the inputs.
_OUTPUT_ROW, _HEAD_ROW, _FIRST_INPUT_ROW = range(3)
_ACTIVATION_UNIT = np.float32(2**-ACTIVATION_BITS)


class _Sizes(NamedTuple):
    """A network's shape, with widths in blocks, and the fractional bits of its matrices."""

    kind_blocks: int
    input_blocks: int
    hidden_blocks: int
    residual_layers: int
    matrix_bits: int


class Network(NamedTuple):
    """Packed weights, with one thread's scratch memory."""

    embeddings: np.ndarray  # The table embedding and then the kind embedding, each block by block.
    matrices: np.ndarray  # The heads and then the dense layers with their biases, block by block.
    activations: np.ndarray
    sizes: _Sizes
    lists: FeatureLists


def _pack_rows(matrices: list[np.ndarray]) -> np.ndarray:
    """Split each of `matrices` into blocks of WIDTH columns, and return all their rows, aligned."""
    blocks = [block for matrix in matrices for block in np.hsplit(matrix, matrix.shape[1] // WIDTH)]
    return np.concatenate(blocks, out=allocate_rows(sum(map(len, blocks))))


@lru_cache(maxsize=4)
def _pack_weights(weights: Weights) -> tuple[np.ndarray, np.ndarray, _Sizes]:
    """Return a `Network`'s embeddings, matrices and sizes."""
    shape, matrix_bits = weights.shape, choose_matrix_bits(weights.tensors)
    tensors = {
        name: quantize_tensor(tensor, get_quantization_step(name, matrix_bits)).astype(np.int16)
        for name, tensor in weights.tensors.items()
    }
    layers = [np.vstack([tensors[f"{name}.weight"], tensors[f"{name}.bias"]]) for name in shape.layers]
    sizes = _Sizes(
        kind_blocks=shape.kind_width // WIDTH,
        input_blocks=(shape.kind_width + shape.table_width) // WIDTH,
        hidden_blocks=shape.hidden_width // WIDTH,
        residual_layers=shape.residual_layers,
        matrix_bits=matrix_bits,
    )
    embeddings = _pack_rows([tensors["table.embedding"], tensors["kind.embedding"]])
    return embeddings, _pack_rows([tensors["kind.heads"], *layers]), sizes


def create_network(weights: Weights) -> Network:
    """Return a `Network` of `weights` for one thread. The packed weights are shared."""
    embeddings, matrices, sizes = _pack_weights(weights)
    kind_blocks, input_blocks, hidden_blocks, *_ = sizes
    activations = allocate_rows(
        _FIRST_INPUT_ROW + input_blocks + MUSHROOM_KIND_COUNT * kind_blocks + 2 * hidden_blocks
    )
    return Network(embeddings, matrices, activations, sizes, FeatureLists.create_record())


@inline
def _get_first_token_row(network: Network, block: int) -> Any:
    """Return the activation row of the first mushroom kind's token in `block`."""
    return _FIRST_INPUT_ROW + network.sizes.input_blocks + MUSHROOM_KIND_COUNT * block


@inline
def _pool_kinds(network: Network, block: int, context: Any) -> Any:
    """Compute `block` of each kind's token on top of `context`, and return the sum of their ReLUs."""
    rows, _, activations, sizes, lists = network
    first_feature_row = _TABLE_FEATURES * sizes.input_blocks + _KIND_FEATURES * block
    first_token_row = _get_first_token_row(network, block)
    for kind in range(hide_from_optimizer(MUSHROOM_KIND_COUNT)):
        disable_unroll()
        token = context
        for index in range(FEATURES_PER_KIND):
            token += load_row(rows, first_feature_row + lists.kinds[kind, index])
        store_row(activations, first_token_row + kind, token)
    for index in range(lists.visible_count):
        disable_unroll()
        embedding = load_row(rows, first_feature_row + lists.visible_features[index])
        add_to_row(activations, first_token_row + lists.visible_kinds[index], embedding)
    pooled = create_zero_vector()
    for kind in range(hide_from_optimizer(MUSHROOM_KIND_COUNT)):
        disable_unroll()
        pooled += apply_relu(load_row(activations, first_token_row + kind))
    return pooled


@inline
def _apply_dense_block(network: Network, first_row: int, first_input: int, block_count: int) -> Any:
    """Return one block of a dense layer's outputs, whose weights start at `first_row` of `network.matrices`.

    The inputs are `block_count` activation rows from `first_input` on. Those that are 0 are skipped.
    """
    rows, activations = network.matrices, network.activations
    sums = create_zero_vector()
    for block in range(block_count):
        disable_unroll()
        inputs, weight_row = activations[np.uint32(first_input + block)], first_row + WIDTH * block
        nonzero_mask = get_positive_mask(load_row(activations, first_input + block))
        while nonzero_mask:
            unit = np.uint8(find_lowest_bit(nonzero_mask))
            nonzero_mask &= nonzero_mask - 1
            sums = add_scaled_products(sums, load_row(rows, weight_row + unit), inputs[unit])
    return shift_left(sums, PRODUCT_SHIFT - network.sizes.matrix_bits) + load_row(
        rows, first_row + WIDTH * block_count
    )


@inline
def _load_head_input(network: Network, kind: int) -> Any:
    """Return the input of the heads for the mushroom `kind`: the ReLU of its token's first block."""
    return apply_relu(load_row(network.activations, _get_first_token_row(network, 0) + kind))


@inline
def _apply_head(network: Network, head: int, head_input: Any) -> Any:
    """Return the fixed-point output of `head` for the vector `head_input`."""
    return compute_dot_product(head_input, load_row(network.matrices, head)) >> network.sizes.matrix_bits


@inline
def run_forward_pass(network: Network) -> None:
    """Compute the output row of `network.activations` from `network.lists`."""
    rows, _, activations, sizes, lists = network
    for block in range(sizes.input_blocks):
        disable_unroll()
        sums = create_zero_vector()
        for index in range(hide_from_optimizer(GLOBAL_FEATURE_COUNT)):
            disable_unroll()
            sums += load_row(rows, _TABLE_FEATURES * block + lists.table[index])
        sums = _pool_kinds(network, block, sums) if block < sizes.kind_blocks else apply_relu(sums)
        store_row(activations, _FIRST_INPUT_ROW + block, sums)
    for kind in range(hide_from_optimizer(MUSHROOM_KIND_COUNT)):
        disable_unroll()
        head_input = _load_head_input(network, kind)
        for head in range(DAY_BELIEF_HEAD):
            output_index = np.uint8(MUSHROOM_KIND_COUNT * head + kind)
            activations[_HEAD_ROW, output_index] = _apply_head(network, head, head_input)
    row = as_int(HEADS)
    input_row, block_count = as_int(_FIRST_INPUT_ROW), sizes.input_blocks
    first_trunk_row = _get_first_token_row(network, sizes.kind_blocks)
    for layer in range(1 + sizes.residual_layers):
        trunk_row = first_trunk_row + layer % 2 * sizes.hidden_blocks
        for block in range(sizes.hidden_blocks):
            disable_unroll()
            units = apply_relu(_apply_dense_block(network, row, input_row, block_count))
            outputs = units + load_row(activations, input_row + block) if layer else units
            store_row(activations, trunk_row + block, outputs)
            row += WIDTH * block_count + 1
        input_row, block_count = trunk_row, sizes.hidden_blocks
    outputs = _apply_dense_block(network, row, input_row, block_count)
    store_row(activations, _OUTPUT_ROW, outputs + load_row(activations, _HEAD_ROW))


@inline
def get_policy_logit(network: Network, index: int) -> Any:
    """After `evaluate_position`: return the output at `index`, as `outputs.py` lays them out."""
    return np.float32(network.activations[_OUTPUT_ROW, index]) * _ACTIVATION_UNIT


@inline
def evaluate_position(network: Network, state: State, observer: int) -> tuple[float, float]:
    """Return the mover's win probability and expected final lead, from the information of `observer`."""
    extract_features(state, observer, network.lists)
    run_forward_pass(network)
    seat = state.turn & 1
    lead = state.players[seat].score - state.players[seat ^ 1].score
    lead += POINT_SCALE * get_policy_logit(network, SCORE_DELTA)
    logit_scale = compute_exp(min(MAX_WIN_LOGIT_LOG_SCALE, get_policy_logit(network, WIN_LOGIT_LOG_SCALE)))
    logit = logit_scale * (lead / POINT_SCALE) + get_policy_logit(network, WIN_LOGIT_BIAS)
    return 1 / (1 + compute_exp(-logit)), lead


@inline
def get_belief_logit(network: Network, card: int) -> Any:
    """After `evaluate_position`: return the logit that the opponent holds an unseen copy of `card`."""
    if BUTTER <= card < FIRST_NIGHT_CARD:
        return get_policy_logit(network, FIRST_SPECIAL_BELIEF + card - BUTTER)
    is_night_card = card >= FIRST_NIGHT_CARD
    head_input = _load_head_input(network, card - FIRST_NIGHT_CARD * is_night_card)
    logit = _apply_head(network, DAY_BELIEF_HEAD + is_night_card, head_input)
    return np.float32(logit) * _ACTIVATION_UNIT
