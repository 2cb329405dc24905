"""Pins the engine's behaviour. Every value is an exact integer or text, so it holds on any processor."""

import hashlib
import random

import numpy as np

from funjai.engine import ACTION_OF, ACTIONS, OBSERVATION_PARTS, OBSERVATION_SIZE, Batch, Game
from funjai.engine.rng import create_rng
from funjai.engine.state import State
from funjai.lab.bench.measurements import play_random_games


def compute_digest(values):
    """Hash the `repr` of `values`, which must consist of built-in types only."""
    return hashlib.sha256(repr(list(values)).encode()).hexdigest()[:16]


def iterate_positions(seed):
    """Yield one `Game`, mutated in place, before each random action and at its end."""
    game, rng = Game.deal(seed), random.Random(seed)
    yield game
    while not game.over:
        game.apply(rng.choice(game.legal_actions))
        yield game


def iterate_all_positions(game_count):
    for seed in range(game_count):
        yield from iterate_positions(seed)


def list_card_ids(cards):
    return [int(card) for card in cards]


def test_action_table():
    assert len(ACTIONS) == 541
    assert [ACTION_OF[move] for move in ACTIONS] == list(range(541))
    assert [str(ACTIONS[action]) for action in (0, 8, 9, 10, 11, 30, 31, 540)] == [
        "take 1",
        "decay",
        "pan",
        "pass",
        "discard honey_fungus",
        "discard night_chanterelle",
        "sell honey_fungus 0 night",
        "cook morel 3 hand",
    ]
    assert compute_digest(enumerate(map(str, ACTIONS))) == "ba350114aa6f5b20"


def test_observation_layout():
    assert OBSERVATION_SIZE == 265
    assert {name: (part.start, part.stop) for name, part in OBSERVATION_PARTS.items()} == {
        "forest": (0, 120),
        "decay": (120, 180),
        "hand": (180, 203),
        "opponent_hand": (203, 226),
        "unseen": (226, 249),
        "tables": (249, 261),
        "unknown": (261, 263),
        "deck_size": (263, 264),
        "my_turn": (264, 265),
    }


def test_observations():
    observation = Game.deal(1).observation(0)
    assert {int(index): int(observation[index]) for index in np.flatnonzero(observation[:226])} == {
        1: 1,
        28: 1,
        30: 1,
        49: 1,
        61: 1,
        86: 1,
        101: 1,
        116: 1,
        181: 1,
        183: 1,
        188: 1,
    }
    observations = (game.observation(seat).tolist() for game in iterate_all_positions(20) for seat in (0, 1))
    assert compute_digest(observations) == "f9b779570121085b"


def test_seeded_deals():
    assert list_card_ids(Game.deal(1).record.deck[:14]) == [1, 13, 0, 4, 1, 11, 11, 11, 8, 3, 1, 11, 0, 9]
    assert (
        compute_digest(Game.deal(seed).to_bytes() for seed in (*range(50), -1, 2**70)) == "9816646b031e3ff0"
    )


def test_serialized_game():
    game = Game.deal(1)
    for _ in range(4):
        game.apply(game.legal_actions[-1])
    assert game.to_bytes()[84:].hex() == "16140f12151011130100090001000800"
    assert compute_digest(game.to_bytes() for game in iterate_all_positions(5)) == "34caaad3fbe5b895"


def test_random_games():
    positions = (
        (game.turn, game.legal_actions, game.scores, game.winner) for game in iterate_all_positions(200)
    )
    assert compute_digest(positions) == "fa0fb13453e6f785"


def test_views():
    views = (game.view(seat) for game in iterate_all_positions(20) for seat in (0, 1))
    piles = (
        list_card_ids(pile)
        for view in views
        for pile in (view.forest, view.decay, view.discarded, view.unseen, view.me.cards, view.opponent.cards)
    )
    assert compute_digest(piles) == "54a5631e9a45c520"


def test_compiled_random_games():
    assert play_random_games(State.create_record(), create_rng(1), 10_000) == (536240, 76866)


def test_seeded_batch():
    batch = Batch(16, seed=1)
    arrays = (array.tobytes() for _ in range(150) for array in batch.step(batch.random_actions()))
    assert compute_digest(arrays) == "1a4c4607bc7a1b50"


def test_seeded_determinizations():
    def summarize_determinization(view, seed):
        game = Game.from_view(view, seed)
        deck = game.state["deck"][: view.deck_size].tolist()
        night_deck = game.state["night_deck"][: game.state["night_deck_size"]].tolist()
        return list_card_ids(game.view(1).me.hand), deck, night_deck

    positions = enumerate(iterate_all_positions(20))
    summaries = (summarize_determinization(game.view(game.turn), seed) for seed, game in positions)
    assert compute_digest(summaries) == "eba35509898f28fc"


def test_seeded_resampling():
    games = (game.resampled(seat, seed=1) for game in iterate_all_positions(5) for seat in (0, 1))
    assert compute_digest(game.to_bytes() for game in games) == "197eb1b6dbb6c505"
