"""Explains why a move is illegal. Only the compiled rules decide whether it is."""

from collections import Counter
from collections.abc import Iterable

from funjai.engine.cards import FIRST_NIGHT_CARD
from funjai.engine.errors import FungiError, GameOver, IllegalMove
from funjai.engine.moves import CODE_BY_MOVE, Action, Move
from funjai.engine.rules import HAND_SIZE_COST, get_slot_cost
from funjai.engine.view import PlayerView, View, check_dish, check_portion

IllegalTakeReason = tuple[str, dict[str, object]]  # The reason and the facts of an error.
_DECAY_SLOT = 0  # The `slot` of the move that takes the decay pile.


def build_illegal_move_error(view: View, player: PlayerView, move: Move) -> FungiError:
    """Return the error for `move`, which is illegal for `player`: `view.me` or `view.opponent`."""
    if view.over:
        return GameOver()
    try:
        _check_preconditions(view, player, move)
    except FungiError as error:
        return IllegalMove(error.reason, **error.facts)
    return IllegalMove("CANNOT_PASS" if move == Move(Action.PASS) else "NO_SUCH_MOVE")


def _get_side(view: View, player: PlayerView) -> str:
    """Return the value of the fact `side` for `player`."""
    return "me" if player is view.me else "opponent"


def _explain_illegal_take(view: View, player: PlayerView, slot: int | None) -> IllegalTakeReason:
    """Return why `player` cannot take the forest card in `slot`, or the decay pile if `slot` is None."""
    side, free_capacity = _get_side(view, player), player.free_capacity
    if free_capacity < 0:
        return "MUST_DISCARD", {"cards": -free_capacity}
    if slot is None:
        if not view.decay:
            return "DECAY_EMPTY", {}
        required_capacity = sum(int(HAND_SIZE_COST[card]) for card in view.decay)
        return "DECAY_TOO_BIG", {"needed": required_capacity, "side": side, "room": free_capacity}
    if not 1 <= slot <= len(view.forest):
        return "NO_SUCH_SLOT", {"slot": slot, "cards": len(view.forest)}
    if (cost := get_slot_cost(slot - 1)) > player.sticks:
        return "SLOT_COST", {"slot": slot, "cost": cost, "side": side, "sticks": player.sticks}
    if HAND_SIZE_COST[view.forest[slot - 1]] > free_capacity:
        return "HAND_FULL", {"limit": player.hand_limit}
    return "NO_SUCH_MOVE", {}


def _check_preconditions(view: View, player: PlayerView, move: Move) -> None:
    """Raise the error for the first precondition of the illegal `move` that `player` fails, if any."""
    is_discard, owes_discard = move.action is Action.DISCARD, player.free_capacity < 0
    if move.action in (Action.TAKE, Action.TAKE_DECAY) or (owes_discard and not is_discard):
        reason, facts = _explain_illegal_take(view, player, move.slot if move.action is Action.TAKE else None)
        raise FungiError(reason, **facts)
    if is_discard and not owes_discard:
        raise FungiError("NO_DISCARD_OWED")
    if move.dish:
        check_dish("cook", move.dish)
    if move.sale:
        check_portion("sell", move.sale)
        if Move(Action.SELL, portion=move.sale) not in CODE_BY_MOVE and not move.sale.min_size_for_seasoning:
            raise FungiError("SALE_TOO_SMALL", mushrooms=move.sale.size)
    if move.dish and not move.pan_from_hand and not player.empty_pans:
        raise FungiError("NO_PAN")
    _check_spent_cards(view, player, move)


def _check_spent_cards(view: View, player: PlayerView, move: Move) -> None:
    """Raise an error if the illegal `move` spends cards beyond the known hand of `player`."""
    missing_counts = Counter(move.spent_cards) - Counter(player.hand)
    for card, missing_count in missing_counts.items():
        hidden_count = player.unknown_night if card >= FIRST_NIGHT_CARD else player.unknown_day
        max_hidden_copies = min(view.unseen.count(card), hidden_count)
        if missing_count > max_hidden_copies:
            known_copies = player.hand.count(card)
            raise FungiError(
                "CARDS_MISSING",
                card=card,
                needed=known_copies + missing_count,
                side=_get_side(view, player),
                held=known_copies + max_hidden_copies,
            )
    if missing_counts:
        raise FungiError(
            "TOO_MANY_HIDDEN",
            needed=missing_counts.total(),
            day=player.unknown_day,
            night=player.unknown_night,
        )


def find_illegal_take_reasons(
    view: View, player: PlayerView, legal_moves: Iterable[Move]
) -> dict[int, IllegalTakeReason]:
    """Return, by slot, why each take that is not in `legal_moves` is illegal. Slot 0 is the decay pile."""
    if view.over:
        return {}
    legal_slots = {move.slot for move in legal_moves if move.action in (Action.TAKE, Action.TAKE_DECAY)}
    return {
        slot: _explain_illegal_take(view, player, None if slot == _DECAY_SLOT else slot)
        for slot in (*range(1, len(view.forest) + 1), _DECAY_SLOT)
        if slot not in legal_slots
    }
