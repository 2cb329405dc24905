"""Reports the errors after which a prompt loop continues."""

from collections.abc import Iterator
from contextlib import contextmanager

from funjai.clients.client import ServiceError
from funjai.clients.terminal.commands import InvalidInputError
from funjai.clients.terminal.screen import Screen

CONNECTION_LOST_REASONS = ("UNAVAILABLE", "DEADLINE_EXCEEDED", "UNAUTHENTICATED", "STOPPING")


def report_service_error(screen: Screen, error: ServiceError) -> None:
    """Print `error`, or raise it if it means that the connection is lost."""
    if error.reason in CONNECTION_LOST_REASONS:
        raise error
    screen.print_error(screen.translator.format_error(error))


@contextmanager
def report_errors(screen: Screen) -> Iterator[None]:
    """Print and suppress an InvalidInputError or a ServiceError, unless the connection is lost."""
    try:
        yield
    except InvalidInputError as error:
        screen.print_error(str(error))
    except ServiceError as error:
        report_service_error(screen, error)
