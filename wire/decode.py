"""Converts protobuf messages to engine values, and validates them.

Invalid input raises FungiError. A `field` parameter is the path of the value in the request, for that error.
"""

from collections.abc import Iterable, Sequence
from typing import Literal, TypeAlias

from funjai.engine import Action, Card, FungiError, Game, Move, PlayerView, Portion, Record, View, parse_move
from funjai.engine.cards import CARDS
from funjai.engine.hidden_cards import HiddenCards
from funjai.engine.parsing.entry_grammar import parse_entry
from funjai.engine.reachability import check_deck_size, check_reachable, infer_unknown_discards
from funjai.engine.tracking import build_dish
from funjai.i18n.vocabulary import get_vocabulary
from funjai.proto import funjai_pb2 as pb
from funjai.search import LEVELS, Bot, Budget
from funjai.system.user_text import count_graphemes, sanitize_line
from funjai.wire.errors import InvalidRequestError, with_field_path

RECORD_VERSION, STARTED_RECORD_VERSION = 1, 2  # Only a record with a `start` needs version 2.
MAX_MOVE_TEXT_LENGTH = 200
MAX_NAME_LENGTH = 60
MAX_FORFEIT_CAUSE_LENGTH = 300
_MAX_BYTES_PER_GRAPHEME = 40  # On average, which bounds combining marks. The longest emoji sequence has 35.
Entry: TypeAlias = pb.AdvanceViewRequest | pb.ReplayTableRequest.Entry
_CARDS_BY_NUMBER = dict(enumerate(CARDS, 1))
_PARAMETERLESS_ACTIONS = {
    "take_decay": Action.TAKE_DECAY,
    "place_pan": Action.PLACE_PAN,
    "forced_pass": Action.PASS,
}


def cards_from_proto(numbers: Sequence[int], field: str = "cards") -> tuple[Card, ...]:
    """Return the engine cards for the `pb.Card` values `numbers`."""
    try:
        return tuple([_CARDS_BY_NUMBER[number] for number in numbers[:]])  # A slice iterates faster.
    except KeyError as error:
        raise InvalidRequestError("UNKNOWN_VALUE", field, value=error.args[0] or "CARD_UNSPECIFIED") from None


def card(number: int, field: str = "card") -> Card:
    """Return the engine card for the `pb.Card` value `number`."""
    return cards_from_proto([number], field)[0]


def _portion_from_proto(message: pb.Dish | pb.Move.Cook | pb.Move.Sell, field: str) -> Portion:
    """Return the mushrooms and the seasoning of the dish or sale `message`."""
    seasoning = () if isinstance(message, pb.Move.Sell) else (message.butter, message.cider)
    return Portion(card(message.mushroom, f"{field}.mushroom"), message.day, message.night, *seasoning)


def move(message: pb.Move, field: str = "move") -> Move:
    """Return the engine move for `message`, without checking its legality."""
    match message.WhichOneof("kind"):
        case None:
            raise InvalidRequestError("REQUIRED", f"{field}.kind")
        case "take":
            return Move(Action.TAKE, message.take.slot)
        case "discard":
            return Move(Action.DISCARD, card=card(message.discard.card, f"{field}.discard.card"))
        case "sell":
            return Move(Action.SELL, portion=_portion_from_proto(message.sell, f"{field}.sell"))
        case "cook":
            dish = _portion_from_proto(message.cook, f"{field}.cook")
            return Move(Action.COOK, portion=dish, pan_from_hand=message.cook.pan_from_hand)
        case kind:
            return Move(_PARAMETERLESS_ACTIONS[kind])


def moves_from_proto(messages: Iterable[pb.Move], field: str = "moves") -> tuple[Move, ...]:
    """Return the engine moves for `messages`, without checking their legality."""
    return tuple(move(message, f"{field}[{index}]") for index, message in enumerate(messages))


def validate_text_length(value: str, field: str, max_length: int = MAX_MOVE_TEXT_LENGTH) -> str:
    """Return `value` unchanged, or raise if it has more than `max_length` code points."""
    if len(value) > max_length:
        raise InvalidRequestError("TEXT_TOO_LONG", field, limit=max_length)
    return value


def _sanitize_limited_line(value: str, field: str, max_length: int) -> str:
    """Return `value` sanitized to one line, which may have up to `max_length` grapheme clusters."""
    line, max_bytes = sanitize_line(value), max_length * _MAX_BYTES_PER_GRAPHEME
    # Counting stops at max_bytes code points, since a longer line is over the byte limit anyway.
    if count_graphemes(line[:max_bytes]) > max_length:
        raise InvalidRequestError("TEXT_TOO_LONG", field, limit=max_length)
    if len(line.encode()) > max_bytes:
        raise InvalidRequestError("TEXT_TOO_LONG.bytes", field, limit=max_bytes)
    return line


