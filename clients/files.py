"""Parses users' JSON files into protobuf messages."""

import json
from typing import Any, BinaryIO, TypeVar

from google.protobuf import json_format
from google.protobuf.message import Message

MAX_FILE_BYTES = 1 << 20
AnyMessage = TypeVar("AnyMessage", bound=Message)


def _build_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Return the JSON object of `pairs`. Like protobuf's parser, refuse a duplicate key."""
    json_object = {}
    for key, value in pairs:
        if key in json_object:
            raise ValueError(f"duplicate key {key!r}")
        json_object[key] = value
    return json_object


def _normalize_enums(value: Any, message_type: Any, enum_type: Any = None) -> Any:
    """Return the JSON `value` with its enum names stripped and in upper case, and other strings unchanged.

    `message_type` and `enum_type` are the descriptors of the value's type, or None.
    """
    if isinstance(value, list):
        return [_normalize_enums(item, message_type, enum_type) for item in value]
    if isinstance(value, dict) and message_type:
        for field in message_type.fields:
            for key in value.keys() & {field.name, field.json_name}:
                value[key] = _normalize_enums(value[key], field.message_type, field.enum_type)
    if isinstance(value, str) and enum_type and value.strip().upper() in enum_type.values_by_name:
        return value.strip().upper()
    return value


def read_message(file: BinaryIO, message: AnyMessage) -> AnyMessage:
    """Parse protobuf JSON from `file` into `message`. Enum names may be in any letter case.

    Raise UnicodeDecodeError if `file` is not Unicode text, or another ValueError that names the cause.
    """
    data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise ValueError("it is larger than 1 MiB")
    try:
        content = _normalize_enums(json.loads(data, object_pairs_hook=_build_object), message.DESCRIPTOR)
        # Parse reports a value of the wrong type as a ParseError, which ParseDict does not always do.
        return json_format.Parse(json.dumps(content), message)
    except json.JSONDecodeError as error:
        raise ValueError(f"it is not JSON: {error}") from None
    except (json_format.ParseError, RecursionError) as error:
        raise ValueError(str(error).splitlines()[0]) from None
