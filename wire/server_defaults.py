"""The defaults of `funjai serve`. This module imports nothing, so that the command line starts quickly."""

HOST = "127.0.0.1"
GRPC_PORT = 50051
SEARCHES_PER_CORE = 32
CLIENT_SEARCHES_PER_CORE = 16
MAX_TIME_MS = 30_000
MAX_SIMULATIONS = 20_000_000
