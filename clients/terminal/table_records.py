"""Converts between the steps of a table's save, which are positions in JSON, and a TableRecord."""

from collections.abc import Sequence
from pathlib import Path

from google.protobuf import json_format

from funjai.proto import funjai_pb2 as pb
from funjai.system.files import get_data_directory

TABLE_RECORD_VERSION = 1


def get_finished_tables_directory() -> Path:
    """Return the directory of the records of finished tables."""
    return get_data_directory() / "finished-tables"


def parse_step(step: str) -> pb.Position:
    """Return the position in the JSON text `step`, or raise ValueError."""
    try:
        return json_format.Parse(step, pb.Position())
    except (json_format.ParseError, RecursionError) as error:
        raise ValueError(str(error).splitlines()[0]) from None


def serialize_step(position: pb.Position | pb.AdvanceViewResponse) -> str:
    """Return `position` as one line of ASCII JSON."""
    return json_format.MessageToJson(position, indent=None, ensure_ascii=True)


def build_entry(event: pb.Event) -> pb.ReplayTableRequest.Entry:
    """Return the ReplayTable entry that reproduces `event`."""
    return pb.ReplayTableRequest.Entry(
        move=event.move, revealed=event.revealed, night_cards=event.night_cards, taken=event.effect.taken
    )


def build_table_record(positions: Sequence[pb.Position], assisted: bool = False) -> pb.TableRecord:
    """Return the record of the table that went through `positions`, of which there is at least one."""
    return pb.TableRecord(
        version=TABLE_RECORD_VERSION,
        view=positions[0].view,
        first=positions[0].next or pb.SIDE_ME,
        entries=[build_entry(position.event) for position in positions[1:]],
        assisted=assisted,
    )


def convert_steps(steps: Sequence[str], assisted: bool = False) -> pb.TableRecord:
    """Return the record of a save with `steps`. Raise ValueError if one is damaged."""
    return build_table_record(list(map(parse_step, steps)), assisted)
