"""The OpenSpiel and PettingZoo adapters."""

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import evaluate_bots, generate_playthrough, ismcts, mcts
from open_spiel.python.observation import make_observation
from pettingzoo.test import api_test, seed_test
from positions import get_hidden_hand, iterate_random_game, play_random_game, resample_hidden_cards

from funjai.adapters import information_state, openspiel, pettingzoo
from funjai.adapters.openspiel_bot import FunjaiBot
from funjai.engine import ACTIONS, Card, Game
from funjai.engine.cards import DECK_SIZE
from funjai.search import Budget


def test_openspiel_accepts_the_game():
    pyspiel.random_sim_test(pyspiel.load_game("funjai"), num_sims=3, serialize=True, verbose=False)


def test_an_openspiel_state_ends_as_the_game_does_and_survives_serialisation():
    state = openspiel.build_state(game := play_random_game(3))
    _, restored_state = pyspiel.deserialize_game_and_state(
        pyspiel.serialize_game_and_state(state.get_game(), state)
    )
    assert restored_state.returns()[game.winner] == 1 == -restored_state.returns()[1 - game.winner]


def test_an_information_state_has_the_history_and_no_hidden_information():
    information_states = set()
    for game in (game for game in iterate_random_game(2) if len(game.actions) % 7 == 0 and not game.over):
        state, equivalent_state = (
            openspiel.build_state(game),
            openspiel.build_state(resample_hidden_cards(game, 1)),
        )
        resampled = state.resample_from_infostate(game.turn, pyspiel.UniformProbabilitySampler(1, 0.0, 1.0))
        assert state.information_state_string() == equivalent_state.information_state_string()
        assert state.information_state_string() == resampled.information_state_string()
        assert state.observation_tensor() == resampled.observation_tensor()
        assert state.information_state_tensor() == resampled.information_state_tensor()
        assert state.information_state_tensor() == equivalent_state.information_state_tensor()
        assert get_hidden_hand(game).total() == get_hidden_hand(resampled.game).total()
        information_states.add(state.information_state_string())
    assert len(information_states) > 6


@pytest.mark.parametrize("seed", [0, 1, 3])
def test_the_information_state_tensor_recalls_the_moves_and_the_cards_seen(seed):
    game, seat = play_random_game(seed), seed % 2
    state = openspiel.build_state(game)
    observer = make_observation(state.get_game(), pyspiel.IIGObservationType(perfect_recall=True))
    observer.set_from(state, seat)
    parts, move_count = observer.dict, len(game.actions)
    assert observer.tensor.tolist() == state.information_state_tensor(seat)
    assert parts["moves"][:move_count, 0].tolist() == [mover == seat for mover in game.movers]
    assert parts["moves"].any(axis=1).sum() == move_count
    first_drawn_index = DECK_SIZE - game.before(0).view(0).deck_size
    assert tuple(parts["revealed"].nonzero()[1]) == game.record.deck[first_drawn_index:]
    assert parts["night_draws"].any()
    for card, count in zip(list(Card)[-8:], parts["night_draws"].astype(int), strict=True):
        if count:
            assert card in game.before(count).view(seat).me.hand
            assert card not in game.before(count - 1).view(seat).me.hand


def test_each_action_has_its_own_features_in_the_tensor():
    assert len(np.unique(information_state._FEATURES_BY_ACTION, axis=0)) == len(ACTIONS)


def test_funjais_bot_beats_a_random_openspiel_bot_and_repeats_with_a_seed():
    histories = []
    for _ in range(2):
        state = pyspiel.load_game("funjai").new_initial_state()
        bots = [pyspiel.make_uniform_random_bot(0, 1), FunjaiBot("expert", Budget(seed=1))]
        assert evaluate_bots.evaluate_bots(state, bots, np.random.RandomState(1)) == [-1, 1]
        histories.append(state.history())
    assert histories[0] == histories[1]


def test_funjais_bot_plays_in_openspiels_native_loop_and_names_a_bad_argument():
    state = openspiel.build_state(Game.deal(1))
    bots = [FunjaiBot("expert", Budget(seed=1)), pyspiel.make_uniform_random_bot(1, 1)]
    assert pyspiel.evaluate_bots(state, bots, 1) == [1, -1]
    with pytest.raises(ValueError, match="bot must be one of"):
        FunjaiBot("wizard")


def test_the_openspiel_ismcts_bot_finishes_a_game():
    game = play_random_game(3)
    state, rng = openspiel.build_state(game.before(len(game.actions) - 12)), np.random.RandomState(1)
    bot = ismcts.ISMCTSBot(state.get_game(), mcts.RandomRolloutEvaluator(1, rng), 1.4, 20, random_state=rng)
    while not state.is_terminal():
        state.apply_action(bot.step(state))
    assert state.game.over


def test_openspiel_generates_a_playthrough():
    assert "IsTerminal() = True" in generate_playthrough.playthrough("funjai", None, seed=1)


def test_an_unsupported_observation_type_has_no_observer_and_parameters_are_rejected():
    game = pyspiel.load_game("funjai")
    assert make_observation(game, pyspiel.IIGObservationType(public_info=False, perfect_recall=False)) is None
    assert game.make_observer({})
    with pytest.raises(ValueError, match="params must be empty"):
        game.make_observer({"size": 1})


def test_native_algorithms_that_release_the_gil_return_or_raise_instead_of_crashing():
    state = openspiel.build_state(play_random_game(3).before(0))
    evaluator = pyspiel.RandomRolloutEvaluator(1, 1)
    mcts_bot = pyspiel.MCTSBot(state.get_game(), evaluator, 1.4, 5, 10, False, 1, False)
    assert mcts_bot.step(state) in state.legal_actions()
    with pytest.raises(TypeError, match="implemented in Python"):
        pyspiel.expected_returns_of_deterministic_policies_from_seeds(state, [1, 2])
    policy_type = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
    ismcts_bot = pyspiel.ISMCTSBot(1, evaluator, 1.4, 5, -1, policy_type, False, False)
    with pytest.raises(pyspiel.SpielError, match="ResampleFromInfostate"):
        ismcts_bot.step(state)
    native_state = pyspiel.load_game("kuhn_poker").new_initial_state().child(0).child(1)
    assert ismcts_bot.step(native_state) in native_state.legal_actions()


@pytest.mark.filterwarnings("ignore::UserWarning")  # PettingZoo warns about dict observations.
def test_pettingzoo_accepts_the_environment():
    api_test(pettingzoo.env(), num_cycles=200)
    seed_test(pettingzoo.env, num_cycles=100)


def test_the_environment_rewards_the_winner_and_masks_the_waiting_player():
    (env := pettingzoo.env()).reset(seed=1)
    assert not env.observe("player_1")["action_mask"].any()
    rewards = {}
    for agent in env.agent_iter():
        observation, rewards[agent], is_terminated, _, _ = env.last()
        env.step(None if is_terminated else observation["action_mask"].nonzero()[0][-1])
    assert rewards[f"player_{env.unwrapped.game.winner}"] == 1 and sum(rewards.values()) == 0
