"""Renders the numbered log of a real table."""

from collections.abc import Sequence

from rich.table import Table
from rich.text import Text

from funjai.clients.terminal.advice import render_rows
from funjai.clients.terminal.language import TerminalTranslator
from funjai.clients.terminal.reference import Reference
from funjai.proto import funjai_pb2 as pb


def render_log(
    translator: TerminalTranslator, reference: Reference, positions: Sequence[pb.Position], numbers: range
) -> Table:
    """Render the entries `numbers` of the table with `positions`. Entry 0 is the initial position."""
    rows = []
    for number in numbers:
        view, event = positions[number].view, positions[number].event
        if number:
            text = Text(event.description)
            if event.revealed:
                cards = reference.format_card_sequence(event.revealed)
                text.append(f" {translator.translate('log_revealed', cards=cards)}", "dim")
        else:
            forest = reference.format_card_sequence(view.forest)
            hand = reference.format_cards(view.me.hand) or translator.translate("none")
            text = Text(translator.translate("log_setup", forest=forest, hand=hand))
        rows.append((Text(f"{number:2}", "bold"), text))
    return render_rows(rows, 1)
