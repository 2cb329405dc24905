"""Predicts the opponent's next move from the player's view."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

from funjai.coach.facts import count_held_mushrooms, find_best_dish
from funjai.coach.rollouts import NO_REPLY, run_rollouts
from funjai.engine import Action, Card, Move, Portion, View
from funjai.engine.cards import CARDS, MUSHROOMS
from funjai.engine.moves import MOVE_BY_CODE
from funjai.search import STRONGEST, Budget, Search, SearchConfig
from funjai.search.config import NO_LIMITS, SearchLimits

_SIMULATIONS, _ROLLOUT_COUNT = 6000, 200
_REPLY_TURNS = 2  # The player's turn and the opponent's.
_MIN_CHANCE = 0.15
_KINDS = {Action.TAKE: "TAKES", Action.TAKE_DECAY: "TAKES_PILE", Action.COOK: "COOKS", Action.SELL: "SELLS"}


class Threat(NamedTuple):
    """A likely next move of the opponent. `Threat.Kind` in the proto defines `kind`."""

    kind: str
    card: Card | None
    chance: float
    points: int  # The mean of a dish.
    held_count: int  # The mushrooms of the kind `card` that the opponent is known to hold.


def create_threat_config(view: View, move: Move | None, limits: SearchLimits = NO_LIMITS) -> SearchConfig:
    """Return the search of the replies to the legal `move`. Without one, the player passes or discards."""
    budget, bot = Budget(simulations=_SIMULATIONS, seed=0), replace(STRONGEST, endgames=False)
    config = replace(
        SearchConfig.resolve(view, budget, bot, [move] if move else []),
        max_simulations=min(_SIMULATIONS, limits.max_simulations),
    )
    return config if move or view.me.free_capacity < 0 else replace(config, moves=(Move(Action.PASS),))


def list_threats(config: SearchConfig, run: Callable[[SearchConfig], Search]) -> list[Threat]:
    """Return the likely replies, likeliest first. `run` executes `config`, from `create_threat_config`."""
    search = run(config)
    move = config.moves[0] if len(config.moves) == 1 else search.select_move()
    rollouts = run_rollouts(search.workers[0], config.bot.evaluator, move, _ROLLOUT_COUNT, _REPLY_TURNS)
    points_by_reply = defaultdict[tuple[str, Card | None], list[int]](list)
    for code, forest_card in rollouts.replies.tolist():
        if code != NO_REPLY and (reply := MOVE_BY_CODE[code]).action in _KINDS:
            card = reply.portion.mushroom if reply.portion else CARDS[forest_card] if reply.slot else None
            points_by_reply[_KINDS[reply.action], card].append(reply.dish.points if reply.dish else 0)
    threats = [
        Threat(
            kind,
            card,
            chance=len(points) / _ROLLOUT_COUNT,
            points=round(fmean(points)),
            held_count=0 if card is None else count_held_mushrooms(config.view.opponent, card),
        )
        for (kind, card), points in points_by_reply.items()
    ]
    return sorted(
        (threat for threat in threats if threat.chance >= _MIN_CHANCE), key=lambda threat: -threat.chance
    )


def find_opponent_dish(view: View) -> Portion | None:
    """Return the dish with the most points that the opponent's known cards make, if any."""
    dishes = filter(None, (find_best_dish(view.opponent.hand, kind) for kind in MUSHROOMS))
    return max(dishes, key=lambda dish: dish.points, default=None)
