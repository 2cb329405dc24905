"""The optimiser: Muon for the hidden layers and AdamW for the rest. JAX uses a GPU if it finds one."""

from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax

from funjai.lab.training.model import LOSS_WEIGHTS, Batch, Tensors, compute_losses, round_tensors
from funjai.network.weights import Weights

BATCH_SIZE = 4096
STEPS_PER_CALL = 4  # Every XLA call maps its working memory again, which takes as long as one step.
WEIGHT_DECAY = 0.02
MUON_RATE_FACTOR = 4.0  # Relative to AdamW's learning rate.
AVERAGING_RATE = 0.02  # Per step. The exported weights are a moving average of the trained ones.
_CPU_MICROBATCH_SIZE = 256  # The activations of this many examples fit in a CPU's cache.


def _assign_optimisers(tensors: Tensors) -> dict[str, str]:
    """Return the label of the optimiser, "muon" or "adam", for every tensor name."""
    hidden = [name for name in tensors if name.endswith(".weight") and name != "output.weight"]
    return {name: "muon" if name in hidden else "adam" for name in tensors}


_OPTIMISER = optax.chain(
    optax.clip_by_global_norm(1.0),
    optax.multi_transform(
        {
            "adam": optax.adamw(1.0, b2=0.99, weight_decay=WEIGHT_DECAY),
            "muon": optax.contrib.muon(MUON_RATE_FACTOR, weight_decay=WEIGHT_DECAY),
        },
        _assign_optimisers,
    ),
)


def _split_batch(batch: Batch, size: int) -> Any:
    """Reshape every array of `batch` from (n, ...) to (n / size, size, ...)."""
    return jax.tree.map(lambda array: array.reshape(-1, size, *array.shape[1:]), batch)


def _run_step(learning_rate: float, state: Any, batch: Batch) -> tuple[Any, Any]:
    """Run one optimiser step on `batch`, which has BATCH_SIZE examples.

    `state` is (tensors, their moving average, optimiser state). Return the next state, and the losses by
    name, of shape (microbatch count,).
    """
    tensors, average, optimiser_state = state
    # The straight-through estimator: the gradient at the rounded tensors updates the unrounded ones.
    rounded_tensors = round_tensors(tensors)
    microbatch_size = _CPU_MICROBATCH_SIZE if jax.default_backend() == "cpu" else BATCH_SIZE

    def compute_total_loss(tensors: Tensors, microbatch: Batch) -> tuple[Any, Any]:
        """Return the contribution of `microbatch` to the batch's weighted loss, and its losses by name."""
        losses = compute_losses(tensors, microbatch)
        total_loss = sum(LOSS_WEIGHTS[name] * losses[name] for name in losses)
        return total_loss * microbatch_size / BATCH_SIZE, losses

    def accumulate_gradient(gradient: Tensors, microbatch: Batch) -> tuple[Any, Any]:
        """Return `gradient` plus that of `microbatch`, and the microbatch's losses by name."""
        microbatch_gradient, losses = jax.grad(compute_total_loss, has_aux=True)(rounded_tensors, microbatch)
        return jax.tree.map(jnp.add, gradient, microbatch_gradient), losses

    zero_gradient = jax.tree.map(jnp.zeros_like, tensors)
    gradient, losses = jax.lax.scan(accumulate_gradient, zero_gradient, _split_batch(batch, microbatch_size))
    updates, optimiser_state = _OPTIMISER.update(gradient, optimiser_state, tensors)
    tensors = jax.tree.map(lambda tensor, update: tensor + learning_rate * update, tensors, updates)
    return (tensors, optax.incremental_update(tensors, average, AVERAGING_RATE), optimiser_state), losses


@jax.jit
def _run_steps(state: Any, examples: Batch, learning_rate: float) -> Any:
    """Run `_run_step` on every BATCH_SIZE of `examples`. Return the last state and the stacked losses."""
    return jax.lax.scan(partial(_run_step, learning_rate), state, _split_batch(examples, BATCH_SIZE))


class Learner:
    """Holds the tensors in training, their moving average and the optimiser's state."""

    def __init__(self, weights: Weights) -> None:
        self._shape = weights.shape
        self._state = (weights.tensors, weights.tensors, _OPTIMISER.init(weights.tensors))

    @property
    def weights(self) -> Weights:
        """The moving average of the trained weights."""
        return Weights(self._shape, jax.tree.map(np.asarray, self._state[1]))

    @property
    def arrays(self) -> list[np.ndarray]:
        """The whole state as a flat list, for `restore_state`."""
        return [np.asarray(leaf) for leaf in jax.tree.leaves(self._state)]

    def restore_state(self, arrays: list[np.ndarray]) -> None:
        """Replace the whole state by `arrays`, an earlier value of `self.arrays`."""
        self._state = jax.tree.unflatten(jax.tree.structure(self._state), arrays)

    def train_on_examples(
        self, sample_batch: Callable[[int], Mapping[str, Any]], example_count: int, learning_rate: float
    ) -> dict[str, float]:
        """Train on about `example_count` examples, and return the mean losses by name.

        `sample_batch(n)` must return a batch of n examples.
        """
        examples_per_call = STEPS_PER_CALL * BATCH_SIZE
        history = []
        call_count = max(1, round(example_count / examples_per_call))
        with ThreadPoolExecutor(1) as sampler:  # A GPU takes less time for a batch than sampling it does.
            next_batch = sampler.submit(sample_batch, examples_per_call)
            for call_index in range(1, call_count + 1):
                batch = next_batch.result()
                if call_index < call_count:
                    next_batch = sampler.submit(sample_batch, examples_per_call)
                self._state, losses = _run_steps(self._state, batch, learning_rate)
                history.append(losses)
        history = jax.device_get(history)
        return {name: float(np.mean([losses[name] for losses in history])) for name in LOSS_WEIGHTS}
