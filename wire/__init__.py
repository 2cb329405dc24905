"""Converts between engine values and protobuf messages. The two `Card` enums are offset by one."""
