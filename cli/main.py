"""The `funjai` command. Subcommands import lazily, so that the terminal client does not load Numba."""

import io
import sys
from collections.abc import Callable
from importlib.metadata import version
from typing import Annotated

import typer

from funjai.cli import bench, guest_link, lab, play, serve, tournament, web
from funjai.system.console import configure_standard_streams, replace_control_characters
from funjai.system.memory import raise_gc_threshold

app = typer.Typer(
    help="Funjai, the computer opponent for the card game Fungi.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
# Typer derives the names of commands, flags and metavars from these functions and their parameters.
_COMMANDS: list[Callable[..., None]] = [web.web, play.play, play.table, play.hint, play.review]
_COMMANDS += [play.analyze, play.learn, play.puzzles, play.insights]
_COMMANDS += [
    serve.serve,
    serve.rotate_key,
    guest_link.guest_link,
    bench.bench,
    bench.bench_suite,
    lab.arena,
    tournament.tournament,
    lab.train,
    lab.calibrate,
    lab.strategy,
]
for command in _COMMANDS:
    app.command(help=play.HELP_TEXTS.get(f"command_{command.__name__}"))(command)
app.command("compile")(serve.compile_search)


@app.callback(invoke_without_command=True)
def _handle_global_options(
    show_version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Print the version and exit if `show_version` is set."""
    if show_version:
        print("funjai", version("funjai"))
        raise typer.Exit


def main() -> None:
    """Run the command in `sys.argv`. Report a ValueError or an OSError as one line, with exit code 1."""
    configure_standard_streams()
    raise_gc_threshold()
    try:
        sys.exit(app(standalone_mode=False))
    except typer.TyperException as error:  # A usage error, whose message may quote the arguments.
        error.show(usage := io.StringIO())  # type: ignore[attr-defined]
        print(replace_control_characters(usage.getvalue()), end="", file=sys.stderr)
        sys.exit(error.exit_code)
    except (ValueError, OSError) as error:  # Invalid input, a missing file or an unreachable server.
        message = str(error)
        if isinstance(error, OSError) and error.filename:
            message = f"{error.filename}: {error.strerror}"
        sys.exit(replace_control_characters(f"funjai: {message}"))
