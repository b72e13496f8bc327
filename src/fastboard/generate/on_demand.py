"""The random board that is never stored."""

from __future__ import annotations

import operator
import reprlib
import zlib
from typing import Any, Self, SupportsFloat

import numpy as np

from .._core.boards.sources import RandomSource
from .._core.runtime.memory import check_room
from .._core.runtime.team import Team
from ..board.arguments import CellLike, CellsLike, ShapeLike, board_shape, cell_on, check_size
from ..board.arrays import Grid, Shape
from ..board.unstored import UnstoredBoard
from ..errors import InputError
from .parameters import DEFAULT_DENSITY, Parameters, check_unstored_size
from .seeds import Seed, lasting_seed, state_of


class RandomBoard(UnstoredBoard):
    """The cells of `random_board` with the same arguments, drawn only as they are needed.

    `shape` is a side or a pair, of up to 2**31 - 1 each. `density`, `yellow`, `solvable`,
    `coloured` and `seed` are as in `random_board`. With no seed, one is picked and kept.

    >>> board = RandomBoard(10**9, seed=1)
    >>> board[:2, -4:].tolist()
    [[-1, 0, 1, 1], [1, -1, -1, -1]]
    """

    __module__ = "fastboard"  # the name that pickles hold
    __slots__ = ("__weakref__", "_parameters", "_ready", "_seed", "_state")
    __iter__ = None  # or Python would make one of indexing, row after row
    _parameters: Parameters
    _ready: RandomSource | None
    _seed: int | tuple[int, ...]
    _state: int

    def __new__(
        cls,
        shape: ShapeLike,
        density: SupportsFloat = DEFAULT_DENSITY,
        *,
        yellow: SupportsFloat = 0.5,
        solvable: bool = False,
        coloured: CellsLike = (),
        seed: Seed = None,
    ) -> Self:
        board = super().__new__(cls)
        shape = board_shape(shape, check_unstored_size)
        board._parameters = Parameters.checked(shape, density, yellow, solvable, coloured)
        board._seed, board._ready = lasting_seed(seed), None
        board._state = state_of(board._seed)
        return board

    @property
    def shape(self) -> Shape:
        return self._parameters.shape

    @property
    def seed(self) -> int | tuple[int, ...]:
        """A seed that gives this board again: the one given, or else a whole number."""
        return self._seed

    def colour_at(self, cell: CellLike) -> int:
        """The value of one (row, column) `cell`: -1 (blank), 0 (red) or 1 (yellow)."""
        return int(self[cell_on(self.shape, cell, "cell")])

    def __getitem__(self, index: Any) -> Any:
        """Each axis takes a number, or a slice with no step."""
        parts = index if isinstance(index, tuple) else (index,)
        if len(parts) > 2:
            raise IndexError(f"a board has two dimensions, but {len(parts)} were indexed")
        parts += (slice(None),) * (2 - len(parts))
        rows, columns = map(_range_of, parts, self.shape)
        if rows and columns:
            check_size(len(rows), len(columns))
            check_room(len(rows) * len(columns))
        cells = np.empty((len(rows), len(columns)), np.int8)
        if cells.size:
            with Team() as team:
                self._source().fill_window(cells, rows.start, columns.start, team)
        return cells[tuple(slice(None) if isinstance(part, slice) else 0 for part in parts)]

    def _source(self) -> RandomSource:
        """It is kept, since a solvable board's trail takes time for each row and column."""
        if self._ready is None:
            self._ready = self._parameters.source_of_state(self._state).only_board()
        return self._ready

    def _filled_in(self) -> Grid:
        return self._parameters.grid(self._state)

    def _key(self) -> tuple[object, ...]:
        return *self._parameters[:-1], self._state, zlib.crc32(self._parameters.coloured.tobytes())

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, RandomBoard):
            return NotImplemented
        return self._key() == other._key() and np.array_equal(
            self._parameters.coloured, other._parameters.coloured
        )

    def __hash__(self) -> int:
        return hash(self._key())

    def __getnewargs_ex__(self) -> tuple[tuple[()], dict[str, Any]]:
        return (), {**self._parameters._asdict(), "seed": self._seed}

    def __getstate__(self) -> None:
        """The arguments are all that a pickle holds."""

    def __repr__(self) -> str:
        shape, density, yellow, solvable, coloured = self._parameters
        words = [str(shape), str(density)]
        if yellow != 0.5:
            words.append(f"yellow={yellow}")
        if solvable:
            words.append("solvable=True")
        if len(coloured):
            words.append(f"coloured={reprlib.repr(list(map(tuple, coloured[:7].tolist())))}")
        return f"RandomBoard({', '.join(words)}, seed={self._seed})"


def _range_of(part: Any, side: int) -> range:
    if isinstance(part, slice):
        if part.step not in (None, 1):
            raise InputError("a RandomBoard is sliced with no step; take the step from the result")
        return range(side)[part]
    if isinstance(part, bool) or np.ndim(part) or not hasattr(part, "__index__"):
        raise TypeError(f"a RandomBoard takes numbers and slices, not {reprlib.repr(part)}")
    if not -side <= (at := operator.index(part)) < side:
        raise IndexError(f"index {at} is off a side of {side} cells")
    return range(at % side, at % side + 1)
