"""Parses a player spec, the line of text that describes an arena player.

master                       a level, `textbook` or `random`
master:time=10,threads=2     with a budget: time (ms), simulations, threads
master:weights=net.npz       with other weights, or a search setting (priors=0)
textbook:rollout=greedy      with a rollout policy, or an exploration constant
master:evaluator=mine.py     with the `Evaluator` that the file defines
mybot:choose, mybot.py       a function of a view and its legal moves; a file's is `choose` unless named
mybot.py:time=10,c=0.7       with a budget, and with the function's own parameters
mybot.py:timeout=60          with a timeout for a move, or a load_timeout, in seconds
grpc://host:50051?time=10    any server that answers SuggestMove; grpcs:// for TLS
"""

import math
import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from funjai.lab.arena.bot_arguments import BUDGET_FIELDS
from funjai.lab.arena.bot_process import (
    BotSpec,
)
from funjai.lab.arena.evaluator_file import load_evaluator
from funjai.lab.arena.players import BotPlayer, Player, RandomPlayer, extend_timeout
from funjai.lab.arena.python_player import PythonPlayer
from funjai.lab.arena.remote_player import RemotePlayer
from funjai.network.weights import load_weights
from funjai.proto import funjai_pb2 as pb
from funjai.search import (
    BOTS,
    LEVELS,
    Bot,
    Budget,
    NetworkEvaluator,
    Puct,
    Uct,
)
from funjai.wire import encode

# By setting: the field of `Bot`, and of `SearchParams`.
_BOT_FIELDS = {"carelessness": "temperature", "endgames": "endgames"}
_PARAMS_FIELDS = {
    "exploration": "exploration",
    "root_exploration": "root_exploration",
    "untried_penalty": "fpu_reduction",
    "priors": "policy_logit_scale",
    "guesses": "belief_logit_scale",
    "late_deck": "late_deck_size",
    "holdings": "split_on_held_count",
    "hand_luck": "hand_control_variate",
    "shared_worlds": "shared_determinizations",
    "reveals": "split_on_observation",
}
_PYTHON_BOT_PATTERN = re.compile(
    r"(?:(?P<file>.+?\.py)|(?P<module>[\w.]+)(?=:\s*\w+\s*(?:[:,]|$)))"
    r"(?::\s*(?P<function>\w+)\s*)?(?:[:,](?P<settings>[^:]*=.*))?"
)
_PYTHON_TIMEOUT_SECONDS, _PYTHON_LOAD_TIMEOUT_SECONDS = 10.0, 30.0
_PORT_PATTERN = re.compile(r"(?:[^=]*:)?\d+")  # What follows the first colon of an address.
_REMOTE_TIME_MS = 100  # when a server is given no budget
_REMOTE_TIMEOUT_SECONDS = 60.0


def _split_settings(text: str) -> list[tuple[str, str]]:
    """Split `text`, such as "time=10,threads=2", into (name, value) pairs."""
    pairs = (pair.partition("=") for pair in text.split(",") if pair.strip())
    return [(name.strip(), value.strip()) for name, _, value in pairs]


def _parse_settings(text: str) -> dict[str, str]:
    """Return the values of the settings in `text` by lower-case name."""
    return {name.lower(): value for name, value in _split_settings(text)}


def _parse_number(name: str, text: str, number_type: type[int] | type[float]) -> Any:
    """Parse `text`, the value of the setting `name`. Raise ValueError unless it is finite and at least 0."""
    with suppress(ValueError):
        if 0 <= (value := number_type(text)) < math.inf:
            return value
    description = "whole number" if number_type is int else "number"
    raise ValueError(f"{name} must be a {description} that is not negative, not '{text}'")


def _pop_timeout(settings: dict[str, str], name: str, default_seconds: float) -> float:
    """Remove the setting `name` from `settings`, and return it in seconds."""
    seconds: float = _parse_number(name, settings.pop(name, str(default_seconds)), float)
    if not seconds:
        raise ValueError(f"{name} must be more than 0 seconds")
    return seconds


def _pop_budget(settings: dict[str, str]) -> Budget:
    """Remove the budget's settings from `settings`, and return them as a Budget."""
    return Budget(
        **{
            field_name: _parse_number(name, settings.pop(name), int)
            for name, field_name in BUDGET_FIELDS.items()
            if name in settings
        }
    )


