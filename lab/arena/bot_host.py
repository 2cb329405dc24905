"""The main module of a Python bot's process. `bot_process` is its peer, and `supervisor` its parent.

Requests are pickled dictionaries: first {source, function, parameters, import_paths}, then
{view, seed, budget, history} for each move.
Messages back are lines of JSON, so that no object of the bot's reaches the arena:

    {root_directory}               the host has started, and loads the bot next
    {loaded}                       the bot is ready
    {seconds, action | text}       a move, with the simulations, mean_depth and max_depth that were reported
    {error, is_missing}            loading or a move failed; `is_missing` is for a missing module, source or
                                   parameter
    {component}, {is_compiling}    notifications, at any time
"""

import importlib
import json
import os
import pickle
import random
import reprlib
import sys
import threading
import traceback
from contextlib import suppress
from importlib.machinery import SourceFileLoader
from importlib.util import find_spec, module_from_spec, spec_from_loader
from operator import index
from pathlib import Path
from time import perf_counter
from typing import Any

from numba.core import event

from funjai.engine import ACTION_OF, ACTIONS, Card, Move, PlayerView, Portion, View
from funjai.engine.cards import CARDS
from funjai.lab.arena import bot_arguments, bot_context
from funjai.lab.arena.bot_arguments import BoundFunction
from funjai.lab.arena.bot_context import BotContext, PlayedMove
from funjai.lab.arena.file_tracker import FileTracker
from funjai.lab.arena.identity import FUNJAI_COMPONENTS, compute_digest

Message = dict[str, Any]
_PLAYED_MOVES = [[PlayedMove(is_mine, move) for move in ACTIONS] for is_mine in (False, True)]
_MAX_TEXT_LENGTH = 200  # characters of a move's text or of an exception's description


class _Channel:
    """Takes over stdin and stdout for messages. The bot then reads the null device and prints to stderr."""

    def __init__(self) -> None:
        self._requests, self._messages = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        self._pid = os.getpid()
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)

    def receive_request(self) -> Message:
        """Wait for the peer's next request and return it. Raise EOFError if the peer has closed."""
        request: Message = pickle.load(self._requests)
        return request

    def send_message(self, **message: Any) -> None:
        """Send the keyword arguments to the peer as one line of JSON."""
        if os.getpid() == self._pid:  # not from a child that the bot forked
            self._messages.write(json.dumps(message).encode() + b"\n")
            self._messages.flush()


class _CompilationTimer(event.Listener):  # type: ignore[misc]
    """Sums the time in which Numba compiles or loads code, and tells the peer to pause its timeout."""

    def __init__(self, channel: _Channel) -> None:
        self._channel, self._lock = channel, threading.Lock()
        self._depth, self._start_time, self.total_seconds = 0, 0.0, 0.0

    def read_clock(self) -> float:
        """Return the seconds of a clock that stops while Numba compiles."""
        return perf_counter() - self.total_seconds

    def on_start(self, _: object) -> None:
        """Start timing, unless this compilation is nested in another."""
        with self._lock:
            self._depth += 1
            if self._depth == 1:
                self._start_time = perf_counter()
                self._channel.send_message(is_compiling=True)

    def on_end(self, _: object) -> None:
        """Stop timing when the outermost compilation ends."""
        with self._lock:
            self._depth -= 1
            if self._depth == 0:
                self.total_seconds += perf_counter() - self._start_time
                self._channel.send_message(is_compiling=False)


def _encode_player(player: PlayerView) -> tuple[Any, ...]:
    """Convert `player` to built-in types: (hand, counts, dishes)."""
    counts = (
        player.unknown_day, player.unknown_night, player.sticks, player.empty_pans, player.baskets,
        player.poison_turns,
    )  # fmt: skip
    dishes = [(int(dish.mushroom), dish.day, dish.night, dish.butter, dish.cider) for dish in player.dishes]
    return bytes(player.hand), counts, dishes


def encode_view(view: View) -> tuple[Any, ...]:
    """Convert `view` to built-in types, which cross a pipe in a third of the time of a pickled View."""
    piles = bytes(view.forest), bytes(view.decay), bytes(view.unseen)
    actions = [ACTION_OF[move] for move in view.legal_moves]
    return piles, view.deck_size, _encode_player(view.me), _encode_player(view.opponent), actions


def _decode_cards(data: bytes) -> tuple[Card, ...]:
    """Return the cards whose numbers are the bytes of `data`."""
    return tuple([CARDS[card] for card in data])


def _decode_player(hand: bytes, counts: Any, dishes: list[Any]) -> PlayerView:
    """Rebuild a PlayerView from the three values that `_encode_player` returns."""
    portions = tuple([Portion(CARDS[mushroom], *rest) for mushroom, *rest in dishes])
    return PlayerView(_decode_cards(hand), *counts, dishes=portions)  # type: ignore[misc]


def _decode_view(encoded: tuple[Any, ...]) -> View:
    """Rebuild a View from `encoded`, the result of `encode_view`."""
    (forest, decay, unseen), deck_size, me, opponent, actions = encoded
    view = object.__new__(View)  # it comes from a game, so View's validation is skipped
    vars(view).update(
        forest=_decode_cards(forest),
        me=_decode_player(*me),
        opponent=_decode_player(*opponent),
        decay=_decode_cards(decay),
        unseen=_decode_cards(unseen),
        deck_size=deck_size,
        legal_moves=tuple([ACTIONS[action] for action in actions]),
    )
    return view


def is_source_file(source: str) -> bool:
    """Return whether `source` is a file's path rather than a module's name."""
    return source.endswith(".py")


