"""The arena player for a user's Python function."""

from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Self
from uuid import uuid4

from funjai.engine import ACTIONS, View
from funjai.lab.arena.bot_arguments import BUDGET_FIELDS
from funjai.lab.arena.bot_host import encode_view
from funjai.lab.arena.bot_process import (
    BotProcess,
    BotSpec,
    BotTimeout,
    Forfeit,
    borrow_process,
    stop_processes,
)
from funjai.lab.arena.file_tracker import resolve_file_component
from funjai.lab.arena.identity import FILE_PREFIX, Component, compute_file_digest
from funjai.lab.arena.players import Decision, History, Player, Session, extend_timeout
from funjai.lab.workers import Workers
from funjai.search import Budget


@dataclass
class _PythonSession:
    """A `Session` that forwards moves to a bot's process."""

    process: BotProcess
    budget: Budget
    timeout: float

    def decide_move(self, view: View, seed: int, history: History = ()) -> Decision:
        """Send the position and the budget to the process, and return its decision or raise Forfeit."""
        budget = {name: getattr(self.budget, name) for name in BUDGET_FIELDS.values()}
        request = {"view": encode_view(view), "seed": seed, "budget": budget, "history": history}
        reply = self.process.request_move(request, self.timeout)
        move = ACTIONS[reply["action"]] if "action" in reply else reply["text"]
        return Decision(
            move, reply["seconds"], reply.get("simulations"), reply.get("mean_depth"), reply.get("max_depth")
        )

    def list_components(self) -> Collection[Component]:
        """Return the components that the process has reported."""
        return list(self.process.components)


@dataclass
class PythonPlayer(Player):
    """A user's function, which runs in a process of its own on each worker."""

    spec: BotSpec
    budget: Budget = field(default_factory=Budget)
    # Keys the workers' processes, so that no two players or matches share one.
    player_id: str = field(default_factory=lambda: uuid4().hex)
    root_directory: Path = field(default_factory=Path)  # of file components; set by `check_playable`

    def with_budget(self, budget: Budget) -> Self:
        """Return this player with `budget`, and with a timeout that allows it."""
        spec = replace(self.spec, timeout=extend_timeout(self.spec.timeout, budget))
        return replace(self, spec=spec, budget=budget)

    def check_playable(self) -> Collection[Component]:
        """Load the bot in a temporary process and return its components. Raise ValueError if it fails."""
        spec = self.spec
        with closing(BotProcess(spec)) as process:
            try:
                process.load_bot()
            except BotTimeout:
                pass  # possibly transient, so each game tries again and is forfeited if it recurs
            except Forfeit as error:
                raise ValueError(f"{spec.source} {error}") from None
        self.root_directory = process.root_directory
        settings = f"{spec.function}, timeout={spec.timeout:g}, load_timeout={spec.load_timeout:g}"
        if spec.parameters or self.budget != Budget():
            settings += f", {spec.parameters}, {self.budget}"
        return [("settings", settings), *process.components]

    def read_component(self, name: str) -> str | None:
        """Return the current digest of the file component `name`, or None if `name` is not a file."""
        if not name.startswith(FILE_PREFIX):
            return None
        return compute_file_digest(resolve_file_component(name, self.root_directory))

    @contextmanager
    def open_session(self) -> Iterator[Session]:
        """Yield a session on an idle or new process of this player."""
        with borrow_process(self.player_id, self.spec) as process:
            yield _PythonSession(process, self.budget, self.spec.timeout)

    def release_resources(self, workers: Workers | None = None) -> None:
        """Stop this player's processes on all `workers`, or else those of this process."""
        if workers:
            workers.run_cleanup(partial(stop_processes, self.player_id))
        else:
            stop_processes(self.player_id)
