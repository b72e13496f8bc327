"""What programs and pickles written against commit 6d86333 rely on."""

import importlib
import inspect
import operator
import pickle
from pathlib import Path

import numpy as np
import pytest

import fastboard

HERE = Path(__file__).parent


@pytest.mark.parametrize("line", (HERE / "signatures.txt").read_text().splitlines())
def test_a_released_signature_gains_only_optional_keywords(line):
    name, _, rest = line.partition("(")
    released = inspect.signature(eval(f"lambda {rest[:-1]}: None")).parameters
    current = inspect.signature(operator.attrgetter(name)(fastboard)).parameters
    kept = [
        each.replace(annotation=each.empty) for each in current.values() if each.name in released
    ]
    assert kept == list(released.values())
    for added in current.keys() - released.keys():
        assert current[added].kind == inspect.Parameter.KEYWORD_ONLY
        assert current[added].default is not inspect.Parameter.empty


@pytest.mark.parametrize(
    "path",
    [
        "board:Board",
        "search:Route",
        "errors:BoardError",
        "families:FAMILIES",
        "classic:METHODS",
        "reference:solve",
        "cli:main",
    ],
)
def test_released_modules(path):
    module, name = path.split(":")
    assert hasattr(importlib.import_module(f"fastboard.{module}"), name)


def test_released_constants():
    values = fastboard.BLANK, fastboard.RED, fastboard.YELLOW, fastboard.UNREACHABLE
    assert values == (-1, 0, 1, -1)


@pytest.mark.skipif(np.__version__ < "2", reason="NumPy 2 wrote the arrays in these pickles")
@pytest.mark.parametrize("protocol", [2, 5])
def test_released_pickles(protocol):
    board, found, error = pickle.loads((HERE / f"protocol{protocol}.pickle").read_bytes())
    assert board == fastboard.Board.from_rows(["RR.Y", "...Y"])
    assert found == fastboard.route(board)
    assert (found.cost, found.spells.tolist()) == (3, [[0, 2]])
    assert type(error) is fastboard.BoardError
    assert str(error).startswith("cell (0, 1) is 7")


def test_new_pickles_name_the_released_modules():
    board = fastboard.Board([[0]])
    assert b"fastboard.board\nBoard" in pickle.dumps(board, 0)
    assert b"fastboard.search\nRoute" in pickle.dumps(fastboard.route(board), 0)


def test_a_routes_arrays_can_be_changed_in_place():
    board = fastboard.Board.from_rows(["R.Y"])
    found = fastboard.route(board)
    copies = [pickle.loads(pickle.dumps(found, protocol)) for protocol in (2, 5)]
    others = *fastboard.routes(board, (0, 0), [(0, 2)]), fastboard.Route.from_cells(board, found)
    for each in found, *copies, *others:
        held = {each}
        cells = each.cells
        cells += 1
        each.spells[:] += 1
        each.step_costs[:] *= 2
        assert each.cells.tolist() == [[1, 1], [1, 2], [1, 3]]
        assert each in held
