"""Converts engine values to protobuf messages. Some results are cached, so never modify a move message."""

import math
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from operator import sub
from typing import Any

from funjai.engine import Action, Card, Move, PlayerView, Portion, Record, View
from funjai.engine.cards import (
    COPY_COUNTS,
    DECAY_LIMIT,
    FOREST_SLOT_COUNT,
    SEAT_COUNT,
    count_by_card,
)
from funjai.engine.rules import get_slot_cost
from funjai.proto import funjai_pb2 as pb
from funjai.search import LEVELS, Bot
from funjai.system.user_text import sanitize_line
from funjai.wire.decode import RECORD_VERSION

_LEVEL_NUMBERS_BY_NAME = {bot.name: number for number, bot in enumerate(LEVELS, 1)}
_CARD_NUMBERS = bytes([*range(1, 256), 0])  # A `bytes.translate` table from `Card` to `pb.Card`.
_SLOT_COSTS = list(map(get_slot_cost, range(FOREST_SLOT_COUNT)))
_CARDS_PER_TURN = (2, 1.5, 1)  # That leave the forest: at most, in the bot's games, and at least.
_OUTCOMES = {None: pb.OUTCOME_UNSPECIFIED, 1.0: pb.OUTCOME_WIN, 0.5: pb.OUTCOME_DRAW, 0.0: pb.OUTCOME_LOSS}


def card(value: Card | None) -> pb.Card.ValueType:
    """Return the `pb.Card` value of the engine card `value`, or CARD_UNSPECIFIED for None."""
    return pb.Card.ValueType(0 if value is None else value + 1)


def cards_to_proto(values: Iterable[Card]) -> list[pb.Card.ValueType]:
    """Return the `pb.Card` values of the engine cards `values`."""
    return list(bytes(values).translate(_CARD_NUMBERS))  # type: ignore[arg-type]


def side_to_proto(mine: bool) -> pb.Side.ValueType:
    """Return SIDE_ME if `mine`, or else SIDE_OPPONENT."""
    return pb.SIDE_ME if mine else pb.SIDE_OPPONENT


def level_to_proto(bot: Bot) -> pb.Level.ValueType:
    """Return the `pb.Level` value of `bot`, which must be one of `LEVELS`."""
    return pb.Level.ValueType(_LEVEL_NUMBERS_BY_NAME[bot.name])


def _build_portion_fields(portion: Portion, include_seasoning: bool) -> dict[str, Any]:
    """Return the message fields of `portion`, with its butter and cider if `include_seasoning`."""
    seasoning = {"butter": portion.butter, "cider": portion.cider} if include_seasoning else {}
    return {"mushroom": card(portion.mushroom), "day": portion.day, "night": portion.night, **seasoning}


@cache
def move(value: Move) -> pb.Move:
    """Return the message of the engine move `value`. It is cached, so do not modify it."""
    if value.dish:
        return pb.Move(
            cook=pb.Move.Cook(
                **_build_portion_fields(value.dish, include_seasoning=True), pan_from_hand=value.pan_from_hand
            )
        )
    if value.sale:
        return pb.Move(sell=pb.Move.Sell(**_build_portion_fields(value.sale, include_seasoning=False)))
    return {
        Action.TAKE: pb.Move(take=pb.Move.Take(slot=value.slot)),
        Action.TAKE_DECAY: pb.Move(take_decay=pb.Move.TakeDecay()),
        Action.PLACE_PAN: pb.Move(place_pan=pb.Move.PlacePan()),
        Action.PASS: pb.Move(forced_pass=pb.Move.ForcedPass()),
        Action.DISCARD: pb.Move(discard=pb.Move.Discard(card=card(value.card))),
    }[value.action]


@lru_cache(maxsize=1024)
def _dish_to_proto(dish: Portion) -> pb.Dish:
    """Return the message of the cooked `dish`, with its size and points."""
    return pb.Dish(
        **_build_portion_fields(dish, include_seasoning=True), mushrooms=dish.size, points=dish.points
    )


@lru_cache(maxsize=16)  # A response has a view per move, and a move changes only one player.
def _player_to_proto(player: PlayerView, is_game_over: bool) -> pb.Player:
    """Return the message of `player`, with derived fields such as the score and the hand limit."""
    return pb.Player(
        hand=cards_to_proto(player.hand),
        unknown_day=player.unknown_day,
        unknown_night=player.unknown_night,
        sticks=player.sticks,
        empty_pans=player.empty_pans,
        baskets=player.baskets,
        poison_turns=player.poison_turns,
        dishes=map(_dish_to_proto, player.dishes),
        score=player.score,
        cooked=player.cooked,
        hand_size=player.hand_size,
        hand_limit=player.hand_limit,
        discards_owed=0 if is_game_over else max(0, -player.free_capacity),
    )


def _build_card_counts(value: View) -> pb.CardCounts:
    """Return how many copies of every card are in play, unseen and out of the game in the view `value`."""
    in_play_counts = count_by_card(value.forest + value.decay + value.me.hand + value.opponent.hand)
    unseen_counts = count_by_card(value.unseen)
    removed_counts = map(sub, map(sub, COPY_COUNTS, in_play_counts), unseen_counts)
    return pb.CardCounts(seen=in_play_counts, possible=unseen_counts, gone=removed_counts)


@cache
def _build_turns_left(card_count: int) -> pb.TurnsLeft:
    """Return the next player's remaining turns, with `card_count` cards in the deck and the forest."""
    min_count, expected_count, max_count = (
        math.ceil(math.ceil(card_count / cards_per_turn) / SEAT_COUNT) for cards_per_turn in _CARDS_PER_TURN
    )
    return pb.TurnsLeft(min=min_count, max=max_count, expected=expected_count)


def view(value: View) -> pb.View:
    """Return the message of the engine view `value`, with derived fields such as the slot costs."""
    return pb.View(
        forest=cards_to_proto(value.forest),
        decay=cards_to_proto(value.decay),
        discarded=cards_to_proto(value.discarded),
        me=_player_to_proto(value.me, value.over),
        opponent=_player_to_proto(value.opponent, value.over),
        deck_size=value.deck_size,
        unknown_discarded=value.unknown_discarded,
        slot_costs=_SLOT_COSTS[: len(value.forest)],
        decay_room=DECAY_LIMIT - len(value.decay),
        outcome=_OUTCOMES[value.result],
        counts=_build_card_counts(value),
        turns_left=_build_turns_left(value.deck_size + len(value.forest)),
    )


def record(
    value: Record, player_seat: int | None = None, bot: Bot | None = None, names: Sequence[str] = ()
) -> pb.GameRecord:
    """Return the message of the engine record `value`.

    For a game against `bot`, `player_seat` is the human player's seat. `names` is empty or indexed by seat.
    """
    return pb.GameRecord(
        version=RECORD_VERSION,
        deck=cards_to_proto(value.deck),
        night_deck=cards_to_proto(value.night_deck),
        moves=map(move, value.moves),
        player_seat=player_seat,
        level=level_to_proto(bot) if bot else pb.LEVEL_UNSPECIFIED,
        names=map(sanitize_line, names),
    )
