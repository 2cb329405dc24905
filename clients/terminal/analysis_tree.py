"""The variations of an analysis, with the service's position after each move."""

import secrets
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from funjai.clients.client import Client, GameReply, ServiceError
from funjai.clients.terminal.errors import CONNECTION_LOST_REASONS
from funjai.clients.terminal.game_files import ANALYSIS_VERSION, GameFile
from funjai.clients.terminal.graded_game import replay_record
from funjai.proto import funjai_pb2 as pb


def generate_seed() -> int:
    """Return a random value for `NewGameRequest.seed`."""
    return secrets.randbits(32)


def build_view_analysis(
    view: pb.View, next_side: pb.Side.ValueType = pb.SIDE_ME, names: Sequence[str] = ()
) -> pb.AnalysisRecord:
    """Return an analysis that starts at `view` with `next_side` to move. Unknown cards are sampled.

    `names` are none, or those of the observer and of the opponent.
    """
    start = pb.NewGameRequest(
        two_players=True, view=view, starter=next_side, names=names, seed=generate_seed()
    )
    return pb.AnalysisRecord(version=ANALYSIS_VERSION, start=start)


def build_game_analysis(client: Client, record: pb.GameRecord, move_count: int = 0) -> pb.AnalysisRecord:
    """Return an analysis whose main line is the game of `record`, shown after `move_count` moves."""
    events = [position.event for position in replay_record(client, record)[1:]]
    deal = pb.GameRecord(
        version=record.version,
        deck=record.deck,
        night_deck=record.night_deck,
        names=record.names,
        start=record.start if record.HasField("start") else None,
    )
    return pb.AnalysisRecord(
        version=ANALYSIS_VERSION,
        start=pb.NewGameRequest(two_players=True, record=deal),
        nodes=[pb.AnalysisRecord.Node(parent=index, move=event.text) for index, event in enumerate(events)],
        current_node=move_count,
    )


def build_analysis(client: Client, content: GameFile) -> pb.AnalysisRecord:
    """Return the analysis of a file's `content`. An unfinished table gives its last position."""
    if isinstance(content, pb.AnalysisRecord):
        return content
    if isinstance(content, pb.View):
        return build_view_analysis(content)
    if isinstance(content, pb.GameRecord):
        return build_game_analysis(client, content)
    positions = replay_record(client, content)
    position = positions[-1 if positions[-1].next else 0]
    return build_view_analysis(position.view, position.next)


@dataclass(eq=False)
class Node:
    """A position. The first of its `children` continues its main line."""

    reply: GameReply  # For the seat to move. Its only event is the move that led here.
    parent: "Node | None" = None
    children: "list[Node]" = field(default_factory=list)

    @property
    def event(self) -> pb.Event:
        """The move that led here. The root has none."""
        return self.reply.events[0]

    def list_path(self) -> "list[Node]":
        """Return the nodes from a child of the root to this one."""
        path, node = [], self
        while node.parent:
            path.append(node)
            node = node.parent
        return path[::-1]


class AnalysisTree:
    """The replayed `record`. `dropped_count` is the number of its moves that were not possible."""

    def __init__(self, client: Client, record: pb.AnalysisRecord) -> None:
        """Raise ServiceError if the service refuses `record.start`."""
        self._client, self.start = client, record.start
        if not (self.start.HasField("seed") or self.start.HasField("record")):
            self.start.seed = generate_seed()  # So that the stored analysis has the same cards.
        self.root = Node(
            client.new_two_player_game(
                self.start.names,
                self.start.seed if self.start.HasField("seed") else None,
                self.start.record if self.start.HasField("record") else None,
                self.start.view if self.start.HasField("view") else None,
                self.start.starter,
                self.start.opponent_cards,
                self.start.next_cards,
            )
        )
        self._numbered_nodes = [self.root]  # A parent precedes its children.
        # By number in `record`: the node, or else its nearest ancestor that is possible.
        nodes, dropped_numbers = [self.root], set()
        for number, item in enumerate(record.nodes, 1):
            has_parent = 0 <= item.parent < number
            node = parent = nodes[item.parent if has_parent else 0]
            try:
                if has_parent and item.parent not in dropped_numbers:
                    node = self.add_move(parent, item.move)
            except ServiceError as error:
                if error.reason in CONNECTION_LOST_REASONS:
                    raise
            if node is parent:
                dropped_numbers.add(number)
            nodes.append(node)
        self.dropped_count = len(dropped_numbers)
        self.current = nodes[record.current_node if 0 <= record.current_node < len(nodes) else 0]

    def add_move(self, parent: Node, move: pb.Move | str) -> Node:
        """Return the child of `parent` for `move`, which is added as the last variation if it is new."""
        reply = self._client.play_turn(parent.reply.game, move)
        for child in parent.children:
            if child.event.move == reply.events[0].move:
                return child
        parent.children.append(child := Node(reply, parent))
        self._numbered_nodes.append(child)
        return child

    def get_number(self, node: Node) -> int:
        """Return the number of `node`, which is 0 for the root. Adding a move renumbers no other."""
        return self._numbered_nodes.index(node)

    def find_node(self, number: int) -> Node | None:
        """Return the node with `number`, or None."""
        return self._numbered_nodes[number] if number <= self.move_count else None

    @property
    def move_count(self) -> int:
        """The number of moves in all variations."""
        return len(self._numbered_nodes) - 1

    def iterate_nodes(self) -> Iterator[tuple[Node, int]]:
        """Yield each move with its depth of nesting. A variation follows the move that it replaces."""

        def iterate_line(node: Node, depth: int) -> Iterator[tuple[Node, int]]:
            """Yield the moves after `node`."""
            while node.children:
                node, *alternatives = node.children
                yield node, depth
                for alternative in alternatives:
                    yield alternative, depth + 1
                    yield from iterate_line(alternative, depth + 1)

        return iterate_line(self.root, 0)

    def promote_current(self) -> None:
        """Make the line to the current node the main line."""
        for node in self.current.list_path():
            assert node.parent
            node.parent.children.remove(node)
            node.parent.children.insert(0, node)
        self._numbered_nodes = [self.root, *(node for node, _ in self.iterate_nodes())]

    def remove_current(self) -> None:
        """Remove the current node, which is not the root, with its descendants, and go to its parent."""
        assert self.current.parent
        self.current.parent.children.remove(self.current)
        self.current = self.current.parent
        remaining_nodes = {self.root, *(node for node, _ in self.iterate_nodes())}
        self._numbered_nodes = [node for node in self._numbered_nodes if node in remaining_nodes]

    def build_record(self) -> pb.AnalysisRecord:
        """Return the analysis as it is stored."""
        number_by_node = {node: number for number, node in enumerate(self._numbered_nodes)}
        nodes = [
            pb.AnalysisRecord.Node(parent=number_by_node[node.parent], move=node.event.text)
            for node in self._numbered_nodes
            if node.parent
        ]
        return pb.AnalysisRecord(
            version=ANALYSIS_VERSION, start=self.start, nodes=nodes, current_node=number_by_node[self.current]
        )
