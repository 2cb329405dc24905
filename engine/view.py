"""`View`, one player's information set. Its constructor rejects card counts that the rules do not allow."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import chain
from operator import getitem, is_not
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from funjai.engine import rules
from funjai.engine.arguments import check_type, convert_int
from funjai.engine.cards import (
    BASKET,
    CARDS,
    COPY_COUNTS,
    DECAY_LIMIT,
    FIRST_NIGHT_CARD,
    FOREST_CARDS,
    FOREST_SLOT_COUNT,
    HAND_CARDS,
    MAX_POISON_TURNS,
    MUSHROOMS,
    NIGHT_CARDS,
    NIGHT_KIND_COUNT,
    PAN,
    Card,
    count_by_card,
)
from funjai.engine.errors import FungiError, ImpossibleView
from funjai.engine.move_groups import select_default_moves
from funjai.engine.moves import MAX_LEGAL_MOVES, MOVE_BY_CODE, Move, Portion
from funjai.engine.state import (
    PlayerFields,
    State,
    StateFields,
    compute_hand_limit,
    pack_cards,
    pack_hand,
    pack_state,
    unpack_cards,
    unpack_hand,
    unpack_state,
)

_TOTAL_CARD_COUNT = sum(COPY_COUNTS)
_MAX_STICKS = sum(
    Portion(kind, COPY_COUNTS[kind], night=kind < NIGHT_KIND_COUNT).sticks for kind in MUSHROOMS
)
_MAX_HAND_SIZE = compute_hand_limit(COPY_COUNTS[BASKET], poison_turns=0)
_FOREST_CARD_SET, _HAND_CARD_SET, _CARD_SET = map(frozenset, (FOREST_CARDS, HAND_CARDS, CARDS))
_DAY_CARD_BYTES, _NIGHT_CARD_BYTES = bytes(FOREST_CARDS), bytes(NIGHT_CARDS)
# `_REMAINING_COPIES[card][n]` is the tuple of the copies of `card` that remain after `n` are removed.
_REMAINING_COPIES = [[(card,) * count for count in range(COPY_COUNTS[card], -1, -1)] for card in CARDS]
_PLAYER_COUNT_FIELDS = "unknown_day", "unknown_night", "sticks", "empty_pans", "baskets", "poison_turns"
_DISH_COUNT_FIELDS = "day", "butter", "cider"
_WithCounts = TypeVar("_WithCounts", "PlayerView", Portion)


@lru_cache(maxsize=1024)
def _get_dish_cards(dish: Portion) -> tuple[Card, ...]:
    """Return `dish.cards`, cached."""
    return dish.cards


@dataclass(frozen=True)
class PlayerView:
    """One player's hand and tableau, as the observer of a `View` knows them."""

    hand: tuple[Card, ...] = ()  # The observer's whole hand, or the known part of the opponent's.
    unknown_day: int = 0  # The number of hidden day cards in the hand.
    unknown_night: int = 0  # The number of hidden night cards in the hand.
    sticks: int = 0
    empty_pans: int = 1
    baskets: int = 0
    poison_turns: int = 0  # The number of this player's turns that must end before a fly agaric expires.
    dishes: tuple[Portion, ...] = ()

    @property
    def hand_size(self) -> int:
        """The number of cards in the hand, including the hidden ones."""
        return len(self.hand) + self.unknown_day + self.unknown_night

    @property
    def hand_limit(self) -> int:
        """The current maximum hand size."""
        return compute_hand_limit(self.baskets, self.poison_turns)

    @property
    def free_capacity(self) -> int:
        """The number of additional cards that fit in the hand: negative while discards are owed."""
        return self.hand_limit - self.hand_size

    @property
    def score(self) -> int:
        """The total points of the dishes."""
        return sum([dish.points for dish in self.dishes])

    @property
    def cooked(self) -> int:
        """The number of mushrooms in the dishes, which breaks ties."""
        return sum([dish.size for dish in self.dishes])

    @cached_property
    def cards(self) -> tuple[Card, ...]:
        """The visible cards of this player: the known hand, the pans, the baskets and the dishes."""
        tableau = (Card.PAN,) * (self.empty_pans + len(self.dishes)) + (Card.BASKET,) * self.baskets
        return sum(map(_get_dish_cards, self.dishes), self.hand + tableau)

    def get_held_portion(self, kind: Card) -> Portion:
        """Return the portion of all known cards of the mushroom `kind` in the hand."""
        return Portion(kind, self.hand.count(kind), FIRST_NIGHT_CARD + kind in self.hand)


