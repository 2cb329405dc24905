"""Copies of the library's objects, and the types that its arguments accept."""

import copy
import pickle
from dataclasses import replace

import numpy as np
import pyspiel
import pytest
from positions import build_player, build_position, play_random_game

from funjai.adapters import openspiel, pettingzoo
from funjai.engine import ACTIONS, Batch, Card, FungiError, Game, IllegalMove, Portion
from funjai.search import STRONGEST, Budget, Search, SearchConfig, suggest

COPY_FUNCTIONS = {
    "copy": copy.copy,
    "deepcopy": copy.deepcopy,
    "pickle": lambda value: pickle.loads(pickle.dumps(value)),
    "pickle-5": lambda value: pickle.loads(pickle.dumps(value, 5)),
}
with_each_copy_function = pytest.mark.parametrize(
    "copy_function", COPY_FUNCTIONS.values(), ids=COPY_FUNCTIONS
)
BUDGET = Budget(simulations=50, seed=1)


def run_batch(batch):
    """Return the bytes of 70 random steps, in which games end and are dealt again."""
    return [array.tobytes() for _ in range(70) for array in batch.step(batch.random_actions())]


def run_environment(environment):
    """Return the observations of the first actions of this game and of the next one."""
    observations = []
    for _ in range(2):
        for _ in range(5):
            observation = environment.last()[0]
            observations.append(observation["observation"].tobytes())
            environment.step(observation["action_mask"].argmax())
        environment.reset()
    return observations


@with_each_copy_function
def test_a_batch_copy_is_independent(copy_function):
    original, reference = Batch(8, seed=1), Batch(8, seed=1)
    copied = copy_function(original)
    copied.last.masks[:] = False
    assert (original.last.masks == reference.last.masks).all()
    assert run_batch(copied) == run_batch(original) == run_batch(reference)


@with_each_copy_function
def test_a_game_copy_is_independent_and_keeps_its_history(copy_function):
    original = play_random_game(1)
    copied = copy_function(original)
    assert copied.undo() == original.record.moves[-1]
    assert (original.over, copied.over, copied.record) == (True, False, original.before(-1).record)


@with_each_copy_function
@pytest.mark.parametrize("create_environment", [pettingzoo.env, pettingzoo.FungiEnv])
def test_a_pettingzoo_copy_is_independent(copy_function, create_environment):
    original, reference = create_environment(), create_environment()
    for environment in (original, reference):
        environment.reset(seed=1)
    assert run_environment(copy_function(original)) == run_environment(original) == run_environment(reference)


@with_each_copy_function
def test_an_openspiel_copy_is_independent(copy_function):
    chance_state = pyspiel.load_game("funjai").new_initial_state()
    decision_state = openspiel.build_state(Game.deal(1))
    for original in (chance_state, decision_state):
        text, history = str(original), original.history()
        (copied := copy_function(original)).apply_action(np.int64(0))
        assert (str(original), original.history()) == (text, history)
        assert str(copied) != text and copied.history() == [*history, 0]


@with_each_copy_function
def test_search_arguments_and_results_can_be_copied_but_a_search_cannot(copy_function):
    arguments = play_random_game(1).before(20).view(0), BUDGET, STRONGEST
    analysis = suggest(*arguments)
    assert suggest(*map(copy_function, arguments)).candidates == copy_function(analysis).candidates
    with pytest.raises(TypeError, match="a Search cannot be copied"):
        copy_function(Search(SearchConfig.resolve(*arguments)))


def search_opening(budget=BUDGET, **options):
    """Return the candidates of `suggest` in a fixed opening, with `budget` and `options`."""
    return suggest(Game.deal(1).view(0), budget, **options).candidates


def apply_action(method, action):
    """Call `method` of a new `Game` with `action`, and return the game's action history."""
    method(game := Game.deal(1), action)
    return game.actions


def reset_environment(seed):
    """Reset a PettingZoo environment with `seed`, and return the record of its game."""
    (environment := pettingzoo.env()).reset(seed=seed)
    return environment.unwrapped.game.record


def build_game(first_card):
    """Return the record of a game whose deck starts with `first_card`, which must equal 1."""
    record = Game.deal(1).record
    deck = list(record.deck)
    deck.remove(1)
    return Game([first_card, *deck], np.array(record.night_deck)).record


