"""Facts about a position and a move that the move's own description does not give."""

from itertools import product

from funjai.coach.reason import Reason
from funjai.engine import Action, Card, PlayerView, Portion, View
from funjai.engine.cards import DECAY_LIMIT, FIRST_NIGHT_CARD, MUSHROOM_KIND_COUNT, MUSHROOMS_PER_NIGHT_CARD
from funjai.engine.moves import Move
from funjai.engine.state import compute_hand_limit
from funjai.engine.tracking import get_taken_cards
from funjai.search import Candidate


def count_remaining_copies(view: View, card: Card) -> int:
    """Count `card` in the forest, the decay pile and the unseen cards. A night card counts as two."""
    copy_count = (view.forest + view.decay + view.unseen).count(card)
    if card < MUSHROOM_KIND_COUNT and FIRST_NIGHT_CARD + card in view.unseen:
        copy_count += MUSHROOMS_PER_NIGHT_CARD
    return copy_count


def count_held_mushrooms(player: PlayerView, card: Card) -> int:
    """Count the known mushrooms of the kind `card` that `player` holds. It is 0 for any other card."""
    return player.get_held_portion(card).size if card < MUSHROOM_KIND_COUNT else 0


def count_owed_discards(view: View, move: Move) -> int:
    """Count the discards that `move`, which takes a fly agaric, forces. The last card forces none."""
    if len(view.forest) == 1 and move.slot:
        return 0
    taken_cards = get_taken_cards(view, move)
    basket_count = taken_cards.count(Card.BASKET)
    hand_size = view.me.hand_size + len(taken_cards) - basket_count - taken_cards.count(Card.FLY_AGARIC)
    return max(0, hand_size - compute_hand_limit(view.me.baskets + basket_count, 1))


def find_best_dish(hand: tuple[Card, ...], kind: Card) -> Portion | None:
    """Return the dish of `kind` with the most points that `hand` can make with its seasoning, if any."""
    day_count, has_night_card = hand.count(kind), FIRST_NIGHT_CARD + kind in hand
    seasonings = product(range(hand.count(Card.BUTTER) + 1), range(hand.count(Card.CIDER) + 1))
    dishes = (Portion(kind, day_count, has_night_card, *seasoning) for seasoning in seasonings)
    return max((dish for dish in dishes if dish.is_cookable), key=lambda dish: dish.points, default=None)


def list_facts(view: View, candidate: Candidate, solved: bool) -> list[Reason]:
    """Return the facts that favor `candidate` in `view`, the most important first."""
    move, facts = candidate.move, []
    if len(view.legal_moves) == 1:
        return [Reason("ONLY_MOVE")]
    if solved and candidate.win_probability == 1:
        facts.append(Reason("SOLVED_WIN", number=candidate.visits))
    taken_cards = get_taken_cards(view, move)
    for card in dict.fromkeys(taken_cards):
        if card < MUSHROOM_KIND_COUNT and (dish := find_best_dish(view.me.hand + taken_cards, card)):
            facts.append(Reason("COMPLETES", card, dish.size, dish.points))
        if (opponent_count := count_held_mushrooms(view.opponent, card)) > 1:
            facts.append(Reason("DENIES", card, opponent_count))
    if move.action is Action.TAKE_DECAY and len(view.decay) == DECAY_LIMIT:
        facts.append(Reason("LAST_CHANCE"))
    next_moves = [step.move for step in candidate.continuation if step.mine][:2]
    if dish := next((next_move.dish for next_move in next_moves if next_move.dish), None):
        facts.append(Reason("PLANS_DISH", dish.mushroom, dish.size, dish.points))
    return facts
