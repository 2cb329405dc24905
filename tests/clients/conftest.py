import pytest
from servers import run_funjai


@pytest.fixture(autouse=True)
def _shorten_grading(monkeypatch):
    """Limit the searches of the review that ends a game of `funjai play`, which by default takes seconds."""
    monkeypatch.setenv("FUNJAI_GRADING_SIMULATIONS", "200")


@pytest.fixture
def run_client(server):
    """Return a function that runs a command against the test server, and returns its standard output."""

    def run_command(*options, stdin_text="", command="play", env=None):
        """Run `funjai COMMAND` with `options`, assert that it succeeds, and return its standard output."""
        result = run_funjai(command, "--server", server.address, *options, stdin_text=stdin_text, env=env)
        assert (result.returncode, result.stderr) == (0, "")
        return result.stdout

    return run_command
