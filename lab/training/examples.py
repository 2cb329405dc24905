"""Converts self-play samples to the batches of arrays that the model trains on."""

from collections.abc import Sequence
from typing import Annotated, Any

import numpy as np

from funjai.engine.cards import BASKET, MUSHROOM_KIND_COUNT
from funjai.engine.jit import as_int, copy_record, inline, kernel
from funjai.engine.jit.structs import Array, Float32, Struct
from funjai.engine.moves import MAX_LEGAL_MOVES
from funjai.engine.rng import Rng, random_float, random_int_below
from funjai.engine.rules import generate_legal_moves
from funjai.engine.state import (
    State,
    count_day_cards,
    count_unseen_cards,
    get_kind_bits,
    get_packed_count,
    has_night_card,
)
from funjai.lab.training.selfplay import POLICY_MOVE_COUNT, Sample
from funjai.network.features import BOTH_HANDS_OBSERVER, FeatureLists, extract_features
from funjai.network.outputs import get_policy_indices

# The fraction of examples that have the mover's view, as a search's root does. The rest show both hands.
MOVER_VIEW_FRACTION = 0.25
# The fraction of those views in which the opponent's whole hand is unknown, as a client may send it.
KNOWN_CARD_DROPOUT = 0.08
MAX_EXAMPLE_MOVES = 24  # Few positions have more legal moves, and the best ones are always included.


class TrainingExample(Struct):
    """The inputs and targets of one position, from the perspective of the player to move."""

    features: FeatureLists  # Padded with feature 0.
    score_lead: Float32  # An input: the current score difference, in points.
    win_probability: Float32
    lead: Float32  # The final score difference, in points.
    # By move: the indices of the two outputs whose sum is its logit, and its target probability.
    card_logit_indices: Annotated[Array[int], np.uint8, MAX_EXAMPLE_MOVES]
    modifier_logit_indices: Annotated[Array[int], np.uint8, MAX_EXAMPLE_MOVES]
    policy_target: Annotated[Array[float], np.float32, MAX_EXAMPLE_MOVES]  # Padded with -1.
    # By card: the copies that the observer has not seen, and those of them that the opponent holds.
    # All are 0 for an observer who sees both hands.
    unseen_day: Annotated[Array[float], np.float32, BASKET]
    hidden_day: Annotated[Array[float], np.float32, BASKET]
    unseen_night: Annotated[Array[float], np.float32, MUSHROOM_KIND_COUNT]
    hidden_night: Annotated[Array[float], np.float32, MUSHROOM_KIND_COUNT]


@inline
def _write_policy_target(example: TrainingExample, sample: Sample, moves: Any) -> None:
    """Write the legal moves of `sample` and their normalized weights to `example`.

    `moves` is a scratch buffer of shape (MAX_LEGAL_MOVES,).
    """
    move_count = generate_legal_moves(sample.state, moves)
    written_count, weight_sum, reserved_count = 0, 0.0, 0  # Slots are reserved for the moves with a weight.
    for policy_index in range(POLICY_MOVE_COUNT):
        weight_sum += sample.policy_weights[policy_index]
        if sample.policy_weights[policy_index] > 0:
            reserved_count += 1
    example.policy_target[:] = -1
    for move_index in range(move_count):
        weight = 0.0
        for policy_index in range(POLICY_MOVE_COUNT):
            if sample.moves[policy_index] == moves[move_index]:
                weight += sample.policy_weights[policy_index]
        if weight > 0:
            reserved_count -= 1
        if written_count + reserved_count < MAX_EXAMPLE_MOVES:
            card_index, modifier_index = get_policy_indices(sample.state, as_int(moves[move_index]))
            example.card_logit_indices[written_count] = card_index
            example.modifier_logit_indices[written_count] = modifier_index
            example.policy_target[written_count] = weight / weight_sum
            written_count += 1


@inline
def _write_belief_target(example: TrainingExample, state: State, observer: int) -> None:
    """Write to `example` the counts of the cards in `state` that the seat `observer` has not seen."""
    opponent = state.players[observer ^ 1]
    hidden = opponent.hand - opponent.known_hand
    unseen, unseen_nights = count_unseen_cards(state, hidden)
    for card in range(BASKET):
        example.unseen_day[card] = get_packed_count(unseen, card)
        example.hidden_day[card] = count_day_cards(get_kind_bits(hidden, card))
    for kind in range(MUSHROOM_KIND_COUNT):
        example.unseen_night[kind] = has_night_card(get_kind_bits(unseen_nights, kind))
        example.hidden_night[kind] = has_night_card(get_kind_bits(hidden, kind))


@kernel
def _fill_examples(
    examples: Any, start: int, step: int, samples: Any, state: State, moves: Any, rng: Rng
) -> None:
    """Fill the zeroed `examples[start::step]` from random `samples`. Both arrays are one-dimensional.

    `state` and `moves`, of shape (MAX_LEGAL_MOVES,), are scratch buffers.
    """
    for index in range(start, examples.size, step):
        example, sample = examples[index], samples[random_int_below(rng, samples.size)]
        copy_record(state, sample.state)
        seat, observer = as_int(state.turn), as_int(BOTH_HANDS_OBSERVER)
        if random_float(rng) < MOVER_VIEW_FRACTION:
            observer = seat
            if random_float(rng) < KNOWN_CARD_DROPOUT:
                state.players[seat ^ 1].known_hand = 0
            _write_belief_target(example, state, seat)
        extract_features(state, observer, example.features)
        lists = example.features
        if lists.visible_count < len(lists.visible_features):
            lists.visible_features[lists.visible_count] = lists.visible_kinds[lists.visible_count] = 0
        example.score_lead = state.players[seat].score - state.players[seat ^ 1].score
        example.win_probability = 1 - sample.win_probability if seat else sample.win_probability
        example.lead = -sample.lead if seat else sample.lead
        _write_policy_target(example, sample, moves)


def sample_batch(sample_arrays: Sequence[np.ndarray], rng: Rng, example_count: int) -> dict[str, np.ndarray]:
    """Return a batch of `example_count` random examples, taken round-robin from the `Sample` arrays.

    The batch has an array for every field of `TrainingExample` and every list of its `features`, by name.
    An array's shape is (example_count, *the field's shape).
    """
    examples = np.zeros(example_count, TrainingExample.dtype)
    state, moves = State.create_record(), np.empty(MAX_LEGAL_MOVES, np.uint16)
    for start, samples in enumerate(sample_arrays):
        _fill_examples(examples, start, len(sample_arrays), samples, state, moves, rng)
    features = examples["features"]
    batch = {name: examples[name] for name in TrainingExample.dtype.names or () if name != "features"}
    batch |= {name: features[name] for name in ("table", "kinds", "visible_features", "visible_kinds")}
    return {name: np.ascontiguousarray(array) for name, array in batch.items()}
