"""A Python bot's separate process: its imports, output, timeouts and failures."""

import json
import os
import pickle
import signal
from contextlib import suppress

import psutil
import pytest
from matches import (
    TIMEOUT_SECONDS,
    get_arena_error,
    parse_summary,
    play_one_deal,
    run_arena,
    run_arena_process,
    start_cluster,
    start_endless_match,
    wait_until,
    write_file,
)
from positions import iterate_random_game
from servers import run_funjai

from funjai.engine import Action, Move
from funjai.lab.arena import bot_host, bot_process
from funjai.lab.arena.player_spec import parse_player
from funjai.lab.arena.supervisor import is_process_running

PRELUDE = "import ctypes, os, re, subprocess, sys, time, numpy\nfrom funjai.engine import *\n"
# Records its own, its supervisor's and an orphaned daemon's process id, then hangs in C with the GIL held.
SPAWNING_BOT = """
    import os, re, time
    from pathlib import Path

    def record_pid(pid):
        Path(__file__).with_name(f"{pid}.pid").touch()

    def choose(view, moves):
        if not (child := os.fork()):
            os.setsid()
            if daemon := os.fork():
                record_pid(daemon)
                os._exit(0)
            time.sleep(1000)
        os.waitpid(child, 0)
        record_pid(os.getppid())
        record_pid(os.getpid())
        re.match("(a+)+$", "a" * 99 + "b")
"""


@pytest.fixture(autouse=True)
def _work_in_tmp_path(tmp_path, monkeypatch):
    """Make `tmp_path` the working directory."""
    monkeypatch.chdir(tmp_path)


def write_bot(directory, body):
    """Write `bot.py`, whose `choose` has the one-line `body` on line 3."""
    write_file(directory / "bot.py", f"{PRELUDE}def choose(view, moves): {body}\n")


def list_recorded_processes(directory):
    """Return the running processes among those that SPAWNING_BOT recorded."""
    processes = []
    for path in directory.glob("*.pid"):
        with suppress(psutil.NoSuchProcess):
            processes.append(psutil.Process(int(path.stem)))
    return list(filter(is_process_running, processes))


def test_each_bot_imports_its_own_sibling_modules(tmp_path):
    for name, body in (("new", "return moves[0]"), ("old", "raise KeyError('old')")):
        write_file(tmp_path / name / "bot.py", "from strategy import choose")
        write_file(tmp_path / name / "strategy.py", f"def choose(view, moves): {body}")
    summary = run_arena("new/bot.py", "old/bot.py", "--deals", 2)
    assert summary["forfeits"] == ["old/bot.py: KeyError('old') at strategy.py:1"] * 4


@pytest.mark.parametrize(
    ("body", "expected_cause"),
    [
        ("sys.exit()", "SystemExit() at bot.py:3"),
        ("input()", "EOFError("),
        ("view.forest = ()", "FrozenInstanceError("),
        ("raise ValueError('a\\n\\x1b[2J' * 10**6)", "ValueError('a"),
        ("os._exit(0)", "its process exited with code 0"),
        ("os._exit(3) if os.fork() else time.sleep(1000)", "its process exited with code 3"),
        ("os.kill(os.getpid(), 9)", "its process was killed by SIGKILL"),
        ("os.closerange(3, 99); return moves[0]", "its process exited with code 1"),
        ("return numpy.arange(3)", "illegal move: returned array([0, 1, 2]) (ndarray), not a move"),
        ("return 'x' * 10**7", "illegal move: returned 'xxx"),
        ("return 'take\\n8\\x1b'", "illegal move 'take 8?'"),
        ("return ACTION_OF[Move(Action.TAKE, 8)]", "illegal move 'take 8': slot 8 costs"),
    ],
)
def test_a_fault_forfeits_each_game_with_its_cause(tmp_path, body, expected_cause):
    write_bot(tmp_path, body)
    for game in play_one_deal(f"bot.py:timeout={TIMEOUT_SECONDS}"):
        cause = game.record["forfeitCause"]
        assert cause.startswith(expected_cause)
        assert cause.isprintable() and len(cause) <= 300
        assert (game.result, game.forfeit) == (0, f"bot.py:timeout={TIMEOUT_SECONDS}: {cause}")
        assert (game.record["ending"], game.record["resignedSeat"]) == ("ENDING_FORFEITED", game.first_seat)


class Unprintable:
    """An object whose repr raises an exception."""

    def __repr__(self):
        raise RuntimeError


@pytest.mark.parametrize(
    "value",
    [None, True, 1.0, -1, 10**5000, [0] * 10**6, b"pass", Unprintable(), Move(Action.TAKE, 99)],
    ids=lambda value: type(value).__name__,
)
def test_an_invalid_return_value_becomes_a_short_error(value):
    message = bot_host._encode_move(value)
    assert message["error"].startswith("illegal move") and len(json.dumps(message)) < 300