# Each function passes its argument to one integer parameter, for which 1 is valid.
INTEGER_PARAMETERS = {
    "Game deck": build_game,
    "deal seed": lambda value: Game.deal(value).record,
    "from_view seed": lambda value: Game.from_view(build_position(), value).state.tobytes(),
    "resampled seat": lambda value: Game.deal(1).resampled(value, 1).record,
    "resampled seed": lambda value: Game.deal(1).resampled(0, value).record,
    "before": lambda value: play_random_game(1).before(value).actions,
    "view": lambda value: Game.deal(1).view(value),
    "observation": lambda value: Game.deal(1).observation(value).tolist(),
    "dealt_to": lambda value: Game.deal(1).get_dealt_cards(value),
    "apply": lambda value: apply_action(Game.apply, value),
    "Batch size": lambda value: run_batch(Batch(value, 1)),
    "Batch seed": lambda value: run_batch(Batch(1, value)),
    "Batch.step": lambda value: Batch(2, 1).step([value, value]).observations.tolist(),
    "PlayerView sticks": lambda value: build_position(sticks=value).legal_moves,
    "PlayerView unknown_day": lambda value: repr(build_position(opponent=build_player(unknown_day=value))),
    "Portion butter": lambda value: repr(
        replace(build_position(), me=build_player(dishes=(Portion(Card.TREE_EAR, 4, butter=value),)))
    ),
    "Budget time_ms": lambda value: repr(Budget(time_ms=value)),
    "Budget simulations": lambda value: search_opening(Budget(simulations=value, seed=1)),
    "Budget threads": lambda value: search_opening(replace(BUDGET, threads=value)),
    "Budget seed": lambda value: search_opening(replace(BUDGET, seed=value)),
    "Bot simulations": lambda value: search_opening(
        Budget(seed=1), bot=replace(STRONGEST, simulations=value)
    ),
    "reset seed": reset_environment,
}


@pytest.mark.parametrize("call_with", INTEGER_PARAMETERS.values(), ids=INTEGER_PARAMETERS)
def test_an_integer_parameter_takes_numpy_integers_and_no_other_type(call_with):
    expected = call_with(1)
    for value in (np.int8(1), np.uint8(1), np.int64(1), np.uint64(1)):
        assert call_with(value) == expected
    for value in (True, np.True_, 1.0, np.float32(1), "1"):
        with pytest.raises(FungiError, match=r"int(\[2\])? is needed, not ") as error_info:
            call_with(value)
        assert error_info.value.reason == "WRONG_TYPE"


MOVE_FORMS = {
    "Move": lambda actions: [ACTIONS[action] for action in actions],
    "text": lambda actions: [str(ACTIONS[action]) for action in actions],
    "action": tuple,
    "array": lambda actions: np.array(actions, np.uint16),
    "text array": lambda actions: np.array([str(ACTIONS[action]) for action in actions]),
}


@pytest.mark.parametrize("convert_actions", MOVE_FORMS.values(), ids=MOVE_FORMS)
def test_moves_are_accepted_in_every_form(convert_actions):
    completed_game, game = play_random_game(1), Game.deal(1)
    for move in convert_actions(completed_game.actions):
        game.play(move)
    assert game.record == completed_game.record
    assert (
        Game.replay(replace(completed_game.record, moves=convert_actions(completed_game.actions))).record
        == completed_game.record
    )
    assert search_opening(moves=convert_actions(Game.deal(1).legal_actions)) == search_opening()
    assert [candidate.move for candidate in search_opening(moves=convert_actions([1, 1]))] == [ACTIONS[1]]
    with pytest.raises(IllegalMove, match="slot 8 costs 6 sticks"):
        search_opening(moves=convert_actions([0, 7]))
    with pytest.raises(FungiError, match=r"moves\[1\]: slot 8 costs 6 sticks"):
        Game.replay(replace(completed_game.record, moves=convert_actions([0, 7])))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"moves": [0, 541]}, "moves[1]: 541 is not a legal action"),
        ({"moves": [-1]}, "moves[0]: -1 is not a legal action"),
        ({"moves": [0.0]}, "moves[0]: Move | str | int is needed, not float"),
        ({"moves": np.ones(len(ACTIONS), bool)}, "moves[0]: Move | str | int is needed, not bool"),
        ({"moves": "take 1"}, "moves: list[Move | str | int] is needed, not str"),
        ({"moves": ACTIONS[0]}, "moves: list[Move | str | int] is needed, not Move"),
        ({"budget": 0}, "budget: funjai.search.Budget is needed, not int"),
        ({"bot": "master"}, "bot: funjai.search.Bot is needed, not str"),
        ({"view": Game.deal(1)}, "view: funjai.engine.View is needed, not Game"),
    ],
)
def test_suggest_names_an_invalid_argument(arguments, message):
    with pytest.raises(FungiError) as error_info:
        suggest(**{"view": build_position()} | arguments)
    assert str(error_info.value) == message
