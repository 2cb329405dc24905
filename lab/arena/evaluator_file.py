"""Loads a user's `Evaluator` from a Python file, and identifies an evaluator's code."""

import copyreg
import inspect
import math
import sys
from functools import cache
from pathlib import Path
from types import ModuleType

from numba.core.errors import NumbaError

from funjai.engine import Game
from funjai.engine.jit import kernel
from funjai.lab.arena.identity import compute_digest, compute_file_digest
from funjai.search import Budget, Evaluator, suggest
from funjai.search.levels import Bot

_MAX_ERROR_LINE_LENGTH = 160  # Numba prints every field of a record's type.
_MODULE_PREFIX = "_evaluator_"  # Followed by the digest of the module's source.


@cache
def _create_evaluator(filename: str, source: bytes) -> Evaluator[object]:
    """Run `source` as a module, and return an instance of the one `Evaluator` class that it defines."""
    module = ModuleType(_MODULE_PREFIX + compute_digest(source))
    module.__file__ = filename
    sys.modules[module.__name__] = module
    exec(compile(source, filename, "exec"), vars(module))
    classes = {
        value
        for value in vars(module).values()
        if inspect.isclass(value) and issubclass(value, Evaluator) and value.__module__ == module.__name__
    }
    if len(classes) != 1:
        raise ValueError(f"it must define one subclass of funjai.search.Evaluator, not {len(classes)}")
    evaluator_class = classes.pop()
    # A pickle carries the source, so a worker runs the same code even if the file changes or is not there.
    copyreg.pickle(evaluator_class, lambda _: (_create_evaluator, (filename, source)))
    return evaluator_class()


def _check_evaluator(evaluator: Evaluator[object]) -> None:
    """Compile a search with `evaluator`, and raise ValueError if its value of an opening is out of range."""
    view = Game.deal(0).view(0)
    evaluate_position = kernel(evaluator.functions.evaluate_position)
    win_probability, lead = evaluate_position(evaluator.create_model(), view.build_state(), 0)
    if not (0 <= win_probability <= 1 and math.isfinite(lead)):
        raise ValueError(
            "evaluate_position must return a win probability from 0 to 1 and a finite lead, "
            f"not {win_probability} and {lead}"
        )
    suggest(view, Budget(simulations=1), Bot("check", 1, evaluator=evaluator))


def load_evaluator(path: Path) -> Evaluator[object]:
    """Return the evaluator that the Python file at `path` defines, compiled. Raise ValueError if it fails."""
    source = path.read_bytes()
    try:
        evaluator = _create_evaluator(str(path.resolve()), source)
        _check_evaluator(evaluator)
    except NumbaError as error:
        cause = "\n".join(line[:_MAX_ERROR_LINE_LENGTH] for line in str(error).splitlines())
        raise ValueError(f"the evaluator {path} does not compile: {cause}") from None
    except (Exception, SystemExit) as error:  # The user's code may raise anything.
        raise ValueError(f"cannot use the evaluator {path}: {type(error).__name__}: {error}") from None
    return evaluator


def compute_code_digest(evaluator: Evaluator[object]) -> str | None:
    """Hash the modules that define the classes and functions of `evaluator`. None if all are Funjai's."""
    definitions = [*type(evaluator).__mro__, *vars(evaluator.functions).values()]
    digests = set()
    for name in {definition.__module__ for definition in definitions}:
        if name.startswith(_MODULE_PREFIX):
            digests.add(name.removeprefix(_MODULE_PREFIX))
        elif name.partition(".")[0] not in ("funjai", *sys.stdlib_module_names):
            digests.add(compute_file_digest(Path(getattr(sys.modules.get(name), "__file__", name))))
    return compute_digest(repr(sorted(digests)).encode()) if digests else None
