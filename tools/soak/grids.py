"""Random boards, cells on them, and the forms that a board can take."""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.random import Generator

import fastboard
from fastboard import BLANK, Board, SparseBoard

_Item = TypeVar("_Item")
_LONGEST_SIDE = 2**31 - 1
_MOST_CELLS_AS_LISTS = 10_000


def one_of(rng: Generator, items: Sequence[_Item]) -> _Item:
    return items[rng.integers(len(items))]


def some_shape(rng: Generator) -> tuple[int, int]:
    shapes = [
        (0.22, rng.integers(1, 13, 2)),
        (0.25, 16 * rng.integers(1, 7, 2) + rng.integers(-2, 3, 2)),
        (0.15, 64 * rng.integers(1, 6, 2) + rng.integers(-1, 2, 2)),
        (0.15, rng.integers(13, 300, 2)),
        (0.15, rng.permutation([rng.integers(1, 19), rng.integers(20, 4000)])),
        (0.04, rng.permutation([rng.integers(30, 400), rng.integers(400, 1200)])),
        (0.04, rng.integers(600, 1501, 2)),
    ]
    rows, columns = shapes[rng.choice(len(shapes), p=[share for share, _ in shapes])][1]
    return int(rows), int(columns)


def _noise(rng: Generator, shape: tuple[int, ...]) -> np.ndarray:
    density = one_of(rng, [rng.uniform(0.26, 0.34), rng.uniform(0.3, 1), rng.uniform(0.1, 1), 1])
    yellow = one_of(rng, [0.5, 0.5, rng.random(), 0.02, 0.98])
    grid = (rng.random(shape) < yellow).astype(np.int8)
    grid[rng.random(shape) >= density] = BLANK
    return grid


def some_grid(rng: Generator, shape: tuple[int, int]) -> np.ndarray:
    """Noise or a family's board, often with plateaus, lakes and walls laid over it."""
    rows, columns = shape
    if rng.random() < 0.3 and max(shape) <= 1500:
        family = one_of(rng, list(fastboard.families.FAMILIES.values()))
        whole = family(max(shape), seed=int(rng.integers(2**32))).grid
        grid = np.rot90(whole, rng.integers(4))[:rows, :columns].copy()
    else:
        grid = _noise(rng, shape)
    for _ in range(one_of(rng, [0, 0, 1, 3, 8])):
        (top, bottom), (left, right) = (np.sort(rng.integers(0, side + 1, 2)) for side in shape)
        if rng.random() < 0.5:
            patch = grid[top:bottom, left:right]
            patch[:] = one_of(rng, [BLANK, 0, 1, _noise(rng, patch.shape)])
        else:
            wall = one_of(rng, [grid[top:], grid.T[left:]])[: rng.integers(1, 4)]
            wall[:, rng.random(wall.shape[1]) >= rng.integers(4) / wall.shape[1]] = BLANK
    return grid


def some_cells(rng: Generator, grid: np.ndarray, count: int, blank: float = 0.3) -> np.ndarray:
    """Cells anywhere, some on edges and corners. About a share `blank` may be blank."""
    tries = rng.integers(0, grid.shape, (count, 12, 2))
    edges = rng.integers(0, 2, tries.shape) * (np.array(grid.shape) - 1)
    tries = np.where(rng.random((count, 1, 1)) < 0.3 * rng.random(tries.shape), edges, tries)
    is_blank = grid[tries[..., 0], tries[..., 1]] == BLANK
    suits = is_blank == (rng.random((count, 1)) < blank)
    return tries[np.arange(count), suits.argmax(axis=1)]


def near(rng: Generator, grid: np.ndarray, cells: np.ndarray) -> np.ndarray:
    reach = one_of(rng, [1, 4, 20, 90])
    moved = cells + rng.integers(-reach, reach + 1, cells.shape)
    return np.clip(moved, 0, np.array(grid.shape) - 1)


class Form(NamedTuple):
    name: str
    board: Any
    shift: tuple[int, int] = (0, 0)

    def place(self, cells: np.ndarray) -> Any:
        """Cells of the grid as an argument for this form."""
        moved = cells + self.shift
        return tuple(moved.tolist()) if moved.ndim == 1 else moved


def restrided(rng: Generator, array: np.ndarray) -> np.ndarray:
    """The same values in another type and memory order."""
    array = array.astype(one_of(rng, ["i1", "i1", "i2", ">i4", "i8", "f4", "f8"]))
    layouts = [
        lambda: np.asfortranarray(array),
        lambda: np.flip(np.flip(array).copy()),
        lambda: array.repeat(2, axis=-1)[..., ::2],
    ]
    return one_of(rng, layouts)()


def forms_of(rng: Generator, grid: np.ndarray) -> list[Form]:
    sparse, other = SparseBoard.from_board(grid), restrided(rng, grid)
    forms = [
        Form("Board", Board(grid)),
        Form("int8 array", grid),
        Form(f"{other.dtype} array with strides {other.strides}", other),
        Form("SparseBoard", sparse),
    ]
    if grid.size <= _MOST_CELLS_AS_LISTS:
        forms.append(Form("lists", grid.tolist()))
        forms.append(Form("masked array", np.ma.array(np.abs(grid), mask=grid == BLANK)))
    # A blank outside the grid touches one cell of it at most, so it opens no new way.
    room = [_LONGEST_SIDE - side for side in grid.shape]
    down, across = (one_of(rng, [most, int(rng.integers(1, most)), 2**16 - 3]) for most in room)
    far = SparseBoard(_LONGEST_SIDE, sparse.cells + np.array([down, across, 0]))
    return [*forms, Form(f"SparseBoard shifted by {down, across}", far, (down, across))]