def _locate_source(source: str) -> list[Path]:
    """Return the bot's file, or the directories of its top-level package. No code of the bot runs."""
    if not is_source_file(source):
        with suppress(ValueError):
            if (spec := find_spec(source.partition(".")[0])) is not None:
                return [Path(path) for path in spec.submodule_search_locations or [spec.origin or source]]
    return [Path(source).absolute()]


def _import_source(source: str) -> object:
    """Import and return the module `source`, which is a module's name or a file's path."""
    if not is_source_file(source):
        return importlib.import_module(source)
    # Registered under its own name where that is free, so that pickle and multiprocessing find its functions.
    name = Path(source).stem
    name = "_funjai_bot" if name in sys.modules or "." in name else name
    loader = SourceFileLoader(name, source)
    spec = spec_from_loader(name, loader)
    assert spec is not None
    sys.modules[name] = module = module_from_spec(spec)
    loader.exec_module(module)
    return module


def _load_function(request: Message, channel: _Channel) -> BoundFunction | None:
    """Import and return the function that `request` names. Send `loaded`, or send `error` and return None."""
    source, name = request["source"], request["function"]
    try:
        function = getattr(_import_source(source), name, None)
    except BaseException as error:
        is_missing = isinstance(error, ModuleNotFoundError) or (
            isinstance(error, FileNotFoundError) and error.filename == source
        )
        channel.send_message(
            error=f"cannot be loaded: {type(error).__name__}: {error!s:.1000}", is_missing=is_missing
        )
        return None
    if not callable(function):
        channel.send_message(error=f"has no function {name}(view, legal_moves)", is_missing=True)
        return None
    try:
        bound_function = BoundFunction(function, request["parameters"])
    except ValueError as error:
        channel.send_message(error=f"{error!s:.1000}", is_missing=True)
        return None
    channel.send_message(loaded=True)
    return bound_function


def _describe_exception(error: BaseException) -> str:
    """Return the truncated repr of `error`, with the file and line in the bot that raised it."""
    description = type(error).__name__
    with suppress(Exception):  # its __repr__ is the bot's code
        description = repr(error)[:_MAX_TEXT_LENGTH]
    host_files = __file__, bot_arguments.__file__, bot_context.__file__
    entries = traceback.walk_tb(error.__traceback__)
    bot_entries = [entry for entry in entries if entry[0].f_code.co_filename not in host_files]
    if not bot_entries:  # raised by the call itself, as for a wrong parameter count
        return description
    frame, line_number = bot_entries[-1]
    return f"{description} at {Path(frame.f_code.co_filename).name}:{line_number}"


def _encode_move(value: Any) -> Message:
    """Convert the bot's return `value` to a message. The peer checks that the move is legal."""
    if isinstance(value, Move):
        if value in ACTION_OF:
            return {"action": ACTION_OF[value]}
        return {"error": f"illegal move '{str(value)[:_MAX_TEXT_LENGTH]}': no game has such a move"}
    if isinstance(value, str) and len(value) <= _MAX_TEXT_LENGTH:
        return {"text": value}
    with suppress(TypeError):
        if not isinstance(value, bool) and 0 <= (action := index(value)) < len(ACTIONS):
            return {"action": action}
    description = type(value).__name__
    with suppress(Exception):
        description = f"{reprlib.repr(value)[:_MAX_TEXT_LENGTH]} ({description})"
    return {"error": f"illegal move: returned {description}, not a move, its text or its action"}


def _choose_move(
    function: BoundFunction, request: Message, game_state: dict[Any, Any], timer: _CompilationTimer
) -> Message:
    """Call the bot's `function` for `request`. Return a message with its move and time, or its error."""
    view, seed = _decode_view(request["view"]), request["seed"]
    history = tuple([_PLAYED_MOVES[is_mine][action] for is_mine, action in request["history"]])
    random.seed(seed)
    context = BotContext(
        **request["budget"], seed=seed, state=game_state, history=history, clock=timer.read_clock
    )
    start_time = timer.read_clock()
    try:
        value = function.call(view, view.legal_moves, context)
        seconds = max(0.0, timer.read_clock() - start_time)
        return {**context.statistics, "seconds": seconds, **_encode_move(value)}
    except BaseException as error:
        return {"error": _describe_exception(error)}


def serve_bot() -> None:
    """Load the bot that the first request names, then answer requests for moves until the peer closes."""
    channel = _Channel()
    request = channel.receive_request()
    source = request["source"]
    sys.argv = [source]
    sys.path.insert(0, str(Path(source).parent if is_source_file(source) else Path.cwd()))
    sys.path.extend(path for path in request["import_paths"] if path not in sys.path)
    bot_paths = _locate_source(source)
    root_directory = bot_paths[0].parent
    channel.send_message(component=("Funjai code", compute_digest(repr(FUNJAI_COMPONENTS).encode())))
    channel.send_message(root_directory=str(root_directory))
    event.register("numba:compiler_lock", timer := _CompilationTimer(channel))
    FileTracker(
        root_directory, bot_paths, lambda component: channel.send_message(component=component)
    ).install()
    if (function := _load_function(request, channel)) is not None:
        game_state: dict[Any, Any] = {}
        while True:
            request = channel.receive_request()
            if not any(is_mine for is_mine, _ in request["history"]):  # the bot's first move of a game
                game_state = {}
            channel.send_message(**_choose_move(function, request, game_state, timer))


if __name__ == "__main__":
    with suppress(EOFError, BrokenPipeError):
        serve_bot()
    os._exit(0)  # without waiting for the bot's threads
