"""The user's own code: finding it by name, copying it to a new process, and placing its errors."""

import importlib
import importlib.util
import operator
import os
import site
import sys
import sysconfig
import traceback
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

import cloudpickle

from .contender import Failure

_LONGEST_MESSAGE = 200
_GENERATED = "<frozen", "<__array_function__"  # by Python, and by NumPy 1.24
_PACKAGE = str(Path(__file__).parent.parent) + os.sep


class NamedFunction:
    """MODULE:FUNCTION or FILE.py:FUNCTION. Unpickling it, as only a worker does, imports it."""

    def __init__(self, word: str) -> None:
        self.word = word

    def __call__(self, grid: Any) -> Any:
        return imported(self.word)(grid)

    def __reduce__(self) -> tuple[Any, ...]:
        return imported, (self.word,)


def imported(word: str) -> Callable[[Any], Any]:
    place, _, name = word.rpartition(":")
    sys.path.insert(0, os.path.abspath(os.path.dirname(place)))
    sys.argv = [place]
    try:
        module = _module_at(place) if place.endswith(".py") else importlib.import_module(place)
        function: Callable[[Any], Any] = operator.attrgetter(name)(module)
    except (Exception, SystemExit) as error:
        raise Failure("error", f"cannot import {word}: {described(error)}") from None
    if not callable(function):
        raise Failure("error", f"{word} is not a function")
    return function


def _module_at(path: str) -> ModuleType:
    """Under the file's own name if that is free, so that pickles and pools can find it."""
    name = Path(path).stem.replace(".", "_")
    while name in sys.modules:
        name += "_"
    spec = importlib.util.spec_from_file_location(name, os.path.abspath(path))
    assert spec and spec.loader
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def pickled_with_state(value: object) -> bytes:
    """The user's modules go as they are now, which a new import of them would not be."""
    registered = cloudpickle.list_registry_pickle_by_value()
    modules = [
        module
        for name, module in list(sys.modules.items())
        if type(module) is ModuleType
        and name == vars(module).get("__name__")
        and name not in registered
        and (path := str(vars(module).get("__file__"))).endswith(".py")
        and _is_users(path)
    ]
    for module in modules:
        cloudpickle.register_pickle_by_value(module)
    try:
        return bytes(cloudpickle.dumps(value))
    finally:
        for module in modules:
            cloudpickle.unregister_pickle_by_value(module)


def described(error: BaseException) -> str:
    """With the last line of the user's code that it passed through, or else of a library's."""
    text = f"{type(error).__name__}: {error}".removesuffix(": ")[:_LONGEST_MESSAGE]
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if not frame.filename.startswith((_PACKAGE, *_GENERATED, sysconfig.get_path("stdlib")))
        or "site-packages" in frame.filename.removeprefix(_PACKAGE)
    ]
    frames = [frame for frame in frames if _is_users(frame.filename)] or frames
    if not frames:
        return text
    path = frames[-1].filename.removeprefix(os.getcwd() + os.sep)
    return f"{text} ({path}, line {frames[-1].lineno})"


def _is_users(path: str) -> bool:
    return not path.startswith(_library_folders())


@cache
def _library_folders() -> tuple[str, ...]:
    folders = sysconfig.get_path("stdlib"), site.getusersitepackages(), *site.getsitepackages()
    return _PACKAGE, *(os.path.join(folder, "") for folder in folders)
