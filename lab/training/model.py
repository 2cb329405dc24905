"""The network and its loss, in JAX. Its inputs are arrays of feature indices; it holds no rules.

    table features ─ sum ─┬─ relu ──────────────────────────────┐
                          └─ context ┐                          ├─ hidden ─ residual layers ─ outputs
    each kind's features ─ sum ────── + ─ relu ─┬─ sum of kinds ┘                               │
                                                └─ heads: take, cook, sell this kind ────────── +

`Shape.tensors` gives the tensors' shapes, and `TrainingExample` the meaning of a batch's arrays.
With B examples, K mushroom kinds, V visible cards and M moves, a batch has these shapes:

    table                                                        (B, global features)
    kinds                                                        (B, K, features per kind)
    visible_features, visible_kinds                              (B, V)
    score_lead, win_probability, lead                            (B,)
    card_logit_indices, modifier_logit_indices, policy_target    (B, M)
    unseen_day, hidden_day                                       (B, BASKET)
    unseen_night, hidden_night                                   (B, K)
"""

from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array
from jax.scipy.special import xlogy

from funjai.network import outputs as out
from funjai.network.quantization import get_quantization_step, quantize_tensor
from funjai.network.weights import HEAD_WIDTH, Shape, Weights

Tensors: TypeAlias = Mapping[str, Array]
Batch: TypeAlias = Mapping[str, Array]
# By the name that `funjai train` prints: "chance" is the win probability, and "guess" is the belief.
LOSS_WEIGHTS = {"chance": 1.0, "lead": 0.4, "policy": 0.06, "guess": 0.05}
_MASKED_LOGIT = -1e9
_IN_BOUNDS = "promise_in_bounds"
_COUNT_EPSILON = 1e-6  # Keeps the belief loss finite when no card is unseen.
# Standard deviations of the initial weights. Other layers use a gain / sqrt(fan-in).
_INITIAL_DEVIATIONS = {"table.embedding": 0.03, "kind.embedding": 0.08, "output.weight": 0.005}
_RESIDUAL_GAIN, _DEFAULT_GAIN = 0.1, 0.6
_ADDED_LAYER_SCALE = 0.01  # Not 0, at which a ReLU has no gradient.


class Prediction(NamedTuple):
    """The network's outputs for a batch of B examples, for the player to move."""

    win_logit: Array  # (B,)
    lead: Array  # (B,), in points
    outputs: Array  # (B, OUTPUT_COUNT)
    day_belief_logits: Array  # (B, BASKET), by card
    night_belief_logits: Array  # (B, K), by mushroom kind


@jax.custom_vjp
def _sum_embeddings(embedding: Array, features: Array) -> Array:
    """Sum the rows of `embedding` (rows, width) at the indices `features` (..., n), to shape (..., width).

    A loop keeps XLA from writing all gathered rows to memory, and from repeating the sum in each consumer.
    """

    def add_rows(sums: Array, indices: Array) -> tuple[Array, None]:
        """Return `sums` plus the rows of `embedding` at `indices`."""
        return sums + embedding.at[indices].get(mode=_IN_BOUNDS), None

    zeros = jnp.zeros((*features.shape[:-1], embedding.shape[1]))
    return jax.lax.scan(add_rows, zeros, jnp.moveaxis(features, -1, 0))[0]


def _scatter_gradient(inputs: tuple[Array, Array], cotangent: Array) -> tuple[Array, None]:
    """Return the gradients of the `inputs` of `_sum_embeddings`, given `cotangent` of shape (..., width).

    It accumulates into one array, whereas JAX's derived gradient fills a whole embedding for every gather.
    """
    embedding, features = inputs
    gradient = jnp.zeros_like(embedding)
    for indices in jnp.unstack(features, axis=-1):
        gradient = gradient.at[indices].add(cotangent, mode=_IN_BOUNDS)
    return gradient.at[0].set(0), None  # The padding row stays 0.


_sum_embeddings.defvjp(lambda *inputs: (_sum_embeddings(*inputs), inputs), _scatter_gradient)


def round_tensors(tensors: Tensors) -> Tensors:
    """Return `tensors` rounded to the fixed-point values that inference uses."""
    steps = {name: get_quantization_step(name) for name in tensors}
    return {name: quantize_tensor(tensors[name], step) * step for name, step in steps.items()}


