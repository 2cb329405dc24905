"""The JSON codec of the HTTP port. protobuf-py's compiled encoder is 7 times as fast as `json_format`."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from google.protobuf import descriptor_pb2, json_format
from google.protobuf.descriptor import Descriptor, FileDescriptor
from google.protobuf.message import Message
from protobuf.wkt import FileDescriptorSet


def _fill_json_names(messages: Iterable[descriptor_pb2.DescriptorProto], descriptors: Any) -> None:
    """Set the JSON names, which the stubs omit, in `messages`. `descriptors` has theirs by message name."""
    for message in messages:
        descriptor = descriptors[message.name]
        for field in message.field:
            field.json_name = descriptor.fields_by_name[field.name].json_name
        _fill_json_names(message.nested_type, descriptor.nested_types_by_name)


@cache
def _build_registry(file: FileDescriptor) -> Any:
    """Return protobuf-py's registry of the messages in `file`, which imports no other file."""
    file_message = descriptor_pb2.FileDescriptorProto.FromString(file.serialized_pb)
    _fill_json_names(file_message.message_type, file.message_types_by_name)
    file_set = descriptor_pb2.FileDescriptorSet(file=[file_message])
    return FileDescriptorSet.from_binary(file_set.SerializeToString()).to_registry()


@cache
def _get_encoder_class(descriptor: Descriptor) -> Any:
    """Return protobuf-py's class for the messages of `descriptor`."""
    return _build_registry(descriptor.file).message(descriptor.full_name).type


class JsonCodec:
    """A connectrpc codec for the messages of google.protobuf. An unknown field in a request is an error."""

    def name(self) -> str:
        """Return the codec's name in a content type."""
        return "json"

    def encode(self, message: Message) -> bytes:
        """Return the canonical JSON of `message`, without whitespace."""
        text: str = _get_encoder_class(message.DESCRIPTOR).from_binary(message.SerializeToString()).to_json()
        return text.encode()

    def decode(self, data: bytes | bytearray, message_class: type[Message]) -> Message:
        """Return the `message_class` message in the JSON `data`."""
        return json_format.Parse(bytes(data), message_class())
