"""The public API of the engine library."""

import copy
import hashlib
import pickle
import random
from collections import Counter

import numpy as np
import pytest
from positions import get_hidden_hand, iterate_random_game, play_random_game, resample_hidden_cards

from funjai.engine import (
    ACTION_OF,
    ACTIONS,
    OBSERVATION_PARTS,
    Batch,
    Card,
    FungiError,
    Game,
    GameOver,
    IllegalMove,
)
from funjai.engine.cards import FOREST_CARDS, count_by_card
from funjai.proto import funjai_pb2 as pb
from funjai.wire import decode, encode


def test_action_ids_are_stable():
    assert (len(ACTIONS), str(ACTIONS[2]), str(ACTIONS[537])) == (541, "take 3", "sell morel 2")
    assert hashlib.sha256("|".join(map(str, ACTIONS)).encode()).hexdigest()[:16] == "47637a6d6d182cb9"


def test_actions_masks_and_moves_agree_and_undo_restores_each_position():
    game, views = Game.deal(np.int64(3)), []
    while not game.over:
        assert tuple(game.action_mask.nonzero()[0]) == game.legal_actions
        assert game.legal_moves == game.view(game.turn).legal_moves
        views.append(game.view(0))
        game.apply(np.int32(random.Random(len(views)).choice(game.legal_actions)))
    for move in reversed(game.record.moves):
        assert (game.undo(), game.view(0)) == (move, views.pop())
    with pytest.raises(FungiError, match="no move has been made"):
        game.undo()


@pytest.mark.parametrize(
    "copy_function", [Game.copy, copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))]
)
def test_a_move_in_a_copy_does_not_change_the_original(copy_function):
    game = Game.deal(1)
    game.play("take 1")
    initial_view, other_game = game.view(0), copy_function(game)
    other_game.play(0)
    assert (game.view(0), game.actions, other_game.actions) == (initial_view, [0], [0, 0])


@pytest.mark.parametrize("action", [7, 540, 541, -1, 2**70, 65536, "0", 0.0, None])
def test_an_illegal_action_raises_and_changes_nothing(action):
    with pytest.raises(FungiError) as error_info:
        (game := Game.deal(1)).apply(action)
    assert isinstance(error_info.value, IllegalMove) == isinstance(action, int)
    assert game.actions == []
    unpickled = pickle.loads(pickle.dumps(error_info.value))
    assert (type(unpickled), str(unpickled), unpickled.facts) == (
        error_info.type,
        str(error_info.value),
        error_info.value.facts,
    )
    with pytest.raises(GameOver):
        play_random_game(1).apply(0)


def test_a_determinization_matches_its_view_and_is_reproducible():
    for game in iterate_random_game(11):
        for seat in (0, 1):
            view = game.view(seat)
            determinization, same_seed_game, other_game = (Game.from_view(view, seed) for seed in (7, 7, 8))
            assert determinization.view(0) == view
            assert determinization.state == same_seed_game.state and (
                view.deck_size < 20 or determinization.state != other_game.state
            )
            assert game.over or seat != game.turn or determinization.legal_actions == game.legal_actions
            assert determinization.turn == (view.opponent.free_capacity < 0)


def test_a_resampled_game_has_the_same_view_history_and_different_hidden_cards():
    is_hand_equal_values = set()
    for game in (
        game for seed in range(6) for game in iterate_random_game(seed) if len(game.actions) % 6 == 1
    ):
        seat, other_game = game.turn, game.resampled(game.turn, 1)
        assert all(
            other_game.before(action_count).view(seat) == game.before(action_count).view(seat)
            for action_count in range(len(game.actions) + 1)
        )
        is_hand_equal_values.add(get_hidden_hand(other_game) == get_hidden_hand(game))
    assert is_hand_equal_values == {True, False}


def test_an_observation_matches_the_view_and_has_no_hidden_information():
    for game in iterate_random_game(2):
        observation, view = game.observation(game.turn), game.view(game.turn)
        parts = {name: observation[part].tolist() for name, part in OBSERVATION_PARTS.items()}
        assert [index % len(FOREST_CARDS) for index in np.flatnonzero(parts["forest"])] == list(view.forest)
        for name, cards in (
            ("hand", view.me.hand),
            ("opponent_hand", view.opponent.hand),
            ("unseen", view.unseen),
        ):
            assert parts[name] == count_by_card(cards)
        assert (parts["tables"][4], parts["unknown"][1]) == (view.me.score, view.opponent.unknown_night)
        assert (observation == resample_hidden_cards(game, 1).observation(game.turn)).all()


def test_a_batch_plays_complete_legal_games_reproducibly():
    size = 200
    batch, reference_batch = Batch(size, seed=1), Batch(size, seed=1)
    reward_counts, step_count = Counter(), 0
    for _ in range(540):
        actions = batch.random_actions()
        assert batch.last.masks[np.arange(size), actions].all()
        step = batch.step(actions)
        assert (step.observations == reference_batch.step(actions.tolist()).observations).all()
        assert (step.observations[step.ended, OBSERVATION_PARTS["deck_size"]] == 70).all()
        reward_counts.update(map(tuple, step.rewards[step.ended].tolist()))
        step_count += size
    assert set(reward_counts) == {(1, -1), (-1, 1), (0, 0)}
    assert 52 < step_count / reward_counts.total() < 60  # A random game has 53.7 decisions on average.


def test_one_illegal_action_changes_no_game_of_a_batch():
    batch, reference_batch = Batch(3, seed=1), Batch(3, seed=1)
    with pytest.raises(IllegalMove, match=r"actions\[2\]: 7 is not a legal action"):
        batch.step([0, 0, 7])
    with pytest.raises(FungiError, match=r"int\[3\] is needed, not float64\[3\]"):
        batch.step([0.0] * 3)
    assert (batch.step([0] * 3).observations == reference_batch.step([0] * 3).observations).all()


def test_cards_and_moves_convert_to_and_from_the_proto():
    assert (decode.card(pb.CARD_MOREL), encode.card(Card.MOREL)) == (Card.MOREL, pb.CARD_MOREL)
    assert [ACTION_OF[decode.move(encode.move(move))] for move in ACTIONS] == list(range(len(ACTIONS)))
