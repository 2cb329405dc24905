"""Converts the steps of a previewed line to positions, without their placeholder cards."""

from dataclasses import replace

from funjai.engine.preview import PreviewStep
from funjai.engine.tracking import is_my_turn_after
from funjai.i18n import Translator
from funjai.proto import funjai_pb2 as pb
from funjai.wire import encode
from funjai.wire.moves import build_position_fields


def preview_step_to_proto(translator: Translator, step: PreviewStep) -> pb.Position:
    """Return the position after `step`, with each placeholder masked."""
    event, view = replace(step.event, night_cards=()), step.event.after
    position = pb.Position(
        **build_position_fields(translator, view, is_my_turn_after(view, event.mine), event)
    )
    position.event.description = translator.describe_step(
        event.move, event.taken[0] if event.move.slot else None, event.mine
    )
    position.event.revealed[:] = [pb.CARD_UNSPECIFIED] * len(event.revealed)
    position.view.forest[len(view.forest) - step.unrevealed_count :] = [
        pb.CARD_UNSPECIFIED
    ] * step.unrevealed_count
    for card in step.night_cards:
        position.view.me.hand.remove(encode.card(card))
        position.view.me.unknown_night += 1
    position.view.ClearField("counts")
    return position
