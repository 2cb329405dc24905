"""The links with which the page shares an analysis: its binary AnalysisRecord, in the URL's fragment."""

import base64
import re
from pathlib import Path

from google.protobuf.message import DecodeError

from funjai.clients.client import Client
from funjai.clients.terminal.analysis_tree import build_analysis, build_game_analysis
from funjai.clients.terminal.commands import InvalidInputError
from funjai.clients.terminal.game_files import ANALYSIS_VERSION, read_game_file
from funjai.clients.terminal.language import TerminalTranslator
from funjai.clients.terminal.user_files import parse_path, read_user_file
from funjai.proto import funjai_pb2 as pb

_ROUTE = "#/analysis/link/"
_LINK_PATTERN = re.compile(rf"{_ROUTE}([\w-]*)(?:/(\d{{1,4}}))?", re.ASCII)  # The number is a move's index.


def format_link(page_url: str, record: pb.AnalysisRecord) -> str:
    """Return the link that opens `record` in the page at `page_url`."""
    encoded_record = base64.urlsafe_b64encode(record.SerializeToString()).decode().rstrip("=")
    return f"{page_url.partition('#')[0]}{_ROUTE}{encoded_record}"


def load_analysis(client: Client, translator: TerminalTranslator, source: str) -> pb.AnalysisRecord:
    """Return the analysis of `source`, a link, a path or "-", or raise InvalidInputError."""
    if not (match := _LINK_PATTERN.search(source)):
        path = Path(source) if source == "-" else parse_path(translator, source)
        return build_analysis(client, read_user_file(translator, path, read_game_file))
    try:
        record = pb.AnalysisRecord.FromString(base64.urlsafe_b64decode(f"{match[1]}=="))
    except (ValueError, DecodeError):
        record = pb.AnalysisRecord()
    if record.version != ANALYSIS_VERSION or not record.HasField("start"):
        raise InvalidInputError(translator.translate("link_unreadable"))
    if match[2] and record.start.HasField("record"):
        return build_game_analysis(client, record.start.record, int(match[2]))
    return record
