"""The framing of messages in a Connect stream."""

import struct

ENVELOPE_HEADER = struct.Struct(">BI")  # The message's flags and its length.


def encode_envelope(message):
    """Return the protobuf `message` as one envelope."""
    content = message.SerializeToString()
    return ENVELOPE_HEADER.pack(0, len(content)) + content
