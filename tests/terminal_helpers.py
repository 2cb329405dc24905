"""Drives the terminal client, and builds games whose course depends on no search."""

import json
import os
import re
import resource
import signal
from functools import cache
from itertools import count
from typing import NamedTuple

import pexpect
import psutil
from positions import iterate_random_game, play_random_game
from servers import FUNJAI_EXECUTABLE

from funjai.engine import Game, Move
from funjai.engine.cards import NIGHT_CARDS
from funjai.engine.tracking import REVEALED_WHEN_DEALT, build_event
from funjai.proto import funjai_pb2 as pb
from funjai.wire import encode

SEEDED_GAME_OPTIONS = "--seed", 5, "--first", "me"
TIMEOUT_SECONDS = 240  # Only a failing test waits this long. It allows for compiling the search under load.
PROMPT_READY = "\x1b[?2004h"  # Enables bracketed paste, once a prompt is reading.


def spawn_terminal(*arguments, disk_full=False, **env):
    """Spawn `funjai` in a pseudo-terminal. With `disk_full`, no file can grow until `set_disk_full`."""

    def prepare_child():
        """Reset SIGHUP and apply `disk_full`, in the child before it executes."""
        signal.signal(signal.SIGHUP, signal.SIG_DFL)  # Under nohup, the child would inherit SIG_IGN.
        if disk_full:
            resource.setrlimit(resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))

    return pexpect.spawn(
        FUNJAI_EXECUTABLE,
        list(map(str, arguments)),
        env=os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"} | env,
        encoding="utf-8",
        timeout=TIMEOUT_SECONDS,
        dimensions=(24, 80),
        preexec_fn=prepare_child,
    )


def set_disk_full(child, is_full):
    """Forbid or allow the growth of any file, for `child` and its private server."""
    for process in (parent := psutil.Process(child.pid), *parent.children()):
        limits = 0 if is_full else resource.RLIM_INFINITY, resource.RLIM_INFINITY
        process.rlimit(resource.RLIMIT_FSIZE, limits)


def enter_line(child, line, expected_pattern):
    """Send `line` at the next prompt of `child`, and wait for `expected_pattern`.

    If that is a list of patterns, return the index of the one that matched.
    """
    child.expect_exact(PROMPT_READY)
    child.send(line + "\r")
    return child.expect(expected_pattern)


def end_client(child, method):
    """End `child` at its next prompt by "Ctrl-C", "Ctrl-D", "kill" or "hang-up"."""
    child.expect_exact(PROMPT_READY)
    if method.startswith("Ctrl"):
        child.sendcontrol(method[-1])
    else:
        child.kill(signal.SIGKILL if method == "kill" else signal.SIGHUP)
    child.expect(pexpect.EOF)
    assert "Traceback" not in child.before
    child.wait()


def extract_boards(output):
    """Return the text of every board in `output`, from its header to the next prompt."""
    return re.findall(r"^(?:Funjai|At the table) .*?(?=^[a-z' ]*>)", output, re.MULTILINE | re.DOTALL)


def unwrap_lines(output):
    """Return `output` with every run of whitespace replaced by one space."""
    return " ".join(output.split())


def split_answers(output):
    """Return the unwrapped text that follows each line with a prompt that ends in ">"."""
    return list(map(unwrap_lines, re.split(r"^.*> .*\n", output, flags=re.MULTILINE)[1:]))


def write_save(path, steps):
    """Write a save file with `steps` for a private server at `path`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({"version": 1, "server": None, "steps": steps}))


def build_record(game, player_seat):
    """Return the GameRecord of `game`, as played from `player_seat` against the skilled level."""
    record = encode.record(game.record)
    record.player_seat, record.level = player_seat, pb.LEVEL_SKILLED
    return record


class LastDecision(NamedTuple):
    """A game in which seat 0 has the last move, and one move wins while another loses."""

    game: Game
    winning_move: Move
    losing_move: Move

    def play_move(self, move):
        """Return a copy of `game` after `move`."""
        game = Game.replay(self.game.record)
        game.play(move)
        return game


@cache
def find_last_decision():
    """Return a LastDecision. Its moves end the game, so any search grades them alike."""
    for seed in count():
        finished_game = play_random_game(seed)
        game, leads = finished_game.before(len(finished_game.movers) - 1), {}
        for move in game.legal_moves:
            resulting_game = LastDecision(game, move, move).play_move(move)
            leads[move] = resulting_game.scores[0] - resulting_game.scores[1] if resulting_game.over else None
        if game.turn == 0 and None not in leads.values() and min(leads.values()) < 0 < max(leads.values()):
            return LastDecision(game, max(leads, key=leads.get), min(leads, key=leads.get))


def build_table_input(seed):
    """Return the lines that enter the random game `seed` into `funjai table`, and its final scores."""

    def format_cards(cards):
        """Return the first word of the day card's id for each of `cards`, space-separated."""
        return " ".join(str(card).removeprefix("night_").partition("_")[0] for card in cards)

    lines, previous_view, previous_seat = [], None, None
    for game in iterate_random_game(seed):
        view, deck = game.view(0), game.record.deck
        if previous_view is None:
            forest, dealt_cards, opponent_cards = deck[:8], deck[8:11], deck[11:14]
            lines += [format_cards(forest), format_cards(dealt_cards)]
            if night_cards := [card for card in view.me.hand if card in NIGHT_CARDS]:
                lines.append(format_cards(night_cards))
            lines += [format_cards(card for card in opponent_cards if card in REVEALED_WHEN_DEALT), "me"]
        else:
            event = build_event(previous_view, view, game.record.moves[-1], previous_seat == 0)
            lines.append(str(event.move))
            lines += [format_cards(cards) for cards in (event.night_cards, event.revealed) if cards]
        previous_view, previous_seat = view, game.turn
    return lines, game.scores