def sanitize_name(value: str, field: str) -> str:
    """Return the player name `value` as one line, or raise if it exceeds `MAX_NAME_LENGTH`."""
    return _sanitize_limited_line(value, field, MAX_NAME_LENGTH)


def validate_seat(value: int, field: str) -> int:
    """Return `value` unchanged, or raise unless it is 0 or 1."""
    if value not in (0, 1):
        raise InvalidRequestError("UNKNOWN_VALUE", field, value=value)
    return value


def parse_requested_move(
    request: pb.PlayTurnRequest | pb.ListThreatsRequest | Entry, view: View, mine: bool = True
) -> Move:
    """Return `request.move`, or else `request.text` parsed at `view` as a move of `me` if `mine`."""
    if request.HasField("move"):
        return move(request.move)
    if not request.HasField("text"):
        raise InvalidRequestError("REQUIRED", "move or text")
    return parse_move_text(request.text, view, mine)


def parse_move_text(text: str, view: View, mine: bool = True) -> Move:
    """Return the move that a request's `text` names at `view`: a move of `me` if `mine`."""
    with with_field_path("text"):
        return parse_move(validate_text_length(text, "text"), view, mine, get_vocabulary())


def entry_from_proto(
    message: Entry, view: View, mine: bool
) -> tuple[Move, tuple[Card, ...], tuple[Card, ...]]:
    """Return the move, the revealed forest cards and the drawn night cards of `message` at `view`."""
    if message.HasField("text") and not (message.revealed or message.night_cards):
        with with_field_path("text"):
            return parse_entry(validate_text_length(message.text, "text"), view, mine, get_vocabulary())
    requested_move = parse_requested_move(message, view, mine)
    return (
        requested_move,
        cards_from_proto(message.revealed, "revealed"),
        cards_from_proto(message.night_cards, "nightCards"),
    )


def _player_from_proto(message: pb.Player, field: str) -> PlayerView:
    """Return the hand and the tableau of the player `message`."""
    return PlayerView(
        cards_from_proto(message.hand, f"{field}.hand"),
        message.unknown_day,
        message.unknown_night,
        message.sticks,
        message.empty_pans,
        message.baskets,
        message.poison_turns,
        tuple([_portion_from_proto(dish, f"{field}.dishes") for dish in message.dishes[:]]),
    )


def view(message: pb.View) -> View:
    """Return the engine view for `message`, or raise if its cards or counts are impossible."""
    for side in ("me", "opponent"):
        if not message.HasField(side):
            raise InvalidRequestError("REQUIRED", f"view.{side}")
    with with_field_path("view"):
        decoded_view = View(
            cards_from_proto(message.forest, "view.forest"),
            _player_from_proto(message.me, "view.me"),
            _player_from_proto(message.opponent, "view.opponent"),
            cards_from_proto(message.decay, "view.decay"),
            cards_from_proto(message.discarded, "view.discarded"),
            message.unknown_discarded,
        )
        check_deck_size(decoded_view, _get_deck_size(message))
    return decoded_view


def _get_deck_size(message: pb.View | pb.JoinTableRequest) -> int | None:
    """Return `message.deck_size`, or None if it is unset."""
    return message.deck_size if message.HasField("deck_size") else None


def _table_player_from_proto(table: pb.JoinTableRequest, field: Literal["me", "opponent"]) -> PlayerView:
    """Return the hand and the tableau of the player `field` of `table`."""
    if not table.HasField(field):
        raise InvalidRequestError("REQUIRED", field)
    player_message, dishes_field = getattr(table, field), f"{field}.dishes"
    return PlayerView(
        tuple(sorted(cards_from_proto(player_message.hand, f"{field}.hand"))),
        player_message.unknown_day,
        player_message.unknown_night,
        player_message.sticks,
        player_message.empty_pans,
        player_message.baskets,
        int(player_message.fly_agaric),
        tuple(
            build_dish(f"{dishes_field}[{index}]", cards_from_proto(pile.cards, dishes_field))
            for index, pile in enumerate(player_message.dishes)
        ),
    )


