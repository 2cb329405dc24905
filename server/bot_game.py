"""The state of a game between a player and the bot, which a game token stores."""

import hashlib
from dataclasses import dataclass, field

from funjai.engine import Game, Move, View
from funjai.engine.tracking import Event, build_event
from funjai.proto import funjai_pb2 as pb
from funjai.search import Bot
from funjai.wire import decode, encode


def derive_seed(seed: int, label: object) -> int:
    """Return a 32-bit hash of `seed` and `label`. The results for different labels are independent."""
    return int.from_bytes(hashlib.blake2b(f"{seed} {label}".encode(), digest_size=4).digest())


@dataclass
class BotGame:
    """A game against `bot`, with the events of the current call."""

    game: Game
    player_seat: int
    bot: Bot
    bot_seed: int  # The seeds of the bot's searches are derived from it.
    player_name: str = ""
    has_resigned: bool = False  # Only the player can resign.
    inherited_move_count: int | None = None  # None unless the game was resumed from a record.
    events: list[Event] = field(default_factory=list)
    _cached_view: View | None = None

    @property
    def view(self) -> View:
        """The player's view of the current position."""
        if self._cached_view is None:
            self._cached_view = self.game.view(self.player_seat)
        return self._cached_view

    @property
    def over(self) -> bool:
        """Whether the game has ended, by the rules or by resignation."""
        return self.has_resigned or self.game.over

    @property
    def is_bot_turn(self) -> bool:
        """Whether the game is unfinished and the bot is to move."""
        return not self.over and self.game.turn != self.player_seat

    @property
    def search_seed(self) -> int:
        """The seed of the bot's search at the current ply."""
        return derive_seed(self.bot_seed, len(self.game.movers))

    def build_record(self) -> pb.GameRecord:
        """Return the record of the game so far. It includes both decks."""
        names = [f"Funjai {self.bot.name}"]
        names.insert(self.player_seat, self.player_name)
        record = encode.record(self.game.record, self.player_seat, self.bot, names)
        if self.has_resigned:
            record.resigned_seat = self.player_seat
        if self.inherited_move_count is not None:
            record.inherited_move_count = self.inherited_move_count
        record.ending = decode.get_ending(record, self.game)
        return record

    def play_move(self, move: Move) -> None:
        """Play `move` for the side to move, and append its event to `events`."""
        previous_view, is_player_move = self.view, self.game.turn == self.player_seat
        self.game.play(move)
        self._cached_view = None
        self.events.append(build_event(previous_view, self.view, move, is_player_move))

    def replay_last_turn(self) -> None:
        """Append the events of the player's last move and of all later moves to `events`."""
        player_plies = (ply for ply, seat in enumerate(self.game.movers) if seat == self.player_seat)
        last_ply = max(player_plies, default=0)
        moves = self.game.record.moves[last_ply:]
        self.game, self._cached_view = self.game.before(last_ply), None
        for move in moves:
            self.play_move(move)
