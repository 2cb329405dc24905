"""The cards, their printed values and the numeric constants of the rules."""

from collections.abc import Iterable
from enum import IntEnum


class Card(IntEnum):
    """A card type. Code relies on the order: mushrooms, other hand cards, other forest cards, night cards.

    The proto's `Card` values are higher by 1. Convert with `funjai.wire`, never by number.
    """

    HONEY_FUNGUS = 0
    TREE_EAR = 1
    LAWYERS_WIG = 2
    SHIITAKE = 3
    HEN_OF_THE_WOODS = 4
    BIRCH_BOLETE = 5
    PORCINI = 6
    CHANTERELLE = 7
    MOREL = 8
    BUTTER = 9
    CIDER = 10
    PAN = 11
    BASKET = 12
    FLY_AGARIC = 13
    MOON = 14
    NIGHT_HONEY_FUNGUS = 15
    NIGHT_TREE_EAR = 16
    NIGHT_LAWYERS_WIG = 17
    NIGHT_SHIITAKE = 18
    NIGHT_HEN_OF_THE_WOODS = 19
    NIGHT_BIRCH_BOLETE = 20
    NIGHT_PORCINI = 21
    NIGHT_CHANTERELLE = 22

    def __str__(self) -> str:
        return self.name.lower()


# Plain integers, for compiled code. The last is the first night card: add a mushroom to get its night card.
BUTTER, CIDER, PAN, BASKET, FLY_AGARIC, MOON, FIRST_NIGHT_CARD = range(
    Card.BUTTER, Card.NIGHT_HONEY_FUNGUS + 1
)
MUSHROOM_KIND_COUNT = 9
NIGHT_KIND_COUNT = 8  # Every mushroom but the morel has a night card.
DAY_HAND_CARD_COUNT = BASKET  # A forest card below this value goes to the hand when it is taken.

CARDS = tuple(Card)
MUSHROOMS = CARDS[:MUSHROOM_KIND_COUNT]
FOREST_CARDS = CARDS[:FIRST_NIGHT_CARD]
NIGHT_CARDS = CARDS[FIRST_NIGHT_CARD:]
HAND_CARDS = CARDS[:DAY_HAND_CARD_COUNT] + NIGHT_CARDS

# Indexed by card.
COPY_COUNTS = (10, 8, 6, 5, 5, 4, 4, 4, 3, 3, 3, 13, 5, 5, 8) + (1,) * NIGHT_KIND_COUNT
FLAVOR = (1, 1, 2, 2, 3, 3, 3, 4, 6, 3, 5)  # Points for each cooked mushroom, butter or cider.
STICKS_PER_MUSHROOM = (1, 2, 1, 2, 1, 2, 3, 2, 4)  # Sticks for each sold mushroom.

SEAT_COUNT = 2
FOREST_SLOT_COUNT = 8
FREE_SLOT_COUNT = 2  # The first forest slots cost no sticks.
DECAY_LIMIT = 4
DEALT_CARD_COUNT = 3
HAND_LIMIT = 8
POISONED_HAND_LIMIT = 4
MAX_POISON_TURNS = 2  # A fly agaric lasts for the turn in which it is taken and for that player's next turn.
HAND_LIMIT_PER_BASKET = 2
MUSHROOMS_PER_NIGHT_CARD = 2
MIN_SALE_SIZE = 2
MIN_DISH_SIZE = 3
MUSHROOMS_PER_BUTTER = 4
MUSHROOMS_PER_CIDER = 5

# The sorted forest deck. It lacks the pan with which each player starts.
DECK = tuple(
    card
    for card in FOREST_CARDS
    for _ in range(COPY_COUNTS[card] - SEAT_COUNT if card == PAN else COPY_COUNTS[card])
)
DECK_SIZE = len(DECK)


def to_day_card(card: Card) -> Card:
    """Return the day card of the same kind if `card` is a night card, and otherwise `card`."""
    return CARDS[card - FIRST_NIGHT_CARD] if card >= FIRST_NIGHT_CARD else card


def to_night_card(card: Card) -> Card:
    """Return the night card of the same kind as `card`, or `card` itself if it has none."""
    return CARDS[card + FIRST_NIGHT_CARD] if card < NIGHT_KIND_COUNT else card


def count_by_card(cards: Iterable[int]) -> list[int]:
    """Return the number of occurrences of each card in `cards`, indexed by card."""
    counts = [0] * len(CARDS)
    for card in bytes(cards):
        counts[card] += 1
    return counts
