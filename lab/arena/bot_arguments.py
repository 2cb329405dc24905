"""Matches the settings of a player spec to the parameters of a Python bot's function."""

import inspect
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from funjai.lab.arena.bot_context import BotContext

# The parameters that the arena fills if the function names them: the attribute of BotContext for each.
BUDGET_FIELDS = {"time": "time_ms", "simulations": "simulations", "threads": "threads"}
_CONTEXT_PARAMETER = "context"
_POSITIONAL_COUNT = 2  # The view and the legal moves.
_BOOLEAN_BY_TEXT = {"true": True, "false": False, "1": True, "0": False}


def _convert_value(name: str, text: str, default: object) -> object:
    """Convert the `text` of the setting `name`. It stays text unless it is a number or a boolean.

    A `default` that is a str, a bool or a number requires a value of that kind.
    """
    if isinstance(default, str):
        return text
    if isinstance(default, bool):
        if text.lower() not in _BOOLEAN_BY_TEXT:
            raise ValueError(f"needs true or false for {name}, not '{text}'")
        return _BOOLEAN_BY_TEXT[text.lower()]
    for number_type in (float,) if isinstance(default, float) else (int, float):
        with suppress(ValueError):
            return number_type(text)
    if isinstance(default, int | float):
        raise ValueError(f"needs a number for {name}, not '{text}'")
    return _BOOLEAN_BY_TEXT.get(text.lower(), text)


def _list_parameters(function: Callable[..., object]) -> list[inspect.Parameter]:
    """Return the parameters of `function`, or of the function that it decorates if it forwards keywords."""
    parameters: list[inspect.Parameter] = []
    for follow_wrapped in (False, True):
        with suppress(ValueError, TypeError):  # A compiled function may have no signature.
            parameters = list(inspect.signature(function, follow_wrapped=follow_wrapped).parameters.values())
            if not any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters):
                break
    return parameters


class BoundFunction:
    """A bot's function with its `settings` bound. Raises ValueError if they do not fit its signature."""

    def __init__(self, function: Callable[..., object], settings: Mapping[str, str]) -> None:
        all_parameters = _list_parameters(function)
        defaults = {
            parameter.name: parameter.default
            for index, parameter in enumerate(all_parameters)
            if parameter.kind is parameter.KEYWORD_ONLY
            or (parameter.kind is parameter.POSITIONAL_OR_KEYWORD and index >= _POSITIONAL_COUNT)
        }
        self._takes_context = _CONTEXT_PARAMETER in defaults
        defaults.pop(_CONTEXT_PARAMETER, None)
        self._budget_names = [name for name in BUDGET_FIELDS if name in defaults]
        accepts_any_name = any(parameter.kind is parameter.VAR_KEYWORD for parameter in all_parameters)
        for name in settings:
            if name == _CONTEXT_PARAMETER or not (name in defaults or accepts_any_name):
                valid_names = ", ".join({**defaults, **BUDGET_FIELDS, "timeout": 0, "load_timeout": 0})
                raise ValueError(f"has no such parameter: '{name}' is not a setting. It takes {valid_names}")
        for name, default in defaults.items():
            if default is inspect.Parameter.empty and name not in (*settings, *BUDGET_FIELDS):
                raise ValueError(
                    f"needs the setting {name}=VALUE, since that parameter has no default. "
                    f"The parameter for the budget and the state must be named {_CONTEXT_PARAMETER}"
                )
        values = {name: _convert_value(name, text, defaults.get(name)) for name, text in settings.items()}
        self._function = partial(function, **values)

    def call(self, view: object, legal_moves: object, context: BotContext) -> object:
        """Call the function, with `context` and the limits that it has, if the function names them."""
        arguments: dict[str, Any] = {_CONTEXT_PARAMETER: context} if self._takes_context else {}
        for name in self._budget_names:
            if (limit := getattr(context, BUDGET_FIELDS[name])) is not None:
                arguments[name] = limit
        return self._function(view, legal_moves, **arguments)
