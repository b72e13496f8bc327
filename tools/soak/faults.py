"""Bad cells and cancelled searches."""

import signal
from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from fastboard import BoardError

from .grids import one_of, restrided
from .verify import require, tally


class _Cancelled(KeyboardInterrupt):
    """Told apart from a real Ctrl-C, which ends the soak."""


def cancel(search: Callable[[], object], after: float) -> None:
    armed = True

    def interrupt(*_: object) -> None:
        if armed:
            raise _Cancelled

    signal.signal(signal.SIGALRM, interrupt)
    try:
        signal.setitimer(signal.ITIMER_REAL, max(after, 1e-6))
        search()
        armed = False
    except _Cancelled:
        tally["calls cancelled"] += 1
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)


def spoiled(rng: Generator, cells: np.ndarray) -> tuple[np.ndarray, str]:
    """A copy of a grid or a stack with bad cells, and how the error must begin."""
    bad = cells.copy() if rng.random() < 0.7 else restrided(rng, cells)
    values = [2, 3, -2, 127, -127, -128, int(rng.integers(2, 128))]
    values += [255, 256, 257] * (bad.itemsize > 1) + [0.5, np.nan] * (bad.dtype.kind == "f")
    places = [
        tuple(
            one_of(rng, [0, side - 1, *rng.integers(side, size=4).tolist()]) for side in bad.shape
        )
        for _ in range(one_of(rng, [1, 1, 2, 5]))
    ]
    for place in places:
        bad[place] = one_of(rng, values)
    *board, row, column = min(places)
    return bad, (f"board {board[0]}: " if board else "") + f"cell ({row}, {column}) is "


def expect_refusal(search: Callable[[], object], beginning: str) -> None:
    try:
        search()
    except BoardError as error:
        require(str(error).startswith(beginning), f"the error should begin {beginning!r}")
        tally["bad boards refused"] += 1
    else:
        raise AssertionError(f"no error, though it should begin {beginning!r}")
