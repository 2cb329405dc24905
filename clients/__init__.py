"""Clients of the service. They hold no rules, and import neither the engine nor Numba."""

from funjai.clients.client import Client, ServiceError
from funjai.clients.local import local_server

__all__ = ["Client", "ServiceError", "local_server"]
