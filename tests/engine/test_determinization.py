"""The distribution of determinizations."""

from collections import Counter
from itertools import permutations
from math import comb

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from positions import build_player, build_position, iterate_random_game

from funjai.engine import Card, determinization
from funjai.engine.cards import BASKET, FIRST_NIGHT_CARD
from funjai.engine.jit import kernel
from funjai.engine.rng import create_rng, shuffle_next_pair
from funjai.engine.state import State, unpack_hand
from funjai.engine.view import build_view

call_init_determinizer = kernel(determinization.init_determinizer)
call_determinize = kernel(determinization.determinize)
MAX_STANDARD_DEVIATIONS = 4.5
SAMPLE_COUNT = 20_000
VIEW = build_position(
    "morel pan", "morel butter", opponent=build_player("porcini", unknown_day=3, unknown_night=2)
)


def iterate_determinizations(view, count, seed=0, weight_factors=None):
    """Yield `count` determinizations of `view` in one reused record. `weight_factors` is keyed by card."""
    determinizer = determinization.Determinizer.create_record()
    state, rng = State.create_record(), create_rng(seed)
    call_init_determinizer(determinizer, view.build_state())
    for card, factor in (weight_factors or {}).items():
        determinizer["belief_weights"][card] *= factor
    for _ in range(count):
        call_determinize(determinizer, state, rng)
        yield state


def get_hidden_cards(state):
    """Return the hidden cards of seat 1 in `state`, sorted."""
    opponent = state["players"][1]
    return unpack_hand(opponent["hand"] - opponent["known_hand"])


def assert_distribution(counts, probabilities):
    """Assert that the observed `counts` fit `probabilities`. Both are keyed by value."""
    assert set(counts) <= set(probabilities)
    for value, probability in probabilities.items():
        expected = probability * sum(counts.values())
        assert abs(counts[value] - expected) < MAX_STANDARD_DEVIATIONS * expected**0.5 + 1, value


@given(st.integers(0, 2**32))
def test_determinizations_preserve_the_view(seed):
    for game in iterate_random_game(seed):
        view = game.view(game.turn)
        for state in iterate_determinizations(view, 2, seed):
            assert build_view(state, 0, (view.me.dishes, view.opponent.dishes)) == view


def test_hidden_cards_are_sampled_uniformly_from_the_unseen_hand_cards():
    hands = [get_hidden_cards(state) for state in iterate_determinizations(VIEW, SAMPLE_COUNT)]
    day_counts = Counter(card for card in VIEW.unseen if card < BASKET)
    sampled_counts = Counter(card for hand in hands for card in hand if card < FIRST_NIGHT_CARD)
    assert_distribution(
        sampled_counts, {card: copies / day_counts.total() for card, copies in day_counts.items()}
    )
    pan_count, other_count = day_counts[Card.PAN], day_counts.total() - day_counts[Card.PAN]
    probabilities = {
        held_count: comb(pan_count, held_count)
        * comb(other_count, 3 - held_count)
        / comb(day_counts.total(), 3)
        for held_count in range(4)
    }
    assert_distribution(Counter(hand.count(Card.PAN) for hand in hands), probabilities)
    night_pairs = Counter(hand[-2:] for hand in hands)
    assert len(night_pairs) == comb(8, 2)
    assert_distribution(night_pairs, dict.fromkeys(night_pairs, 1 / comb(8, 2)))


@pytest.mark.parametrize("deck_index", [0, 17, VIEW.deck_size - 1])
def test_every_deck_index_is_sampled_uniformly_from_the_remaining_cards(deck_index):
    unseen = Counter(card for card in VIEW.unseen if card < FIRST_NIGHT_CARD)
    undealt_fraction = 1 - 3 / sum(copies for card, copies in unseen.items() if card < BASKET)
    probabilities = {
        card: copies * (undealt_fraction if card < BASKET else 1) / VIEW.deck_size
        for card, copies in unseen.items()
    }
    assert_distribution(
        Counter(Card(state["deck"][deck_index]) for state in iterate_determinizations(VIEW, SAMPLE_COUNT)),
        probabilities,
    )


def test_the_night_deck_is_shuffled():
    top_card_counts = Counter(
        Card(state["night_deck"][5]) for state in iterate_determinizations(VIEW, SAMPLE_COUNT)
    )
    assert_distribution(
        top_card_counts, {Card(card): 1 / 8 for card in range(FIRST_NIGHT_CARD, FIRST_NIGHT_CARD + 8)}
    )


def test_belief_weights_bias_the_sampled_hand():
    view = build_position(opponent=build_player(unknown_day=1))
    weights = Counter(card for card in view.unseen if card < BASKET)
    weights[Card.PAN] /= 4
    sampled_counts = Counter(
        get_hidden_cards(state)[0]
        for state in iterate_determinizations(view, SAMPLE_COUNT, weight_factors={Card.PAN: 0.25})
    )
    assert_distribution(sampled_counts, {card: weight / weights.total() for card, weight in weights.items()})


@kernel
def _shuffle_rows_by_pairs(rows, rng):
    for items in rows:
        unshuffled_count = items.size
        for _ in range(items.size):
            unshuffled_count = shuffle_next_pair(rng, items, unshuffled_count)


@pytest.mark.parametrize("item_count", [2, 3, 4])
def test_a_shuffle_by_pairs_gives_every_order_equally_often(item_count):
    rows = np.tile(np.arange(item_count), (SAMPLE_COUNT, 1))
    _shuffle_rows_by_pairs(rows, create_rng(1))
    orders = list(permutations(range(item_count)))
    assert_distribution(Counter(map(tuple, rows.tolist())), dict.fromkeys(orders, 1 / len(orders)))
