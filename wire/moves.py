"""Converts moves, events and positions to localized messages. Messages are cached: never modify one."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from funjai.engine import Card, FungiError, Game, Move, View
from funjai.engine.legality import find_illegal_take_reasons
from funjai.engine.rules import get_slot_cost
from funjai.engine.tracking import Event, count_draws, get_taken_cards, list_possible_moves
from funjai.i18n import Translator
from funjai.proto import funjai_pb2 as pb
from funjai.wire import encode

_CACHE_SIZE = 8192  # The number of cached results of each function.


@lru_cache(_CACHE_SIZE)
def _build_move_note(
    translator: Translator, move: Move, taken: tuple[Card, ...], draws: tuple[int, int], is_default: bool
) -> pb.MoveNote:
    """Return the note of `move`. `draws` counts the forest cards and the night cards that it draws."""
    effect = pb.Effect(
        taken=encode.cards_to_proto(taken),
        spent=encode.cards_to_proto(move.spent_cards),
        sticks=move.sale.sticks if move.sale else -get_slot_cost(move.slot - 1),
        points=move.dish.points if move.dish else 0,
        turns_up=draws[0],
        night_cards=draws[1],
    )
    return pb.MoveNote(
        text=str(move),
        effect=effect,
        description=translator.describe_move(move, taken),
        typed=translator.format_move_input(move, is_short=is_default),
        usual=is_default,
    )


def build_move_notes(
    translator: Translator, view: View, moves: Sequence[Move], mine: bool = True
) -> list[pb.MoveNote]:
    """Return a note for each of `moves`. Unless `mine`, no dish or sale is marked as the default."""
    return [
        _build_move_note(
            translator,
            move,
            get_taken_cards(view, move),
            draws,
            not move.portion or (mine and move in view.default_moves),
        )
        for move, draws in zip(moves, count_draws(view, moves, mine), strict=True)
    ]


@lru_cache(_CACHE_SIZE)
def _build_barrier(
    translator: Translator, slot: int, reason: str, facts: tuple[tuple[str, object], ...]
) -> pb.Barrier:
    """Return the message that explains, by the error `reason` and its `facts`, why `slot` is illegal."""
    return pb.Barrier(
        slot=slot, reason=reason, description=translator.format_error(FungiError(reason, **dict(facts)))
    )


def build_move_list_fields(translator: Translator, view: View, mine: bool = True) -> dict[str, Any]:
    """Return the reply fields that list the legal moves and the illegal takes of one player."""
    player, moves = view.me if mine else view.opponent, list_possible_moves(view, mine)
    return {
        "legal_moves": map(encode.move, moves),
        "move_notes": build_move_notes(translator, view, moves, mine),
        "discarding": player.free_capacity < 0 and not view.over,
        "barriers": [
            _build_barrier(translator, slot, reason, tuple(facts.items()))
            for slot, (reason, facts) in find_illegal_take_reasons(view, player, moves).items()
        ],
    }


_describe_event = lru_cache(_CACHE_SIZE)(Translator.describe_event)


class Actors(NamedTuple):
    """How events name the observer and the other player: as the arguments of `Translator.format_actor`."""

    observer: tuple[str, ...] = ("you",)
    opponent: tuple[str, ...] = ("opponent",)


DEFAULT_ACTORS, BOT_GAME_ACTORS = Actors(), Actors(opponent=("bot",))


def list_player_names(translator: Translator, record: pb.GameRecord) -> list[str]:
    """Return the names in `record` by seat, with a default for each that is empty."""
    return [
        name or translator.translate("player.default_name", number=seat + 1)
        for seat, name in enumerate(record.names or ("", ""))
    ]


def get_record_actors(translator: Translator, record: pb.GameRecord, seat: int) -> Actors:
    """Return the actors of the game of `record`, for an observer in `seat`."""
    if not record.two_players:
        return BOT_GAME_ACTORS if record.level and seat == record.player_seat else DEFAULT_ACTORS
    names = list_player_names(translator, record)
    return Actors(("named", names[seat]), ("named", names[1 - seat]))


def event_to_proto(
    translator: Translator, event: Event, actors: Actors, view: pb.View | None = None
) -> pb.Event:
    """Return the message of `event`, with the mover named by `actors`."""
    move, taken = event.move, event.taken
    actor = translator.format_actor(*(actors.observer if event.mine else actors.opponent))
    note = _build_move_note(translator, move, taken, (len(event.revealed), taken.count(Card.MOON)), False)
    return pb.Event(
        side=encode.side_to_proto(event.mine),
        move=encode.move(move),
        text=note.text,
        effect=note.effect,
        night_cards=encode.cards_to_proto(event.night_cards),
        cleared=encode.cards_to_proto(event.cleared),
        decayed=encode.card(event.decayed),
        revealed=encode.cards_to_proto(event.revealed),
        description=_describe_event(translator, actor, move, taken, event.night_cards, bool(event.cleared)),
        view=view,
    )


def build_position_fields(
    translator: Translator,
    view: View,
    is_my_turn: bool,
    last_event: Event | None = None,
    actors: Actors = DEFAULT_ACTORS,
) -> dict[str, Any]:
    """Return the fields of the Position at `view`, which follows the event `last_event`."""
    return {
        "view": encode.view(view),
        "event": last_event and event_to_proto(translator, last_event, actors),
        "next": pb.SIDE_UNSPECIFIED if view.over else encode.side_to_proto(is_my_turn),
        "discarding": min(view.me.free_capacity, view.opponent.free_capacity) < 0 and not view.over,
    }


def describe_deal(translator: Translator, game: Game, seat: int, names: Sequence[str] = ("", "")) -> str:
    """Return the text that reports the revealed deal of `game` to `seat`. `names` are by seat."""
    dealt_cards = game.get_dealt_cards(seat), game.get_dealt_cards(1 - seat)
    return translator.describe_deal(*dealt_cards, (names[seat], names[1 - seat]))