@dataclass(frozen=True)
class View:
    """What the observer `me` knows of a position. Invalid arguments raise a `FungiError`."""

    forest: tuple[Card, ...]  # Slot 1 first.
    me: PlayerView
    opponent: PlayerView
    decay: tuple[Card, ...] = ()  # Oldest first.
    discarded: tuple[Card, ...] = field(default_factory=tuple)
    unknown_discarded: int = 0  # The number of discarded day cards that `discarded` does not list.
    # The cards of both decks, the opponent's hidden cards and the unknown discarded cards, sorted.
    unseen: tuple[Card, ...] = field(init=False, repr=False, compare=False)
    deck_size: int = field(init=False, compare=False)

    def __post_init__(self) -> None:
        vars(self).update(
            me=_convert_player("me", self.me), opponent=_convert_player("opponent", self.opponent)
        )
        check_pile("forest", self.forest, _FOREST_CARD_SET, FOREST_SLOT_COUNT)
        check_pile("decay", self.decay, _FOREST_CARD_SET, DECAY_LIMIT)
        check_pile("discarded", self.discarded, _CARD_SET, _TOTAL_CARD_COUNT)
        _check_player("me", self.me, self.over, max_unknown_count=0)
        _check_player("opponent", self.opponent, self.over, max_unknown_count=_TOTAL_CARD_COUNT)
        unseen = list_missing_cards(
            self.forest + self.decay + self.discarded + self.me.cards + self.opponent.cards
        )
        night_count = len(unseen) - bisect_left(unseen, FIRST_NIGHT_CARD)
        object.__setattr__(self, "unseen", unseen)
        day_count = len(unseen) - night_count - self.opponent.unknown_day
        unknown_count = check_range("unknownDiscarded", self.unknown_discarded, max(0, day_count))
        vars(self).update(unknown_discarded=unknown_count, deck_size=day_count - unknown_count)
        self._check_unseen(night_count)

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> tuple[Card, ...]:
            """Compute `discarded` lazily for a view of a game, since a search never reads it."""
            if name != "discarded":
                raise AttributeError(f"'View' object has no attribute '{name}'")
            other_cards = self.unseen + self.forest + self.decay + self.me.cards + self.opponent.cards
            return vars(self).setdefault(name, list_missing_cards(other_cards))

    def _check_unseen(self, unseen_night_count: int) -> None:
        """Check the hidden cards, hand sizes and forest size against the unseen cards."""
        opponent = self.opponent
        unseen_hand_card_count = bisect_left(self.unseen, BASKET)
        for field_name, count, limit in (
            ("opponent.unknownDay", opponent.unknown_day, unseen_hand_card_count),
            ("opponent.unknownNight", opponent.unknown_night, unseen_night_count),
        ):
            if count > limit:
                raise ImpossibleView("TOO_MANY_UNKNOWN", field_name, count=count, limit=limit)
        drawn_night_count = NIGHT_KIND_COUNT - unseen_night_count + opponent.unknown_night
        moon_count = self.discarded.count(Card.MOON)
        if drawn_night_count > moon_count:
            raise ImpossibleView(
                "NIGHT_WITHOUT_MOON", "discarded", nights=drawn_night_count, moons=moon_count
            )
        if self.me.free_capacity < 0:
            self._check_opponent_within_limit()
        # The forest is not refilled until the owed discards are made.
        is_discard_owed = self.me.free_capacity < 0 or opponent.free_capacity < 0
        min_forest_size = FOREST_SLOT_COUNT - 1 if is_discard_owed else FOREST_SLOT_COUNT
        if self.deck_size and len(self.forest) < min_forest_size:
            raise ImpossibleView("SHORT_FOREST", "forest", count=len(self.forest), deck=self.deck_size)

    def _check_opponent_within_limit(self) -> None:
        """Raise OVER_LIMIT if the opponent owes discards."""
        opponent = self.opponent
        if opponent.free_capacity < 0 and not self.over:
            raise ImpossibleView(
                "OVER_LIMIT", "opponent.hand", count=opponent.hand_size, limit=opponent.hand_limit
            )

    @property
    def over(self) -> bool:
        """Whether the game has ended."""
        return not self.forest

    @property
    def result(self) -> float | None:
        """The observer's outcome value: 1 (win), 0.5 (draw) or 0 (loss). None until the game has ended."""
        if not self.over:
            return None
        me, opponent = self.me, self.opponent
        return rules.get_outcome_value(
            rules.encode_margin(me.score - opponent.score, me.cooked - opponent.cooked)
        )

    @cached_property
    def legal_moves(self) -> tuple[Move, ...]:
        """The observer's legal moves, assuming that it is to move."""
        self._check_opponent_within_limit()
        return list_legal_moves(self.canonical_state)

    @cached_property
    def default_moves(self) -> set[Move]:
        """The legal moves, with only the default dish and the default sale of each mushroom kind."""
        return select_default_moves(self.legal_moves)

    @cached_property
    def canonical_state(self) -> State:
        """A cached state that is consistent with this view, with the observer at seat 0. Do not mutate it."""
        return self.build_state()

    def list_assumed_discards(self, state: State) -> tuple[Card, ...]:
        """Return the cards that `state`, from `build_state`, takes to be the unknown discarded ones."""
        if not self.unknown_discarded:
            return ()
        unseen_cards = build_view(state, 0, ((), ())).unseen
        return tuple((Counter(self.unseen) - Counter(unseen_cards)).elements())

    def build_state(self, opponent_cards: Sequence[Card] = (), next_cards: Sequence[Card] = ()) -> State:
        """Return a new state in which seat 0 has this view and is to move. The result is deterministic.

        The opponent's hidden cards include `opponent_cards`, and `next_cards` are on top of their decks, in
        draw order. Raises NOT_IN_DECK if the unseen cards do not allow that.
        """
        unassigned_cards, opponent = bytearray(self.unseen), self.opponent
        for card in (*opponent_cards, *next_cards):
            if card not in unassigned_cards:
                raise FungiError("NOT_IN_DECK", card=card)
            unassigned_cards.remove(card)
        unassigned_day, unassigned_night = _split_day_night(unassigned_cards)
        opponent_day, opponent_night = _split_day_night(opponent_cards)
        next_day, next_night = _split_day_night(next_cards)

        # The lowest unassigned cards complete the opponent's hand, and the others form the decks.
        day_count = opponent.unknown_day - len(opponent_day)
        night_count = opponent.unknown_night - len(opponent_night)
        added_cards = unassigned_day[:day_count] + unassigned_night[:night_count]
        hidden_cards = [*opponent_cards, *(CARDS[card] for card in added_cards)]
        is_hand_complete = len(hidden_cards) >= opponent.unknown_day + opponent.unknown_night
        if not is_hand_complete or not _HAND_CARD_SET.issuperset(hidden_cards):
            # The opponent must hold one of `next_cards`. Report the last one that a hand can hold.
            missing_card = next((card for card in reversed(next_cards) if card in _HAND_CARD_SET), Card.MOON)
            raise FungiError("NOT_IN_DECK", card=missing_card)
        deck = _thin_out(unassigned_day[day_count:], self.unknown_discarded) + next_day[::-1]
        night_deck = unassigned_night[night_count:] + next_night[::-1]
        return pack_state(
            StateFields(
                players=(_build_player_fields(self.me, ()), _build_player_fields(opponent, hidden_cards)),
                forest=pack_cards(self.forest),
                decay=pack_cards(self.decay),
                forest_size=len(self.forest),
                decay_size=len(self.decay),
                deck_size=len(deck),
                night_deck_size=len(night_deck),
                deck=deck,
                night_deck=night_deck,
            )
        )


