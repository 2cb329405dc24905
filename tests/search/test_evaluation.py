"""The network, called from Python."""

import numpy as np
import pytest
from positions import get_hidden_hand, iterate_random_game, play_random_game, resample_hidden_cards

from funjai.engine import ACTION_OF, Batch, FungiError, Game
from funjai.search import Budget, evaluate, evaluate_batch, suggest


@pytest.fixture(scope="module")
def games():
    """Every unfinished position of two random games."""
    return [game.copy() for seed in (1, 2) for game in iterate_random_game(seed) if not game.over]


def test_a_game_is_evaluated_as_the_movers_view_alone_or_in_a_batch(games):
    views = [game.view(game.turn) for game in games]
    expected = [np.array(column) for column in zip(*map(evaluate, views), strict=True)]
    for positions in (views, games, [resample_hidden_cards(game, 1) for game in games]):
        assert all(map(np.array_equal, evaluate_batch(positions), expected))


def test_the_policy_and_the_belief_are_distributions_over_what_is_possible(games):
    evaluation = evaluate_batch(games)
    assert np.array_equal(evaluation.policy > 0, [game.action_mask for game in games])
    assert evaluation.policy.sum(axis=1) == pytest.approx(1, abs=1e-5)
    for game, belief in zip(games, evaluation.belief, strict=True):
        assert belief.sum() == pytest.approx(get_hidden_hand(game).total(), abs=1e-4)
        assert set(belief.nonzero()[0]) <= set(game.view(game.turn).unseen)
    (batch := Batch(50, seed=1)).step(batch.random_actions())
    assert np.array_equal(evaluate_batch(batch).policy > 0, batch.last.masks)


def test_the_outputs_agree_with_a_search(games):
    evaluation = evaluate_batch(games)
    analyses = [suggest(game.view(game.turn), Budget(simulations=200, seed=1)) for game in games]
    assert np.corrcoef(evaluation.lead, [analysis.candidates[0].lead for analysis in analyses])[0, 1] > 0.9
    assert np.corrcoef(evaluation.lead, evaluation.win_probability)[0, 1] > 0.8
    assert (
        np.mean(evaluation.policy.argmax(axis=1) == [ACTION_OF[analysis.move] for analysis in analyses])
        > 0.55
    )


def test_both_hands_changes_the_value_and_not_the_belief(games):
    hidden, shown = evaluate_batch(games), evaluate_batch(games, both_hands=True)
    assert np.mean(hidden.lead != shown.lead) > 0.5
    assert np.array_equal(hidden.belief, shown.belief)


@pytest.mark.parametrize(
    ("call", "expected_reason"),
    [
        (lambda: evaluate(play_random_game(1)), "GAME_OVER"),
        (lambda: evaluate(None), "WRONG_TYPE"),
        (lambda: evaluate(Game.deal(1).view(0), both_hands=True), "WRONG_TYPE"),
        (lambda: evaluate(Game.deal(1), evaluator=None), "WRONG_TYPE"),
        (lambda: evaluate_batch(Game.deal(1)), "WRONG_TYPE"),
    ],
)
def test_an_invalid_argument_is_refused(call, expected_reason):
    with pytest.raises(FungiError) as error:
        call()
    assert error.value.reason == expected_reason
