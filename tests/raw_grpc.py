"""A minimal HTTP/2 client, for the incomplete and unread calls that a gRPC library cannot make."""

import struct

_DATA, _HEADERS, _SETTINGS = 0, 1, 4
_ACK, _END_STREAM, _END_HEADERS = 1, 1, 4
_INITIAL_WINDOW_SIZE = 4


def frame_message(message):
    """Return the bytes `message` with the 5-byte prefix that gRPC, gRPC-Web and Connect streams use."""
    return struct.pack(">BI", 0, len(message)) + message


class RawGrpcConnection:
    """An HTTP/2 client on the socket `connection`. `window_bytes=0` blocks all response messages."""

    def __init__(self, connection, window_bytes=65_535):
        self.connection, self._next_stream_id = connection, 1
        connection.sendall(b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n")
        self._send_frame(_SETTINGS, 0, 0, struct.pack(">HI", _INITIAL_WINDOW_SIZE, window_bytes))
        connection.recv(1)  # The server's SETTINGS frame.
        self._send_frame(_SETTINGS, _ACK, 0, b"")

    def _send_frame(self, frame_type, flags, stream_id, payload):
        """Send one HTTP/2 frame with the bytes `payload`."""
        header = len(payload).to_bytes(3) + struct.pack(">BBI", frame_type, flags, stream_id)
        self.connection.sendall(header + payload)

    def start_call(self, path, body=b"", headers=None, end_stream=False):
        """Send the headers of a call to `path`, then `body`. Header values are below 127 bytes."""
        stream_id, self._next_stream_id = self._next_stream_id, self._next_stream_id + 2
        fields = {":method": "POST", ":scheme": "http", ":path": path, ":authority": "127.0.0.1"}
        fields |= {"content-type": "application/grpc", "te": "trailers"} | (headers or {})
        block = "".join(f"\0{chr(len(name))}{name}{chr(len(value))}{value}" for name, value in fields.items())
        self._send_frame(_HEADERS, _END_HEADERS, stream_id, block.encode("latin-1"))
        if body or end_stream:
            self._send_frame(_DATA, _END_STREAM if end_stream else 0, stream_id, body)
