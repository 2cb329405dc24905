"""The chance correction is unbiased: its mean over all orders of the hidden cards is 0."""

from dataclasses import replace
from itertools import permutations
from statistics import fmean

import pytest
from positions import iterate_random_game

from funjai.coach.variance_reduction import compute_game_correction
from funjai.engine import Card
from funjai.engine.tracking import get_taken_cards
from funjai.search.network_evaluator import SHIPPED_EVALUATOR


def compute_last_move_correction(record):
    """Return the chance corrections of the result and the lead for the last move of `record`."""
    before = compute_game_correction(replace(record, moves=record.moves[:-1]), SHIPPED_EVALUATOR, 0, 0)
    return [
        total - earlier
        for total, earlier in zip(
            compute_game_correction(record, SHIPPED_EVALUATOR, 0, 0), before, strict=True
        )
    ]


def find_records(predicate):
    """Yield random games, each up to its first move for which `predicate(state, cards taken)` holds."""
    for seed in range(2000):
        before = None
        for game in iterate_random_game(seed):
            if before and predicate(before[0], get_taken_cards(before[1], game.record.moves[-1])):
                yield game.record
                break
            before = game.state, game.view(game.turn)


def assert_unbiased(records, list_orders):
    """Assert a mean correction of 0 over `list_orders(record)`, for the first suitable one of `records`.

    Its corrections must be far above float32 rounding, so that the mean can be bounded by 0.1% of them.
    """
    for record in records:
        result_corrections, lead_corrections = zip(
            *map(compute_last_move_correction, list_orders(record)), strict=True
        )
        if max(result_corrections) > 0.01 and max(lead_corrections) > 0.1:
            for values in (result_corrections, lead_corrections):
                assert abs(fmean(values)) < 1e-3 * max(values)
            return
    pytest.fail("no position had a large correction in its last move")


def test_the_correction_averages_zero_over_the_orders_of_the_deck():
    def list_orders(record):
        """Return a copy of `record` for every order of the last 4 cards of the deck."""
        return [replace(record, deck=record.deck[:-4] + order) for order in permutations(record.deck[-4:])]

    records = find_records(lambda state, taken: state["deck_size"] == 4 and taken == (Card.PAN,))
    assert_unbiased(records, list_orders)


def test_the_correction_averages_zero_over_the_orders_of_the_night_deck():
    def list_orders(record):
        """Return a copy of `record` for every order of the last 4 night cards."""
        drawn, rest = record.night_deck[:-4], record.night_deck[-4:]
        return [replace(record, night_deck=drawn + order) for order in permutations(rest)]

    records = find_records(
        lambda state, taken: (
            not state["deck_size"] and state["night_deck_size"] == 4 and taken == (Card.MOON,)
        )
    )
    assert_unbiased(records, list_orders)


def test_a_move_that_draws_no_card_has_no_correction():
    record = next(find_records(lambda state, taken: not state["deck_size"] and taken == (Card.PAN,)))
    assert compute_last_move_correction(record) == pytest.approx([0, 0], abs=1e-9)
