"""The benchmark's fixed positions. They are built without the search, so they do not change with it."""

import random

from funjai.engine import Action, Card, Game, Move, View

MAX_DECK_SIZE_BY_STAGE = {"opening": 66, "middle": 38, "late": 12}
RANDOM_OPENING_COUNT = 40


def build_random_openings(count: int = RANDOM_OPENING_COUNT) -> list[View]:
    """Return about `count` views, after evenly spaced numbers of uniformly random moves in new deals.

    Forced moves are played, so every view has several legal moves.
    """
    rng, views = random.Random(0), []
    for decision_count in range(0, RANDOM_OPENING_COUNT, RANDOM_OPENING_COUNT // count):
        game = Game.deal(decision_count)
        while len(game.record.moves) < decision_count or len(game.legal_moves) == 1:
            game.play(rng.choice(game.legal_moves))
        views.append(game.view(game.turn))
    return views


def _score_move(view: View, move: Move) -> float:
    """Return a heuristic score of `move` in `view`. Greedy play by it gives realistic hands and scores."""
    if move.dish:
        return move.dish.points
    if move.action is Action.TAKE:
        card = view.forest[move.slot - 1]
        return -1 if card == Card.FLY_AGARIC else 2 + view.me.hand.count(card) - move.slot / 3
    return {Action.TAKE_DECAY: len(view.decay), Action.SELL: 2 - view.me.free_capacity}.get(move.action, 1)


def build_stage_positions(stage: str, count: int) -> list[View]:
    """Return `count` views with several legal moves, at `stage`, a key of MAX_DECK_SIZE_BY_STAGE."""
    views = []
    for seed in range(count):
        game = Game.deal(1000 * MAX_DECK_SIZE_BY_STAGE[stage] + seed)
        while (view := game.view(game.turn)).deck_size > MAX_DECK_SIZE_BY_STAGE[stage] or len(
            view.legal_moves
        ) == 1:
            game.play(max(view.legal_moves, key=lambda move: _score_move(view, move)))
        views.append(view)
    return views
