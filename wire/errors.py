"""The error of an invalid request message, and the field path of an error."""

from funjai.engine import FungiError


class InvalidRequestError(FungiError):
    """A request with a missing or invalid field. Its `field` is already the whole path."""


class with_field_path:
    """A context manager that prefixes the request's `field` to the path of an engine error in its block."""

    def __init__(self, field: str) -> None:
        self._field = field

    def __enter__(self) -> None:
        pass

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        if isinstance(error, FungiError) and not isinstance(error, InvalidRequestError):
            error.field = ".".join(filter(None, (self._field, error.field)))
