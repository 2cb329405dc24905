"""Deals or chooses the cards of an analysis that its starting view does not show."""

from funjai.clients.client import Client
from funjai.clients.terminal.analysis_tree import AnalysisTree, generate_seed
from funjai.clients.terminal.card_trace import trace_cards
from funjai.clients.terminal.prompter import Cards
from funjai.clients.terminal.reference import Reference
from funjai.proto import funjai_pb2 as pb


def deal_again(tree: AnalysisTree) -> pb.AnalysisRecord:
    """Return the record of `tree` with another sample, in which no card is chosen."""
    record = choose_cards(tree, [], [])
    record.start.seed = generate_seed()
    return record


def choose_cards(tree: AnalysisTree, opponent_cards: Cards, next_cards: Cards) -> pb.AnalysisRecord:
    """Return the record of `tree` in which seat 1 starts with `opponent_cards` and `next_cards` follow."""
    record = tree.build_record()
    record.start.opponent_cards[:], record.start.next_cards[:] = opponent_cards, next_cards
    return record


def choose_forest_card(
    client: Client, tree: AnalysisTree, reference: Reference, slot: int, card: pb.Card.ValueType
) -> pb.AnalysisRecord:
    """Return the record of `tree` with `card` in the sampled forest `slot` of the current position.

    The other revealed cards stay, and so does the hidden hand, except for its sampled copies of `card`.
    """
    events = [node.event for node in tree.current.list_path()]
    revealed_items = [
        item for item in trace_cards(tree.root.reply.view, events) if item.field_path == "revealed"
    ]
    deck = [
        card if (item.location, item.pile_number) == ("forest", slot) else item.card
        for item in revealed_items
    ]
    sampled_hand = client.get_game(tree.root.reply.game, seat=1).sampled.hand
    opponent_cards = [item for item in sampled_hand if item != card]
    opponent_cards += [item for item in tree.start.opponent_cards if item == card]
    chosen_cards = tree.start.next_cards
    chosen_day_cards = [item for item in chosen_cards if reference.card_info[item].day_card == item]
    chosen_night_cards = [item for item in chosen_cards if item not in chosen_day_cards]
    return choose_cards(tree, opponent_cards, [*deck, *chosen_day_cards[len(deck) :], *chosen_night_cards])
