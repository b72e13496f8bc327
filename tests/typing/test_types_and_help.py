"""The package as an editor, a type checker and `help` show it."""

import inspect
import re
import subprocess
import sys
import tomllib
import typing
from pathlib import Path

import pytest
from support import ROOT

import fastboard
from fastboard._core.kernels import KernelName
from fastboard._core.vectors.back_ends import BACK_ENDS

PUBLIC = {
    name: value
    for name in fastboard.__all__
    if callable(value := getattr(fastboard, name)) and not name.endswith("Error")
}
for _kind in fastboard.Board, fastboard.SparseBoard, fastboard.Route:
    PUBLIC |= {
        f"{_kind.__name__}.{name}": method
        for name, method in inspect.getmembers(_kind, inspect.isroutine)
        if not name.startswith("_")
    }
PUBLIC["bench.run"] = fastboard.bench.run


@pytest.mark.parametrize("name", PUBLIC)
def test_help_is_short_and_describes_every_argument(name):
    signature = inspect.signature(PUBLIC[name])
    assert len(str(signature)) < 430
    described = set(re.findall(r"`(\w+)", PUBLIC[name].__doc__))
    assert set(signature.parameters) - {"self"} <= described


@pytest.mark.parametrize("name", sorted(PUBLIC.keys() - {"draw", "to_graph"}))
def test_annotations_can_be_resolved(name):
    """The two left out name their results' libraries, which are imported only when called."""
    function = PUBLIC[name].__new__ if name.endswith("Board") else PUBLIC[name]
    assert typing.get_type_hints(function)


def test_the_type_of_a_kernels_name_lists_every_kernel():
    assert typing.get_args(KernelName) == (*(back_end.name for back_end in BACK_ENDS), "flat")


@pytest.mark.isolated
def test_mypy_on_a_users_program():
    pytest.importorskip("mypy", reason="mypy comes with `make lint`")
    program = Path(__file__).with_name("users_program.py")
    words = [sys.executable, "-m", "mypy", "--strict", "--follow-imports=silent", program]
    done = subprocess.run(words, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def test_the_small_conveniences():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert fastboard.__version__ == project["version"]
    assert issubclass(fastboard.BoardError, fastboard.InputError)
    board = fastboard.Board([[0, -1, 1]])
    assert [board.colour_at((0, column)) for column in (0, 1, -1)] == [0, -1, 1]
    with pytest.raises(IndexError, match=r"cell \(1, 0\) is off"):
        board.colour_at((1, 0))