def _thin_out(cards: bytes, removed_count: int) -> bytes:
    """Return the sorted `cards` without `removed_count` of them, evenly spaced to keep the rest typical."""
    if not removed_count:
        return cards
    kept_count = max(0, len(cards) - removed_count)
    return bytes(cards[(2 * index + 1) * len(cards) // (2 * kept_count)] for index in range(kept_count))


def _split_day_night(cards: Sequence[int]) -> tuple[bytes, bytes]:
    """Return the day cards and the night cards of `cards`, each in their original order."""
    card_bytes = bytes(cards)
    return card_bytes.translate(None, _NIGHT_CARD_BYTES), card_bytes.translate(None, _DAY_CARD_BYTES)


def _build_player_fields(player: PlayerView, hidden_cards: Sequence[Card]) -> PlayerFields:
    """Return the state fields of `player`, with `hidden_cards` as its unknown cards."""
    known_hand = pack_hand(player.hand)
    return PlayerFields(
        known_hand + pack_hand(hidden_cards),
        known_hand,
        player.hand_size,
        player.sticks,
        player.empty_pans,
        player.baskets,
        player.poison_turns,
        player.score,
        player.cooked,
    )


@lru_cache(maxsize=1024)  # A move changes only one player, so at least half of the calls repeat.
def _build_player_view(fields: PlayerFields, dishes: tuple[Portion, ...], is_observer: bool) -> PlayerView:
    """Return the view of the player with `fields`, whose hidden cards are included only if `is_observer`."""
    if is_observer:
        hand, hidden_day, hidden_night = unpack_hand(fields.hand), b"", b""
    else:
        hand = unpack_hand(fields.known_hand)
        hidden_day, hidden_night = _split_day_night(unpack_hand(fields.hidden_hand))
    return PlayerView(
        hand,
        len(hidden_day),
        len(hidden_night),
        fields.sticks,
        fields.empty_pans,
        fields.baskets,
        fields.poison_turns,
        dishes,
    )


def list_legal_moves(state: State) -> tuple[Move, ...]:
    """Return the legal moves of the player to move in `state`, or none if the game is over."""
    if not state["forest_size"]:
        return ()
    move_codes = np.empty(MAX_LEGAL_MOVES, np.uint16)
    move_count = rules.call_generate_legal_moves(state, move_codes)
    return tuple([MOVE_BY_CODE[code] for code in move_codes[:move_count].tolist()])


def build_view(
    state: State,
    seat: int,
    dishes_by_seat: Sequence[tuple[Portion, ...]],
    legal_moves: tuple[Move, ...] | None = None,
) -> View:
    """Return the view that `seat` has of `state`, which does not store the dishes in `dishes_by_seat`.

    If `legal_moves` is given, the view uses it instead of computing its own.
    """
    fields, opponent_seat = unpack_state(state), 1 - seat
    opponent = fields.players[opponent_seat]
    deck_cards = fields.deck[: fields.deck_size] + fields.night_deck[: fields.night_deck_size]
    unseen_cards = sorted(bytes(unpack_hand(opponent.hidden_hand)) + deck_cards)
    view = object.__new__(View)  # Skips validation, which a view of a valid state always passes.
    vars(view).update(
        forest=unpack_cards(fields.forest, fields.forest_size),
        me=_build_player_view(fields.players[seat], dishes_by_seat[seat], True),
        opponent=_build_player_view(opponent, dishes_by_seat[opponent_seat], False),
        decay=unpack_cards(fields.decay, fields.decay_size),
        unseen=tuple([CARDS[card] for card in unseen_cards]),
        deck_size=fields.deck_size,
    )
    if legal_moves is not None:
        vars(view)["legal_moves"] = legal_moves
    return view


def list_missing_cards(cards: Sequence[int]) -> tuple[Card, ...]:
    """Return all cards of the game minus `cards`, sorted. Raises TOO_MANY_COPIES if that is impossible."""
    counts = count_by_card(cards)
    try:
        return tuple(chain.from_iterable(map(getitem, _REMAINING_COPIES, counts)))
    except IndexError:
        card = next(card for card in CARDS if counts[card] > COPY_COUNTS[card])
        raise ImpossibleView(
            "TOO_MANY_COPIES", card=card, count=counts[card], copies=COPY_COUNTS[card]
        ) from None


def check_pile(name: str, cards: Sequence[Card], allowed_cards: Collection[Card], max_count: int) -> None:
    """Raise an error for the field `name` unless `cards` are at most `max_count` of `allowed_cards`."""
    if len(cards) > max_count:
        raise ImpossibleView("PILE_TOO_LARGE", name, count=len(cards), limit=max_count)
    for card in cards:
        if card not in allowed_cards or type(card) is not Card:
            raise ImpossibleView("WRONG_PLACE", name, card=card)


def check_range(name: str, value: int, maximum: int, minimum: int = 0) -> int:
    """Return the argument `name` as an `int`, if its `value` is an integer from `minimum` to `maximum`."""
    if not minimum <= (value := convert_int(name, value)) <= maximum:
        raise FungiError("OUT_OF_RANGE", name, value=value, low=minimum, high=maximum)
    return value


def check_portion(name: str, portion: Portion) -> None:
    """Raise an error for the field `name` unless `portion` is of a mushroom and all its cards exist."""
    if portion.mushroom not in MUSHROOMS:
        raise FungiError("NOT_A_MUSHROOM", name, card=portion.mushroom)
    if portion.night and FIRST_NIGHT_CARD + portion.mushroom not in NIGHT_CARDS:
        raise FungiError("NO_NIGHT_CARD", name, card=portion.mushroom)
    check_range(f"{name}.day", portion.day, COPY_COUNTS[portion.mushroom])
    check_range(f"{name}.butter", portion.butter, COPY_COUNTS[Card.BUTTER])
    check_range(f"{name}.cider", portion.cider, COPY_COUNTS[Card.CIDER])


def check_dish(name: str, dish: Portion) -> None:
    """Raise an error for the field `name` unless `dish` is a valid portion that can be cooked."""
    check_portion(name, dish)
    if not Portion(dish.mushroom, dish.day, dish.night).is_cookable:
        raise FungiError("DISH_TOO_SMALL", name, mushrooms=dish.size)
    if not dish.is_cookable:
        raise FungiError("TOO_MUCH_SEASONING", name, needed=dish.min_size_for_seasoning, mushrooms=dish.size)


def _convert_counts(name: str, value: _WithCounts, field_names: Sequence[str]) -> _WithCounts:
    """Return `value` with each of `field_names` as an `int`: NumPy's narrow integers would overflow."""
    changes: dict[str, Any] = {
        field_name: convert_int(f"{name}.{field_name}", count)
        for field_name in field_names
        if type(count := getattr(value, field_name)) is not int
    }
    return replace(value, **changes) if changes else value


def _convert_player(name: str, player: PlayerView) -> PlayerView:
    """Return `player` with all of its counts, and those of its dishes, as `int`."""
    check_type(name, player, PlayerView)
    dishes = [_convert_counts(f"{name}.dishes", dish, _DISH_COUNT_FIELDS) for dish in player.dishes]
    if any(map(is_not, dishes, player.dishes)):
        player = replace(player, dishes=tuple(dishes))
    return _convert_counts(name, player, _PLAYER_COUNT_FIELDS)


def _check_player(name: str, player: PlayerView, is_over: bool, max_unknown_count: int) -> None:
    """Raise an error for the field `name` unless all counts of `player` are within the rules' limits."""
    check_pile(f"{name}.hand", player.hand, _HAND_CARD_SET, _MAX_HAND_SIZE)
    check_range(f"{name}.unknownDay", player.unknown_day, max_unknown_count)
    check_range(f"{name}.unknownNight", player.unknown_night, max_unknown_count)
    check_range(f"{name}.sticks", player.sticks, _MAX_STICKS)
    check_range(f"{name}.emptyPans", player.empty_pans, COPY_COUNTS[PAN])
    check_range(f"{name}.baskets", player.baskets, COPY_COUNTS[BASKET])
    check_range(f"{name}.poisonTurns", player.poison_turns, MAX_POISON_TURNS)
    if len(player.dishes) > COPY_COUNTS[PAN]:
        raise ImpossibleView(
            "PILE_TOO_LARGE", f"{name}.dishes", count=len(player.dishes), limit=COPY_COUNTS[PAN]
        )
    for index, dish in enumerate(player.dishes):
        check_dish(f"{name}.dishes[{index}]", dish)
    is_newly_poisoned = player.poison_turns == MAX_POISON_TURNS
    limit = compute_hand_limit(player.baskets, poison_turns=0) if is_newly_poisoned else player.hand_limit
    if player.hand_size > limit:
        raise ImpossibleView("OVER_LIMIT", f"{name}.hand", count=player.hand_size, limit=limit)
    if is_newly_poisoned and player.free_capacity >= 0 and not is_over:
        raise ImpossibleView("NOT_DISCARDING", f"{name}.poisonTurns")