def table_from_proto(message: pb.JoinTableRequest) -> View:
    """Return the view of the game in progress that `message` describes, or raise if it is unreachable."""
    me, opponent = _table_player_from_proto(message, "me"), _table_player_from_proto(message, "opponent")
    # A view lists the fly agarics that are still in effect as discarded.
    active_fly_agarics = (Card.FLY_AGARIC,) * (me.poison_turns + opponent.poison_turns)
    forest, decay, discarded = (
        cards_from_proto(getattr(message, pile), pile) for pile in ("forest", "decay", "discarded")
    )
    discarded += active_fly_agarics
    if not message.discards_unknown:
        table_view = View(forest, me, opponent, decay, discarded)
    elif message.HasField("deck_size"):
        table_view = infer_unknown_discards(forest, (me, opponent), decay, discarded, message.deck_size)
    else:
        raise InvalidRequestError("REQUIRED", "deckSize")
    check_reachable(table_view, _get_deck_size(message))
    return table_view


def mover_view_from_proto(message: pb.View) -> View:
    """Return the engine view for `message`, or raise unless `me` can be the player to move."""
    decoded_view = view(message)
    with with_field_path("view"):
        decoded_view.legal_moves  # noqa: B018  # Raises if the opponent must discard.
    return decoded_view


def budget_from_proto(message: pb.Budget) -> Budget:
    """Return the search budget for `message`, with defaults for its unset fields."""
    return Budget(**{field.name: value for field, value in message.ListFields()})


def level_from_proto(number: int, default: Bot, field: str = "level") -> Bot:
    """Return the bot for the `pb.Level` value `number`, or `default` for LEVEL_UNSPECIFIED."""
    if not 0 <= number <= len(LEVELS):
        raise InvalidRequestError("UNKNOWN_VALUE", field, value=number)
    return LEVELS[number - 1] if number else default


def is_me(side: int, field: str) -> bool:
    """Return whether the `pb.Side` value `side` is SIDE_ME. It must be that or SIDE_OPPONENT."""
    if side == pb.SIDE_UNSPECIFIED:
        raise InvalidRequestError("REQUIRED", field)
    if side not in (pb.SIDE_ME, pb.SIDE_OPPONENT):
        raise InvalidRequestError("UNKNOWN_VALUE", field, value=side)
    return side == pb.SIDE_ME


def game(message: pb.GameRecord, field: str = "record") -> Game:
    """Validate the record `message`, and return the game after all its moves."""
    if message.version not in (RECORD_VERSION, STARTED_RECORD_VERSION):
        raise InvalidRequestError(
            "UNKNOWN_VERSION", f"{field}.version", version=message.version, known=STARTED_RECORD_VERSION
        )
    validate_seat(message.player_seat, f"{field}.playerSeat")
    validate_seat(message.resigned_seat, f"{field}.resignedSeat")
    for assisted_seat in message.assisted_seats:
        validate_seat(assisted_seat, f"{field}.assistedSeats")
    _sanitize_limited_line(message.forfeit_cause, f"{field}.forfeitCause", MAX_FORFEIT_CAUSE_LENGTH)
    if len(message.names) not in (0, 2):
        raise InvalidRequestError("WRONG_LENGTH", f"{field}.names", count=len(message.names), expected=2)
    for player_name in message.names:
        sanitize_name(player_name, f"{field}.names")
    decks = (
        cards_from_proto(message.deck, f"{field}.deck"),
        cards_from_proto(message.night_deck, f"{field}.nightDeck"),
    )
    with with_field_path(field):
        moves = moves_from_proto(message.moves, f"{field}.moves")
        if message.HasField("start"):
            hidden_cards = HiddenCards(
                cards_from_proto(message.start.opponent_cards, f"{field}.start.opponentCards"), *decks
            )
            initial_game = Game.from_hidden_cards(
                view(message.start.view), hidden_cards, message.start.opponent_first
            )
            replayed_game = initial_game.replay_moves(moves)
        else:
            replayed_game = Game.replay(Record(*decks, moves))
        if replayed_game.over and message.HasField("resigned_seat"):
            raise FungiError("GAME_OVER", "resignedSeat")
    return replayed_game


def get_ending(record: pb.GameRecord, replayed_game: Game) -> pb.Ending.ValueType:
    """Return how `replayed_game`, the game of `record`, ended.

    `record.ending` is not trusted: older records lack it, and a client that truncates `moves` may keep it.
    """
    if record.HasField("resigned_seat"):
        return pb.ENDING_FORFEITED if record.ending == pb.ENDING_FORFEITED else pb.ENDING_RESIGNED
    return pb.ENDING_COMPLETED if replayed_game.over else pb.ENDING_UNSPECIFIED
