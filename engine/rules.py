"""The rules, compiled. These functions do not validate their arguments: `View` and `Game` do.

A move is passed as its integer code, which `moves.py` defines. A *move mask* has bit `code` set for each move
in it. Several functions compute with booleans or tables instead of branching, because in random rollouts
those branches are unpredictable.
"""

from typing import Any

import numpy as np

from funjai.engine.cards import (
    BASKET,
    BUTTER,
    CIDER,
    DAY_HAND_CARD_COUNT,
    DEALT_CARD_COUNT,
    DECAY_LIMIT,
    DECK,
    DECK_SIZE,
    FIRST_NIGHT_CARD,
    FLY_AGARIC,
    FOREST_SLOT_COUNT,
    FREE_SLOT_COUNT,
    HAND_LIMIT_PER_BASKET,
    MAX_POISON_TURNS,
    MOON,
    MUSHROOM_KIND_COUNT,
    NIGHT_KIND_COUNT,
    PAN,
    SEAT_COUNT,
)
from funjai.engine.jit import (
    COPY_WIDTH,
    as_int,
    bypass_dispatch,
    copy_record,
    copy_widened,
    count_bits,
    disable_unroll,
    find_lowest_bit,
    inline,
    kernel,
    select_branchless,
)
from funjai.engine.moves import (
    COOKED_COUNT_BY_CODE,
    FIRST_DISCARD_CODE,
    FIRST_PORTION_CODE,
    LEGAL_SHAPE_COUNTS,
    LEGAL_SHAPE_OFFSETS,
    LEGAL_SHAPES,
    PAN_CHANGE_BY_CODE,
    PASS_CODE,
    PLACE_PAN_CODE,
    POINTS_BY_CODE,
    SEASONING_VALUE_COUNT,
    SHAPE_COUNT,
    SPENT_CARDS_BY_CODE,
    SPENT_COUNT_BY_CODE,
    STICK_GAIN_BY_CODE,
    TAKE_DECAY_CODE,
)
from funjai.engine.rng import Rng, advance_lcg, scale_random_bits, seed_lcg, shuffle_prefix
from funjai.engine.state import (
    CARD_PAIR_VALUE_COUNT,
    KIND_BITS_VALUE_COUNT,
    NO_CARD,
    PACKED_HAND_BY_CARD,
    Player,
    State,
    append_cards,
    count_copies,
    draw_card,
    draw_night_card,
    get_card_at,
    get_card_pair,
    get_current_player,
    get_free_capacity,
    get_kind_bits,
    get_opponent,
    get_packed_count,
    get_player,
    pack_counts,
    pad_cards,
    peek_card_pair,
    remove_card_at,
    skip_cards,
    subtract_saturating,
)

MARGIN_PER_POINT = 128  # The margin of one point. It exceeds any difference in mushrooms cooked.

_SORTED_DECK = np.array(DECK, np.int8)

# By forest card: the free capacity of the hand that taking it uses. A basket adds capacity.
# The last entry is padding, so that any 4-bit value is a valid index.
HAND_SIZE_COST = np.ones(FIRST_NIGHT_CARD + 1, np.int8)
HAND_SIZE_COST[BASKET] = -HAND_LIMIT_PER_BASKET
HAND_SIZE_COST[FLY_AGARIC] = 0

# Shape (256, 2). By packed pair of cards: the hand-size cost of its first and of its second card.
_PAIR_COSTS = np.array(
    [
        [HAND_SIZE_COST[get_card_at(pair, index)] for index in range(2)]
        for pair in range(CARD_PAIR_VALUE_COUNT)
    ]
)
_TOTAL_COST_BY_PAIR = _PAIR_COSTS.sum(axis=1).astype(np.int8)
# By packed pair of cards: bit 0 or 1 is set if a full hand can take its first or second card.
_FULL_HAND_MASK_BY_PAIR = np.packbits(_PAIR_COSTS <= 0, axis=1, bitorder="little").ravel().astype(np.int8)


# The indices of the packed counts of a take's effects.
_HAND_CARD_EFFECT, _BASKET_EFFECT, _POISON_EFFECT, _MOON_EFFECT = range(4)


