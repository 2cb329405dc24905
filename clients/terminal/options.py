"""The latest events and the move options below the board, and the numbers that select a discard."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.text import Text

from funjai.clients.client import GameReply
from funjai.clients.terminal import commands
from funjai.clients.terminal.language import TerminalTranslator
from funjai.clients.terminal.reference import Reference
from funjai.proto import funjai_pb2 as pb
from funjai.system.spelling import normalize_phrase

_EVENT_STYLES = {pb.SIDE_ME: "dim", pb.SIDE_OPPONENT: "bold cyan"}


def build_move_list(reply: GameReply) -> pb.ListMovesResponse:
    """Return the legal moves in `reply`, as ListMoves would."""
    return pb.ListMovesResponse(
        legal_moves=reply.legal_moves,
        move_notes=reply.move_notes,
        view=reply.view,
        discarding=reply.discarding,
        barriers=reply.barriers,
    )


def render_events(events: Iterable[pb.Event]) -> list[RenderableType]:
    """Render `events` as one line per turn, which includes the turn's discards."""
    return [
        Text(" ".join(event.description for event in turn_events), _EVENT_STYLES[side])
        for side, turn_events in groupby(events, key=lambda event: event.side)
    ]


def _render_numbered_list(names: Sequence[str]) -> Columns:
    """Render `names` in columns, numbered from 1."""
    return Columns([Text(f"{number} {name}") for number, name in enumerate(names, 1)], padding=(0, 3))


def _format_slot_numbers(slot_numbers: Sequence[int]) -> str:
    """Return ascending `slot_numbers` as "1-n" if they are 1 to n with n > 2, or else space-separated."""
    if len(slot_numbers) > 2 and slot_numbers[-1] == len(slot_numbers):
        return f"1-{slot_numbers[-1]}"
    return " ".join(map(str, slot_numbers))


def render_move_options(
    translator: TerminalTranslator,
    reference: Reference,
    move_list: pb.ListMovesResponse,
    command_names: Sequence[str] = ("hint", "help"),
) -> RenderableType:
    """Render a one-line summary of the input for `move_list`, or its numbered cards if a discard is owed.

    The summary ends with `command_names`.
    """
    if move_list.discarding:
        heading = translator.translate("must_discard", count=move_list.view.me.discards_owed)
        card_names = [reference.card_info[move.discard.card].name for move in move_list.legal_moves]
        return Group(Text(heading, "bold red"), _render_numbered_list(card_names))
    slot_numbers = [move.take.slot for move in move_list.legal_moves if move.take.slot]
    names_by_verb: dict[str, list[str]] = {}
    for note in move_list.move_notes[len(slot_numbers) :]:
        if note.usual:
            verb, *operands = note.typed.split()
            names = names_by_verb.setdefault(verb, [])
            if operands:
                names.append(operands[0].removesuffix(translator.translate("name_suffix")))
    options = [_format_slot_numbers(slot_numbers)] if slot_numbers else []
    options += [f"{verb} {'/'.join(names)}".strip() for verb, names in names_by_verb.items()]
    return Text.assemble(
        (f"{translator.translate('options_heading')}: ", "dim"),
        " | ".join(options),
        *((f" | {translator.get_command_name(command)}", "dim") for command in command_names),
    )


def parse_move(move_list: pb.ListMovesResponse | None, line: str) -> pb.Move | str:
    """Return the owed discard that `line` selects by its number, as in "2" or "x 2", or else `line`."""
    if not (move_list and move_list.discarding and (words := normalize_phrase(line).split())):
        return line
    *leading_words, last_word = words
    if not all(commands.parse_choice(word, "delete") for word in leading_words):
        return line
    move_by_number = {str(number): move for number, move in enumerate(move_list.legal_moves, 1)}
    return move_by_number.get(last_word, line)


def render_move_list(move_list: pb.ListMovesResponse) -> Group:
    """Render each move of `move_list` on a line, after the text that plays it."""
    return Group(
        *(Text.assemble((note.typed, "cyan"), f": {note.description}") for note in move_list.move_notes)
    )
