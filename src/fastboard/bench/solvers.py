"""From the name of a solver, ours or a rival, to its driver."""

import importlib.util
import operator
import os
import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, TypeAlias

from .. import reference
from .._core.runtime.cores import most_threads
from ..classic import METHODS
from ..errors import InputError
from .answers import plain_answer, route_answer
from .checking import TASKS
from .contender import Contender
from .driver import Driver, FunctionDriver
from .program_driver import ProgramDriver, typed_launch
from .rows import ALL_KERNELS, OUR_PROGRAM, REFERENCE, SCIPY
from .scipy_search import scipy_contender
from .user_code import NamedFunction

Rival: TypeAlias = str | Callable[[Any], Any] | Contender

_PLAIN_PYTHON = {REFERENCE: reference.solve, **METHODS}


def has_scipy() -> bool:
    return importlib.util.find_spec("scipy") is not None


def kernel_row_name(kernel: str, threads: int) -> str:
    return kernel if threads == 1 else f"{kernel}, {threads} threads"


def kernel_contender(task: str, kernel: str, threads: int) -> Contender:
    search = partial(TASKS[task], kernel=kernel, threads=most_threads(threads))
    return Contender(_to_the_whole_answer(task, search), threads=threads)


def is_our_name(name: str) -> bool:
    return name.partition(", ")[0] in (*ALL_KERNELS, OUR_PROGRAM)


def is_program(rival: Rival) -> bool:
    """A path, as opposed to one of our names or a function's."""
    if not isinstance(rival, str) or rival in (SCIPY, *_PLAIN_PYTHON) or rival.endswith(".py"):
        return False
    return os.path.isfile(rival) or (bool(os.path.dirname(rival)) and ":" not in rival)


def rival_driver(task: str, name: str, rival: Rival) -> Driver:
    if not isinstance(name, str):
        raise TypeError(f"a contender's name must be text, not {name!r}")
    if is_our_name(name):
        raise InputError(f"{name!r} is a name of fastboard's own, and needs no entering")
    if is_program(rival):
        return ProgramDriver(typed_launch([str(rival)]), is_users=True)
    return FunctionDriver(_rival(task, rival))


def _to_the_whole_answer(task: str, search: Callable[[Any], Any]) -> Callable[[Any], object]:
    """A generator or a lazy object would otherwise do its work after the clock had stopped."""
    answer = route_answer if task == "route" else plain_answer
    return lambda board: answer(search(board))


def _rival(task: str, rival: Rival) -> Contender:
    if isinstance(rival, Contender):
        return replace(rival, was_given_as_object=True)
    if callable(rival):
        return Contender(_to_the_whole_answer(task, rival), is_users=True, was_given_as_object=True)
    if not isinstance(rival, str):
        raise TypeError(f"a contender must be a function or a name, not {rival!r}")
    if rival == SCIPY:
        if not has_scipy():
            raise InputError("SciPy is not installed: pip install scipy")
        return scipy_contender(task)
    if rival in _PLAIN_PYTHON:
        require_solve(task, rival)
        return Contender(_PLAIN_PYTHON[rival], threads=1)
    if ":" not in rival:
        choices = ", ".join([SCIPY, *_PLAIN_PYTHON])
        raise InputError(
            f"no contender {rival!r}; choose from {choices}, MODULE:FUNCTION, FILE.py:FUNCTION "
            "or a program's path"
        )
    if function := _only_in_this_process(rival):
        return _rival(task, function)
    return Contender(_to_the_whole_answer(task, NamedFunction(rival)), is_users=True, word=rival)


def _only_in_this_process(word: str) -> Callable[[Any], Any] | None:
    """A function of the caller's script or notebook, or of a module made in memory."""
    place, _, name = word.rpartition(":")
    module = sys.modules.get(place)
    if module is None or (place != "__main__" and module.__spec__ is not None):
        return None
    try:
        function = operator.attrgetter(name)(module)
    except AttributeError:
        return None
    return function if callable(function) else None


def require_solve(task: str, who: str) -> None:
    if task != "solve":
        raise InputError(f"{who} gives only the cost, so it cannot race at {task}")