def _configure_bot(bot: Bot, settings: dict[str, str]) -> Bot:
    """Return `bot` with the `settings` that apply to it, and remove those from `settings`."""

    def pop_fields(fields: dict[str, str]) -> dict[str, Any]:
        """Remove the settings that are keys of `fields`, and return their numbers by field name."""
        return {
            fields[name]: _parse_number(name, settings.pop(name), float)
            for name in fields
            if name in settings
        }

    if not isinstance(bot.algorithm, Puct):
        rollout = settings.pop("rollout", Uct.rollout).lower()
        return replace(bot, algorithm=Uct(**pop_fields({"exploration": "exploration"}), rollout=rollout))
    params = bot.algorithm.params._replace(**pop_fields(_PARAMS_FIELDS))
    bot = replace(bot, algorithm=Puct(params), **pop_fields(_BOT_FIELDS))
    if "weights" in settings and "evaluator" in settings:
        raise ValueError("a player takes either weights or evaluator, not both")
    if "weights" in settings:
        return replace(bot, evaluator=NetworkEvaluator(load_weights(Path(settings.pop("weights")))))
    if "evaluator" in settings:
        return replace(bot, evaluator=load_evaluator(Path(settings.pop("evaluator"))))
    return bot


def _parse_level(name: str) -> pb.Level.ValueType:
    """Return the proto value of the level `name`. Raise ValueError if there is no such level."""
    if (bot := BOTS.get(name.lower())) not in LEVELS:
        raise ValueError(f"level must be one of {', '.join(level.name for level in LEVELS)}, not '{name}'")
    return encode.level_to_proto(bot)


def _create_python_player(parts: re.Match[str]) -> PythonPlayer:
    """Return the player for `parts`, a match of _PYTHON_BOT_PATTERN."""
    settings = _parse_settings(settings_text := parts["settings"] or "")
    budget = _pop_budget(settings)
    timeout = _pop_timeout(settings, "timeout", extend_timeout(_PYTHON_TIMEOUT_SECONDS, budget))
    load_timeout = _pop_timeout(settings, "load_timeout", _PYTHON_LOAD_TIMEOUT_SECONDS)
    # The other settings are the function's parameters, whose names are case-sensitive.
    parameters = {name: value for name, value in _split_settings(settings_text) if name.lower() in settings}
    source = str(Path(parts["file"]).resolve()) if parts["file"] else parts["module"]
    spec = BotSpec(parts[0], source, parts["function"] or "choose", timeout, load_timeout, parameters)
    return PythonPlayer(spec, budget)


def parse_player(text: str) -> Player:
    """Return the player that the spec `text` describes. Raise ValueError if it is invalid."""
    name, _, settings_text = text.strip().partition(":")
    name = name.strip().lower()
    player: Player
    if name == "random":
        player, settings = RandomPlayer(), _parse_settings(settings_text)
    elif name in BOTS:
        settings = _parse_settings(settings_text)
        player = BotPlayer(_configure_bot(BOTS[name], settings), _pop_budget(settings))
    elif name in ("grpc", "grpcs") or _PORT_PATTERN.fullmatch(settings_text.partition("?")[0]):
        address, _, settings_text = text.strip().rpartition("://")[2].partition("?")
        budget = _pop_budget(settings := _parse_settings(settings_text.replace("&", ",")))
        level = _parse_level(settings.pop("level")) if "level" in settings else pb.LEVEL_UNSPECIFIED
        if not (budget.has_limit or level):
            budget = replace(budget, time_ms=_REMOTE_TIME_MS)
        timeout = extend_timeout(0, budget) if budget.time_ms else _REMOTE_TIMEOUT_SECONDS
        timeout = _pop_timeout(settings, "timeout", timeout)
        player = RemotePlayer(address, name == "grpcs", budget, timeout, level)
    elif parts := _PYTHON_BOT_PATTERN.fullmatch(text.strip()):
        return _create_python_player(parts)
    else:
        valid_forms = f"{', '.join(BOTS)}, random, HOST:PORT, MODULE:FUNCTION or FILE.py"
        raise ValueError(f"'{name}' is no player: use {valid_forms}")
    if settings:
        raise ValueError(f"'{next(iter(settings))}' is not a setting of the player {name}")
    return player