def _count_effects(cards: list[int]) -> int:
    """Return the packed counts of the effects of taking the forest `cards`."""
    hand_card_count = sum(int(HAND_SIZE_COST[card] > 0) for card in cards)
    return pack_counts([hand_card_count, *map(cards.count, (BASKET, FLY_AGARIC, MOON))])


# By packed pair of cards, padded with NO_CARD: the packed hand that it adds, and the counts of its effects.
_CARDS_BY_PAIR = [
    [card for index in range(2) if (card := get_card_at(pair, index)) != NO_CARD]
    for pair in range(CARD_PAIR_VALUE_COUNT)
]
_HAND_GAIN_BY_PAIR = np.array([PACKED_HAND_BY_CARD[cards].sum() for cards in _CARDS_BY_PAIR], np.int64)
_EFFECT_COUNTS_BY_PAIR = np.array([*map(_count_effects, _CARDS_BY_PAIR)], np.int16)

_NTH_MOVE_STRIDE = 16  # The smallest power of 2 above the number of simple moves.


def _build_nth_move_table() -> np.ndarray:
    """Return the code of the nth move of each mask of simple moves, at `_NTH_MOVE_STRIDE * mask + n`.

    All other entries are the code of a pass, which is thus the only move of an empty mask.
    """
    table = np.full((1 << PASS_CODE, _NTH_MOVE_STRIDE), PASS_CODE, np.uint8)
    for move_mask, row in enumerate(table):
        codes = [code for code in range(PASS_CODE) if (move_mask >> code) & 1]
        row[: len(codes)] = codes
    return table.ravel()


_NTH_MOVE_TABLE = _build_nth_move_table()
_PADDED_SHAPES = np.pad(LEGAL_SHAPES, (0, COPY_WIDTH))


@inline
def get_slot_cost(slot_index: int) -> int:
    """Return the cost in sticks of the forest card at `slot_index`, counted from 0."""
    return max(0, slot_index + 1 - FREE_SLOT_COUNT)


@inline
def get_decay_hand_size_cost(state: State) -> Any:
    """Return the free hand capacity that taking the decay pile uses. Baskets can make it negative."""
    first_pair, second_pair = get_card_pair(state.decay, 0), get_card_pair(state.decay, 1)
    padded_cost = _TOTAL_COST_BY_PAIR[first_pair] + _TOTAL_COST_BY_PAIR[second_pair]
    # Each unused entry reads as card 0, a mushroom, which costs 1.
    return padded_cost - (DECAY_LIMIT - state.decay_size)


@inline
def _has_pan_in_hand(player: Player) -> bool:
    return get_kind_bits(player.hand, PAN) > 0


