"""The review of a game or of a real table, in one form."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from funjai.clients.client import Client
from funjai.proto import funjai_pb2 as pb
from funjai.system.user_text import sanitize_line

Record = pb.GameRecord | pb.TableRecord


def get_player_seat(record: Record) -> int | None:
    """Return the seat of the one player whom `record` belongs to, or None. At a table it is 0."""
    if isinstance(record, pb.TableRecord):
        return 0
    return record.player_seat if record.HasField("player_seat") else None


def get_seat_name(record: Record, seat: int) -> str:
    """Return the sanitized name of `seat` in `record`, or "" if it has no names."""
    return sanitize_line(record.names[seat]) if isinstance(record, pb.GameRecord) and record.names else ""


def get_move_indexes(record: Record) -> range:
    """Return the indexes of the moves of `record`, without those that a replay inherited."""
    if isinstance(record, pb.TableRecord):
        return range(len(record.entries))
    return range(record.inherited_move_count, len(record.moves))


def replay_record(client: Client, record: Record, seat: int | None = None) -> list[pb.Position]:
    """Return the position before each move of `record` and the last one, as `seat` observed them."""
    if isinstance(record, pb.TableRecord):
        return list(client.replay_table(record.view, record.first, record.entries).positions)
    return list(client.replay_game(record, seat).positions)


@dataclass(frozen=True)
class GradedGame:
    """The service's `reply` to a review of `record`. At a table, only seat 0 has decisions."""

    record: Record
    reply: pb.ReviewGameResponse | pb.ReviewTableResponse

    @classmethod
    def request(
        cls,
        client: Client,
        record: Record,
        seat: int | None = None,
        budget: pb.Budget | None = None,
        on_progress: Callable[[pb.StreamReviewResponse], object] | None = None,
    ) -> "GradedGame":
        """Review `record`, finished or not. The other parameters are those of `Client.review_game`."""
        if isinstance(record, pb.TableRecord):
            return cls(
                record, client.review_table(record.view, record.first, record.entries, budget, on_progress)
            )
        reply = client.review_game(record, budget, True, seat, on_progress)
        return cls(reply.record, reply)

    @property
    def players(self) -> Sequence[pb.PlayerReview]:
        """The summary of each graded seat."""
        return [self.reply.player] if isinstance(self.reply, pb.ReviewTableResponse) else self.reply.players

    def list_decisions(self, seat: int | None) -> list[pb.Decision]:
        """Return the decisions of `seat`, or of both if it is None, without inherited moves."""
        move_indexes = get_move_indexes(self.record)
        return [
            decision
            for decision in self.reply.decisions
            if decision.move_index in move_indexes and seat in (None, decision.seat)
        ]

    def list_mistakes(self, seat: int | None) -> list[pb.Decision]:
        """Return the mistakes of `seat`, or of both if it is None, the costliest first."""
        players = self.players if seat is None else [self.players[seat]]
        mistakes = (self.reply.decisions[index] for player in players for index in player.mistakes)
        return sorted(mistakes, key=lambda decision: -decision.chance_lost)
