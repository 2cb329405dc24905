"""Follows each card of a log from the entry that introduced it to where the events left it."""

from collections.abc import Sequence
from dataclasses import dataclass

from funjai.proto import funjai_pb2 as pb


@dataclass
class TracedCard:
    """One copy of a card."""

    card: pb.Card.ValueType
    entry_number: int  # Of the entry that introduced it, from 1; 0 for the initial view.
    field_path: str  # The repeated field of that entry or view that has it.
    field_index: int
    location: str  # "forest", "decay", "me", "opponent" or "discarded". A player may since have spent it.
    pile_number: int = 0  # From 1, in the forest or the decay pile.
    taken_at: tuple[int, int] | None = None  # The index of the entry that took it, and its index in `taken`.


def trace_cards(view: pb.View, events: Sequence[pb.Event]) -> list[TracedCard]:
    """Return the cards that `view` lists and that `events` introduce, in that order."""
    traced_cards: list[TracedCard] = []

    def add_cards(
        cards: Sequence[pb.Card.ValueType], entry_number: int, field_path: str, location: str
    ) -> list[TracedCard]:
        """Append `cards` to the result, and return their items."""
        items = [
            TracedCard(card, entry_number, field_path, index, location) for index, card in enumerate(cards)
        ]
        traced_cards.extend(items)
        return items

    forest, decay = add_cards(view.forest, 0, "forest", "forest"), add_cards(view.decay, 0, "decay", "decay")
    add_cards(view.me.hand, 0, "me.hand", "me")
    add_cards(view.opponent.hand, 0, "opponent.hand", "opponent")
    add_cards(view.discarded, 0, "discarded", "discarded")
    for entry_index, event in enumerate(events):
        taken = [forest.pop(event.move.take.slot - 1)] if event.move.take.slot else []
        if event.move.HasField("take_decay"):
            taken, decay = decay, []
        for taken_index, item in enumerate(taken):
            item.location = "me" if event.side == pb.SIDE_ME else "opponent"
            item.taken_at = entry_index, taken_index
        add_cards(event.night_cards, entry_index + 1, "night_cards", "me")
        if event.cleared:
            for item in decay:
                item.location = "discarded"
            decay = []
        if event.decayed:
            decay.append(forest.pop(0))
        forest += add_cards(event.revealed, entry_index + 1, "revealed", "forest")
    for location, pile in (("forest", forest), ("decay", decay)):
        for number, item in enumerate(pile, 1):
            item.location, item.pile_number = location, number
    return traced_cards