@inline
def _compute_simple_move_mask(state: State, player: Player) -> Any:
    """Return the move mask of the legal *simple* moves: forest takes, the decay pile and placing a pan."""
    free_capacity = get_free_capacity(player)
    fitting_slots = -(free_capacity > 0)  # All bits are set unless the hand is full.
    for pair_index in range(FOREST_SLOT_COUNT // 2):
        fitting_slots |= _FULL_HAND_MASK_BY_PAIR[get_card_pair(state.forest, pair_index)] << (2 * pair_index)
    affordable_slots = (1 << min(state.forest_size, player.sticks + FREE_SLOT_COUNT)) - 1
    can_take_decay = (state.decay_size > 0) & (get_decay_hand_size_cost(state) <= free_capacity)
    take_mask = (fitting_slots & affordable_slots) | (can_take_decay << TAKE_DECAY_CODE)
    return take_mask | (_has_pan_in_hand(player) << PLACE_PAN_CODE)


@inline
def _get_shape_table_base(player: Player) -> Any:
    """Return the index into the legal-shape tables for the pans and seasoning of `player`.

    Adding the kind bits of a mushroom completes the index. `moves.py` documents the axes.
    """
    index = 2 * (player.empty_pans > 0) + _has_pan_in_hand(player)
    index = index * SEASONING_VALUE_COUNT + get_kind_bits(player.hand, CIDER)
    index = index * SEASONING_VALUE_COUNT + get_kind_bits(player.hand, BUTTER)
    return index * KIND_BITS_VALUE_COUNT


@inline
def _compute_held_card_mask(player: Player) -> int:
    """Return a mask with bit `card` set for each card in the hand of `player`."""
    card_mask = 0
    for card in range(DAY_HAND_CARD_COUNT):
        card_mask |= (count_copies(player.hand, card) > 0) << card
    for card in range(FIRST_NIGHT_CARD, FIRST_NIGHT_CARD + NIGHT_KIND_COUNT):
        card_mask |= count_copies(player.hand, card) << card
    return card_mask


@inline
def generate_legal_moves(state: State, move_codes: Any) -> int:
    """Write the codes of the legal moves to `move_codes` in ascending order, and return their number.

    The game must not be over. `move_codes` is a uint16 array of MAX_LEGAL_MOVES, all of which may change.
    """
    player = get_current_player(state)

    # Step 1. While discards are owed, they are the only moves.
    if get_free_capacity(player) < 0:
        card_mask, move_count = _compute_held_card_mask(player), 0
        while card_mask:
            move_codes[np.uint8(move_count)] = FIRST_DISCARD_CODE + find_lowest_bit(card_mask)
            move_count += 1
            card_mask &= card_mask - 1  # Clears the lowest set bit.
        return move_count

    # Step 2. List the simple moves, or else a pass. Copying a whole row is faster than a loop over the mask.
    simple_move_mask = _compute_simple_move_mask(state, player)
    copy_widened(move_codes, 0, _NTH_MOVE_TABLE, _NTH_MOVE_STRIDE * simple_move_mask, 0)
    move_count = count_bits(simple_move_mask)

    # Step 3. List the sales and dishes of each mushroom kind that has any.
    table_base, kind_mask = _get_shape_table_base(player), 0
    for kind in range(MUSHROOM_KIND_COUNT):
        kind_mask |= (LEGAL_SHAPE_COUNTS[table_base + get_kind_bits(player.hand, kind)] > 0) << kind
    while kind_mask:
        kind = find_lowest_bit(kind_mask)
        kind_mask &= kind_mask - 1
        table_index = np.uint64(table_base + get_kind_bits(player.hand, kind))
        offset, first_code = as_int(LEGAL_SHAPE_OFFSETS[table_index]), FIRST_PORTION_CODE + SHAPE_COUNT * kind
        shape_count = as_int(LEGAL_SHAPE_COUNTS[table_index])
        for start in range(0, shape_count, COPY_WIDTH):
            disable_unroll()
            copy_widened(move_codes, move_count + start, _PADDED_SHAPES, offset + start, first_code)
        move_count += shape_count
    return max(1, move_count)


@inline
def sample_legal_move(state: State, random_bits: int) -> Any:
    """Return the code of a uniformly random legal move, given `random_bits` in [0, 2**32).

    Counting the moves is faster than listing them.
    """
    player = get_current_player(state)
    if get_free_capacity(player) < 0:
        card_mask = _compute_held_card_mask(player)
        for _ in range(scale_random_bits(random_bits, count_bits(card_mask))):
            disable_unroll()
            card_mask &= card_mask - 1  # Clears the lowest set bit.
        return FIRST_DISCARD_CODE + find_lowest_bit(card_mask)

    simple_move_mask, table_base = _compute_simple_move_mask(state, player), _get_shape_table_base(player)
    portion_count = 0
    for kind in range(MUSHROOM_KIND_COUNT):
        portion_count += LEGAL_SHAPE_COUNTS[table_base + get_kind_bits(player.hand, kind)]
    # Sales and dishes have the negative indices, and simple moves the others.
    move_index = scale_random_bits(random_bits, count_bits(simple_move_mask) + portion_count) - portion_count
    if move_index >= 0:
        return as_int(_NTH_MOVE_TABLE[np.uint64(_NTH_MOVE_STRIDE * simple_move_mask + move_index)])

    # Find the kind whose moves bring the index to 0 or above. An early exit would be mispredicted.
    chosen_kind = shape_index = 0
    for kind in range(MUSHROOM_KIND_COUNT):
        chosen_kind = kind if move_index < 0 else chosen_kind
        next_move_index = move_index + LEGAL_SHAPE_COUNTS[table_base + get_kind_bits(player.hand, kind)]
        shape_index = next_move_index if move_index < 0 else shape_index
        move_index = next_move_index
    offset = LEGAL_SHAPE_OFFSETS[table_base + get_kind_bits(player.hand, chosen_kind)]
    return FIRST_PORTION_CODE + SHAPE_COUNT * chosen_kind + LEGAL_SHAPES[np.uint64(offset + shape_index)]


@inline
def _gain_cards(state: State, player: Player, cards: int, card_count: int) -> None:
    """Give `player` the first `card_count` of the packed `cards`, at most 4, and apply their effects."""
    padded_cards = pad_cards(cards, card_count)
    first_pair, second_pair = get_card_pair(padded_cards, 0), get_card_pair(padded_cards, 1)
    hand_gain = _HAND_GAIN_BY_PAIR[first_pair] + _HAND_GAIN_BY_PAIR[second_pair]
    counts = _EFFECT_COUNTS_BY_PAIR[first_pair] + _EFFECT_COUNTS_BY_PAIR[second_pair]
    player.hand += hand_gain
    player.known_hand += hand_gain
    player.hand_size += get_packed_count(counts, _HAND_CARD_EFFECT)
    player.baskets += get_packed_count(counts, _BASKET_EFFECT)
    player.poison_turns = (
        MAX_POISON_TURNS if get_packed_count(counts, _POISON_EFFECT) else player.poison_turns
    )
    for _ in range(get_packed_count(counts, _MOON_EFFECT)):
        disable_unroll()
        player.hand += PACKED_HAND_BY_CARD[draw_night_card(state)]


@inline
def _end_turn(state: State, player: Player) -> None:
    """End the turn of `player`: decay the card in slot 1, refill the forest and switch the seat to move."""
    player.poison_turns -= player.poison_turns > 0

    # A full decay pile is discarded first. The mask is a modulo, since DECAY_LIMIT is a power of 2.
    remaining_count = state.decay_size & (DECAY_LIMIT - 1)
    remaining_cards = state.decay & -(remaining_count > 0)
    state.decay = append_cards(remaining_cards, remaining_count, get_card_at(state.forest, 0))
    state.decay_size = remaining_count + 1

    forest, forest_size = remove_card_at(state.forest, 0), state.forest_size - 1
    if state.deck_size >= 2:
        # One or two slots are empty. Append two cards and keep those that fit: a loop would be mispredicted.
        forest = append_cards(forest, forest_size, peek_card_pair(state))
        state.deck_size -= FOREST_SLOT_COUNT - forest_size
        forest_size = FOREST_SLOT_COUNT
    elif state.deck_size:
        forest = append_cards(forest, forest_size, draw_card(state))
        forest_size += 1
    state.forest, state.forest_size = forest, forest_size
    state.turn ^= 1


@inline
def apply_move(state: State, move_code: int) -> None:
    """Apply the legal move `move_code`, and end the turn unless the game is over or discards are owed."""
    player = get_current_player(state)
    if move_code <= TAKE_DECAY_CODE:
        # The code of a forest take is its slot index. The decay pile's is past the forest, where no card is.
        is_forest_take = move_code < TAKE_DECAY_CODE
        cards = select_branchless(is_forest_take, skip_cards(state.forest, move_code), state.decay)
        card_count = select_branchless(is_forest_take, 1, state.decay_size)
        player.sticks -= get_slot_cost(move_code % FOREST_SLOT_COUNT)
        state.forest = remove_card_at(state.forest, move_code)
        state.forest_size -= is_forest_take
        state.decay *= is_forest_take
        state.decay_size *= is_forest_take
        _gain_cards(state, player, cards, card_count)
    else:  # Placing a pan, passing, discarding, selling and cooking differ only in their table entries.
        player.hand -= SPENT_CARDS_BY_CODE[move_code]
        player.known_hand = subtract_saturating(player.known_hand, SPENT_CARDS_BY_CODE[move_code])
        player.hand_size -= SPENT_COUNT_BY_CODE[move_code]
        player.sticks += STICK_GAIN_BY_CODE[move_code]
        player.empty_pans += PAN_CHANGE_BY_CODE[move_code]
        player.score += POINTS_BY_CODE[move_code]
        player.cooked_count += COOKED_COUNT_BY_CODE[move_code]
    if state.forest_size and get_free_capacity(player) >= 0:
        _end_turn(state, player)


@inline
def encode_margin(point_lead: int, cooked_lead: int) -> int:
    """Combine a lead in points and its tie-break, the lead in mushrooms cooked, into one *margin*."""
    return MARGIN_PER_POINT * point_lead + cooked_lead


@inline
def compute_margin(state: State, seat: int) -> int:
    """Return the margin of `seat`: positive if it would win now, 0 for a draw, and otherwise negative."""
    player, opponent = get_player(state, seat), get_opponent(state, seat)
    return encode_margin(player.score - opponent.score, player.cooked_count - opponent.cooked_count)


@inline
def get_outcome_value(final_margin: int) -> float:
    """Return the outcome value of a game that ended with `final_margin`: 1 (win), 0.5 (draw) or 0 (loss)."""
    return (1 + (final_margin > 0) - (final_margin < 0)) / 2


@inline
def compute_final_result(state: State, seat: int) -> tuple[float, float]:
    """Return the outcome value (1, 0.5 or 0) and the lead in points of `seat` in a finished game."""
    outcome_value = get_outcome_value(compute_margin(state, seat))
    return outcome_value, float(get_player(state, seat).score - get_opponent(state, seat).score)


@inline
def deal_from_decks(state: State) -> None:
    """Reset `state` to the opening that its two full decks give, with seat 0 to move."""
    state.deck_size, state.night_deck_size = DECK_SIZE, NIGHT_KIND_COUNT
    state.forest = state.decay = state.decay_size = state.turn = 0
    state.forest_size = FOREST_SLOT_COUNT
    for slot_index in range(FOREST_SLOT_COUNT):
        state.forest = append_cards(state.forest, slot_index, draw_card(state))
    for seat in range(SEAT_COUNT):
        player = state.players[seat]
        player.hand = player.hand_size = player.sticks = player.baskets = 0
        player.score = player.cooked_count = 0
        for _ in range(DEALT_CARD_COUNT):
            _gain_cards(state, player, draw_card(state), 1)
        # The deal is hidden, and a dealt fly agaric has no effect.
        player.known_hand = player.poison_turns = 0
        player.empty_pans = 1


@inline
def deal_random_game(state: State, rng: Rng) -> None:
    """Reset `state` to the opening of a new game, with both decks shuffled by `rng`."""
    for index in range(DECK_SIZE):
        state.deck[index] = _SORTED_DECK[index]
    for index in range(NIGHT_KIND_COUNT):
        state.night_deck[index] = FIRST_NIGHT_CARD + index
    shuffle_prefix(rng, state.deck, state.deck.size)
    shuffle_prefix(rng, state.night_deck, state.night_deck.size)
    deal_from_decks(state)


@inline
def run_random_rollout(state: State, rng: Rng) -> int:
    """Apply uniformly random moves to `state` until the game is over, and return their number."""
    move_count, lcg_state = 0, seed_lcg(rng)
    while state.forest_size:
        lcg_state, random_bits = advance_lcg(lcg_state)
        apply_move(state, sample_legal_move(state, random_bits))
        move_count += 1
    return move_count


@bypass_dispatch
@kernel
def write_draw_counts(state: State, scratch: State, seat: int, move_codes: Any, draw_counts: Any) -> None:
    """Count the cards that each of `move_codes` would draw if `seat` played it in `state`.

    `draw_counts` has shape (len(move_codes), 2): forest cards and night cards. `scratch` is overwritten.
    """
    for index in range(move_codes.size):
        copy_record(scratch, state)
        scratch.turn = seat
        apply_move(scratch, as_int(move_codes[index]))
        draw_counts[index, 0] = state.deck_size - scratch.deck_size
        draw_counts[index, 1] = state.night_deck_size - scratch.night_deck_size


# Entry points for Python callers.
call_generate_legal_moves = bypass_dispatch(kernel(generate_legal_moves))
call_apply_move = kernel(apply_move)