def predict_batch(tensors: Tensors, batch: Batch) -> Prediction:
    """Run the network with the weights `tensors` on `batch`. The module docstring gives the shapes."""

    def apply_dense_layer(name: str, inputs: Array) -> Array:
        """Apply the layer `name` to `inputs`, from shape (B, input width) to (B, output width)."""
        return inputs @ tensors[f"{name}.weight"] + tensors[f"{name}.bias"]

    kind_embedding = tensors["kind.embedding"]
    # The shapes are (B, kind_width) and (B, table_width).
    context, global_units = jnp.split(
        _sum_embeddings(tensors["table.embedding"], batch["table"]), kind_embedding.shape[1:], 1
    )
    tokens = context[:, None] + _sum_embeddings(kind_embedding, batch["kinds"])  # (B, K, kind_width)
    token_indices = jnp.arange(len(tokens))[:, None], batch["visible_kinds"]
    visible_card_embeddings = _sum_embeddings(kind_embedding, batch["visible_features"][..., None])
    tokens = jax.nn.relu(tokens.at[token_indices].add(visible_card_embeddings, mode=_IN_BOUNDS))
    # The trunk's shape is (B, hidden_width).
    trunk = jax.nn.relu(apply_dense_layer("hidden", jnp.hstack([tokens.sum(1), jax.nn.relu(global_units)])))
    for layer in range(sum(name.startswith("residual") for name in tensors) // 2):
        trunk += jax.nn.relu(apply_dense_layer(f"residual_{layer}", trunk))
    heads = (tokens[:, :, :HEAD_WIDTH] @ tensors["kind.heads"].T).swapaxes(1, 2)  # (B, HEADS, K)
    kind_logits = heads[:, : out.DAY_BELIEF_HEAD].reshape(len(trunk), -1)
    outputs = apply_dense_layer("output", trunk).at[:, : kind_logits.shape[1]].add(kind_logits)
    # The network predicts the change in the lead and the win logit per point, so it need not learn to add.
    lead = batch["score_lead"] + out.POINT_SCALE * outputs[:, out.SCORE_DELTA]
    win_logit_scale = jnp.exp(jnp.minimum(outputs[:, out.WIN_LOGIT_LOG_SCALE], out.MAX_WIN_LOGIT_LOG_SCALE))
    return Prediction(
        win_logit_scale * lead / out.POINT_SCALE + outputs[:, out.WIN_LOGIT_BIAS],
        lead,
        outputs,
        jnp.hstack([heads[:, out.DAY_BELIEF_HEAD], outputs[:, out.FIRST_SPECIAL_BELIEF :]]),
        heads[:, out.NIGHT_BELIEF_HEAD],
    )


def _compute_belief_loss(logits: Array, unseen: Array, hidden: Array) -> Array:
    """Return the negative log likelihood of the `hidden` card counts, of shape (B,). Uniform `logits` give 0.

    Every hidden card is modelled as a draw from the `unseen` counts, weighted by exp(logits). All three
    arguments have shape (B, card types).
    """
    unseen = unseen + _COUNT_EPSILON
    mean_odds = (unseen * jnp.exp(logits)).sum(1) / unseen.sum(1)
    return hidden.sum(1) * jnp.log(mean_odds) - (hidden * logits).sum(1)


def compute_losses(tensors: Tensors, batch: Batch) -> dict[str, Array]:
    """Return the scalar mean over `batch` of every loss in LOSS_WEIGHTS, unweighted, by name."""
    prediction = predict_batch(tensors, batch)
    win_target, policy_target = batch["win_probability"], batch["policy_target"]
    move_logits = sum(
        jnp.take_along_axis(prediction.outputs, batch[name], 1)
        for name in ("card_logit_indices", "modifier_logit_indices")
    )
    log_policy = jax.nn.log_softmax(jnp.where(policy_target >= 0, move_logits, _MASKED_LOGIT))  # (B, M)
    cross_entropy = jax.nn.softplus(prediction.win_logit) - win_target * prediction.win_logit
    # The targets' entropies are subtracted, so that a perfect prediction has a loss of 0.
    win_target, policy_target = win_target.clip(0, 1), policy_target.clip(0)
    example_losses = {
        "chance": cross_entropy + xlogy(win_target, win_target) + xlogy(1 - win_target, 1 - win_target),
        "lead": ((prediction.lead - batch["lead"]) / out.POINT_SCALE) ** 2 / 2,
        "policy": (xlogy(policy_target, policy_target) - policy_target * log_policy).sum(1),
        "guess": _compute_belief_loss(prediction.day_belief_logits, batch["unseen_day"], batch["hidden_day"])
        + _compute_belief_loss(prediction.night_belief_logits, batch["unseen_night"], batch["hidden_night"]),
    }
    return {name: loss.mean() for name, loss in example_losses.items()}


def create_initial_weights(shape: Shape, seed: int, start: Weights | None = None) -> Weights:
    """Return random weights of `shape`. With `start`, they compute nearly the same function as `start`."""
    rng, tensors = np.random.default_rng(seed), {}
    for name, tensor_shape in shape.tensors.items():
        gain = _RESIDUAL_GAIN if name.startswith("residual") else _DEFAULT_GAIN
        deviation = _INITIAL_DEVIATIONS.get(name, gain / np.sqrt(tensor_shape[0]))
        if name.endswith("bias"):
            deviation = 0.0
        tensors[name] = (rng.normal(size=tensor_shape) * deviation).astype(np.float32)
        if name.endswith("embedding"):
            tensors[name][0] = 0  # The padding row.
    if start:
        _copy_units(start, shape, tensors)
    return Weights(shape, tensors)


def _copy_units(start: Weights, shape: Shape, tensors: dict[str, np.ndarray]) -> None:
    """Copy `start` into `tensors`, a network of `shape`, and zero the weights from new units to old ones.

    Raise ValueError if `start` is larger than `shape` in any dimension.
    """
    start_shape = start.shape
    if any(getattr(shape, name) < size for name, size in vars(start_shape).items()):
        raise ValueError(f"the weights to start from are larger than the network to train: {start_shape}")
    pooled_indices = np.r_[
        : start_shape.kind_width, shape.kind_width : shape.kind_width + start_shape.table_width
    ]
    for layer in range(start_shape.residual_layers, shape.residual_layers):
        tensors[f"residual_{layer}.weight"][:, : start_shape.hidden_width] *= _ADDED_LAYER_SCALE
    for name, tensor in start.tensors.items():
        columns = pooled_indices if name == "table.embedding" else np.arange(tensor.shape[-1])
        tensors[name][..., columns] = 0
        if tensor.ndim == 1:
            tensors[name][columns] = tensor
        else:
            rows = pooled_indices if name == "hidden.weight" else np.arange(len(tensor))
            tensors[name][np.ix_(rows, columns)] = tensor
