"""The state of a game between two people, which a game token stores."""

from collections import Counter

from funjai.engine import Move, View
from funjai.engine.moves import Action
from funjai.engine.tracking import Event, build_event
from funjai.proto import funjai_pb2 as pb
from funjai.wire import decode, encode


class TwoPlayerGame:
    """The game of `record`, which this object owns."""

    def __init__(self, record: pb.GameRecord) -> None:
        self._record, self.game = record, decode.game(record)

    @property
    def over(self) -> bool:
        """Whether the game has ended, by the rules or by resignation."""
        return self.game.over or self._record.HasField("resigned_seat")

    @property
    def active_seat(self) -> int:
        """The seat to move, or else the one that moved last or resigned."""
        return self.game.movers[-1] if self.game.over and self.game.movers else self.game.turn

    @property
    def view(self) -> View:
        """The view of `active_seat`."""
        return self.game.view(self.active_seat)

    def build_record(self) -> pb.GameRecord:
        """Return the record of the game so far. It includes both decks."""
        self._record.ending = decode.get_ending(self._record, self.game)
        return self._record

    def play_move(self, move: Move) -> None:
        """Play `move` for the seat to move."""
        self.game.play(move)
        self._record.moves.append(encode.move(move))

    def resign(self) -> None:
        """End the game as a loss for the seat to move."""
        self._record.resigned_seat = self.game.turn

    def list_events(self, seat: int, first_index: int) -> list[Event]:
        """Return the events of the moves from `first_index` on, as `seat` observed them."""
        game, events = self.game.before(first_index), []
        view = game.view(seat)
        for move in self.game.moves[first_index:]:
            mine = game.turn == seat
            game.play(move)
            events.append(build_event(view, view := game.view(seat), move, mine))
        return events

    def find_sampled_cards(self, seat: int) -> pb.SampledCards:
        """Return the cards in the view of `seat` that the view from which the game started did not show."""
        initial_game = self.game.before(0)
        initial_view = initial_game.view(0)
        # A flag for each card of the forest and the decay pile, and by seat the cards that are really known.
        forest_flags, decay_flags = [False] * len(initial_view.forest), [False] * len(initial_view.decay)
        real_hands = Counter(initial_view.me.hand), Counter(initial_view.opponent.hand)
        for event, mover in zip(self.list_events(0, 0), self.game.movers, strict=True):
            taken_flags = [forest_flags.pop(event.move.slot - 1)] if event.move.slot else []
            if event.move.action is Action.TAKE_DECAY:
                taken_flags, decay_flags = decay_flags, []
            real_hands[mover].update(
                card for card, flag in zip(event.taken, taken_flags, strict=True) if not flag
            )
            for card in event.move.spent_cards:
                real_hands[mover][card] = max(0, real_hands[mover][card] - 1)
            if event.decayed is not None:
                decay_flags = [*([] if event.cleared else decay_flags), forest_flags.pop(0)]
            forest_flags += [True] * len(event.revealed)
        view = self.game.view(seat)
        return pb.SampledCards(
            forest_slots=[index + 1 for index, flag in enumerate(forest_flags) if flag],
            decay_indices=[index for index, flag in enumerate(decay_flags) if flag],
            hand=encode.cards_to_proto((Counter(view.me.hand) - real_hands[seat]).elements()),
            opponent_hand=encode.cards_to_proto(
                (Counter(view.opponent.hand) - real_hands[1 - seat]).elements()
            ),
        )