@pytest.mark.parametrize(
    "body", ["time.sleep(1000)", "re.match('(a+)+$', 'a' * 99 + 'b')", "subprocess.run(['sleep', '1000'])"]
)
def test_a_hang_is_a_timeout(tmp_path, body):
    write_bot(tmp_path, body)
    games = play_one_deal("bot.py:timeout=0.2")
    assert [game.forfeit for game in games] == ["bot.py:timeout=0.2: time-out after 0.2 s"] * 2


def test_a_hang_at_import_forfeits(tmp_path):
    write_file(tmp_path / "bot.py", "while True: pass")
    summary = run_arena("bot.py:load_timeout=0.2", "random", "--deals", 1)
    assert summary["forfeits"] == ["bot.py:load_timeout=0.2: cannot be loaded: time-out after 0.2 s"] * 2


def test_a_bot_plays_again_after_a_crash(tmp_path):
    write_bot(tmp_path, "return moves[0] if os.path.exists('x') else (open('x', 'w'), os._exit(1))")
    crashed, completed = play_one_deal("bot.py")
    assert (crashed.forfeit, completed.forfeit) == ("bot.py: its process exited with code 1", None)
    assert (completed.record["ending"], "resignedSeat" in completed.record) == ("ENDING_COMPLETED", False)


def test_all_move_types_are_equivalent_and_mutated_arguments_do_not_affect_the_game(tmp_path):
    write_file(
        tmp_path / "forms.py",
        """
        import numpy
        from funjai.engine import ACTION_OF

        def choose(view, moves):
            return moves[-1]

        def mutate(view, moves):
            action = ACTION_OF[moves[-1]]
            value = (action, numpy.int64(action), str(moves[-1]))[view.deck_size % 3]
            vars(view.me).clear()
            vars(view).clear()
            return value
        """,
    )
    plain, mutated = (
        [game.record["moves"] for game in play_one_deal(name)] for name in ("forms.py", "forms:mutate")
    )
    assert plain == mutated and len(plain[0]) > 30


def test_a_view_round_trips_through_the_pipe_encoding():
    for game in iterate_random_game(1):
        view = game.view(game.turn)
        received = bot_host._decode_view(pickle.loads(pickle.dumps(bot_host.encode_view(view))))
        assert repr(vars(received)) == repr({name: vars(view)[name] for name in vars(received)})
        assert (received, received.legal_moves) == (view, view.legal_moves)


def test_output_goes_to_stderr_with_the_name_of_the_bot(tmp_path):
    write_file(
        tmp_path / "bot.py",
        """
        import os
        print("버섯 \\x1b[2J")
        def choose(view, moves):
            os.write(1, b'{"action": 0}\\n')
            os.system("echo child")
            return moves[0]
        """,
    )
    completed = run_funjai("arena", "bot.py", "random", "--deals", 1, "--jobs", 1, "--json")
    assert parse_summary(completed.stdout)["forfeits"] == []
    expected_lines = {"[bot.py] 버섯 ?[2J", '[bot.py] {"action": 0}', "[bot.py] child"}
    assert set(completed.stderr.splitlines()) == expected_lines


def test_loading_and_compilation_are_not_charged_to_a_move(tmp_path):
    """Each takes longer than the timeout, so charging either one would forfeit."""
    write_file(
        tmp_path / "bot.py",
        """
        import time
        from numba import njit
        from numba.extending import overload

        time.sleep(3.1)

        def get_index(): ...

        @overload(get_index)
        def compile_slowly():
            time.sleep(3.1)
            return lambda: 0

        get_compiled_index = njit(lambda: get_index())

        def choose(view, moves):
            return moves[get_compiled_index()]
        """,
    )
    games = play_one_deal("bot.py:timeout=3")
    assert [game.forfeit for game in games] == [None, None]
    assert games[0].seconds[0] < 3.1


@pytest.mark.parametrize(
    ("source", "expected_message"),
    [
        (None, "cannot be loaded: FileNotFoundError"),
        ("def choose(:", "cannot be loaded: SyntaxError"),
        ("import no_such_module", "cannot be loaded: ModuleNotFoundError"),
        ("import os; os._exit(4)", "cannot be loaded: its process exited with code 4"),
        ("choose = 1", "has no function choose(view, legal_moves)"),
    ],
)
def test_a_bot_that_cannot_be_loaded_is_an_error_before_the_match(tmp_path, source, expected_message):
    if source:
        write_file(tmp_path / "bot.py", source)
    assert expected_message in get_arena_error("random", "bot.py", "--save", "results")
    assert not (tmp_path / "results").exists()


@pytest.mark.parametrize(
    ("text", "source_suffix", "function", "timeout"),
    [
        ("a.b:play", "a.b", "play", 10),
        ("a:play:timeout=3", "a", "play", 3),
        ("my bots/a.py/b.py", "b.py", "choose", 10),
        (r"C:\bots\a.py:play", "a.py", "play", 10),
        ("a.py: Timeout = 2.5 , load_timeout=1", "a.py", "choose", 2.5),
        ("a.py:play,timeout=3", "a.py", "play", 3),
    ],
)
def test_a_python_bot_spec_gives_its_source_function_and_timeout(text, source_suffix, function, timeout):
    spec = parse_player(text).spec
    assert (spec.source.endswith(source_suffix), spec.function, spec.timeout) == (True, function, timeout)


@pytest.mark.parametrize("stop_signal", [signal.SIGINT, signal.SIGKILL])
def test_no_process_outlives_a_stopped_arena(tmp_path, stop_signal):
    write_file(tmp_path / "bot.py", SPAWNING_BOT)
    with start_endless_match("bot.py:timeout=1000", "random", "--jobs", 1) as arena:
        wait_until(lambda: len(list_recorded_processes(tmp_path)) == 3)
        if stop_signal == signal.SIGINT:
            os.killpg(arena.pid, stop_signal)  # as a terminal does
            assert (arena.wait(TIMEOUT_SECONDS), list_recorded_processes(tmp_path)) == (130, [])
        else:
            arena.kill()
        assert arena.communicate(timeout=TIMEOUT_SECONDS)[0] == ""
    wait_until(lambda: not list_recorded_processes(tmp_path))


def test_no_process_outlives_a_crash_or_the_end_of_the_match(tmp_path):
    write_file(tmp_path / "bot.py", SPAWNING_BOT.replace("re.match", "os._exit(1) or re.match"))
    write_file(tmp_path / "legal.py", SPAWNING_BOT.replace("re.match", "return moves[0] or re.match"))
    assert len(run_arena_process("legal.py", "bot.py", "--deals", 1)["forfeits"]) == 2
    assert (len(list(tmp_path.glob("*.pid"))), list_recorded_processes(tmp_path)) == (9, [])


def test_an_idle_process_stops_and_is_started_again_without_a_forfeit(tmp_path, monkeypatch):
    monkeypatch.setattr(bot_process, "_IDLE_TIMEOUT_SECONDS", 0)
    write_bot(tmp_path, "open(f'{os.getpid()}.pid', 'w'); return moves[0]")
    player, view = parse_player("bot.py"), next(iterate_random_game(1)).view(0)
    for _ in range(2):
        with player.open_session() as session:
            assert session.decide_move(view, 0).move == view.legal_moves[0]
        wait_until(lambda: not list_recorded_processes(tmp_path))
    assert len(list(tmp_path.glob("*.pid"))) == 2


def test_a_cluster_plays_a_bot_leaves_no_process_and_refuses_other_code(tmp_path):
    source = "def choose(view, moves): return moves[{}]"
    for directory in (tmp_path, tmp_path / "worker"):
        write_file(directory / "mine.py", source.format(0))
    arguments = "mine:choose", "random", "--deals", 4
    with start_cluster(tmp_path, [tmp_path / "worker"], thread_count=2) as (address, _, (worker,)):
        remote, local = run_arena_process(*arguments, "--cluster", address, jobs=2), run_arena(*arguments)
        assert remote | {"ms_per_move": None} == local | {"ms_per_move": None}
        assert psutil.Process(worker.pid).children() == []
        write_file(tmp_path / "worker/mine.py", source.format(-1))
        assert "file mine.py of mine:choose changed" in get_arena_error(*arguments, "--cluster", address)
        (tmp_path / "worker/mine.py").unlink()
        assert "ModuleNotFoundError" in get_arena_error(*arguments, "--cluster", address)


def test_a_forfeited_game_is_reviewed_up_to_the_forfeit(tmp_path):
    """The first bot forfeits seat 0 before any move. The second forfeits in the middle of the game."""
    write_bot(tmp_path, "return None")
    write_file(tmp_path / "late.py", "def choose(view, moves): return view.deck_size > 60 and moves[0]")
    long_name = "./" * 40 + "late.py"
    for name, directory, has_moves in (("bot.py", "early", False), (long_name, "late", True)):
        run_arena(name, "random", "--deals", 1, "--save", directory, "--luck", 0)
        path = tmp_path / directory / "deal-0-seat-0.json"
        record = json.loads(path.read_text())
        review = json.loads(run_funjai("review", path, "--simulations", 20, "--json").stdout)
        assert len(review.get("decisions", [])) == len(record.get("moves", []))
        assert (bool(record.get("moves")), review["record"]["ending"]) == (has_moves, "ENDING_FORFEITED")
        assert run_funjai("review", path, "--simulations", 20).returncode == 0
