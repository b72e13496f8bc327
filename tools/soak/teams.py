"""Searches under stress, so that small boards take the paths of vast ones."""

import contextlib
import time
from collections.abc import Iterator
from functools import partial
from unittest import mock

from numpy.random import Generator

from fastboard._core.kernels import KERNELS
from fastboard._core.runtime.team import Team
from fastboard.generate import parameters
from fastboard.search import many, prepared, seeded

from .verify import tally


@contextlib.contextmanager
def eager_teams(rng: Generator) -> Iterator[None]:
    """Every thread is used, and one stalls now and then. A round with a second one is shared."""
    laggard, rounds_between_stalls = rng.integers(4), rng.integers(20, 400)
    rounds = [0] * 16

    def on_round(partition: int) -> None:
        rounds[partition] += 1
        if partition == laggard and rounds[partition] % rounds_between_stalls == 0:
            time.sleep(0.002)

    def eager(threads: int | None) -> Team:
        return Team(threads, eager=True, on_round=on_round)

    with contextlib.ExitStack() as patches:
        for module in prepared, many, seeded:
            patches.enter_context(mock.patch.object(module, "Team", eager))
        yield
    tally["rounds of a front shared by two threads or more"] += rounds[1]


@contextlib.contextmanager
def small_blocks(rng: Generator) -> Iterator[None]:
    """They are dropped as often as they can be, or nearly."""
    drop_after, shift = int(rng.choice([1, 1, 8, 100])), int(rng.integers(4, 6))
    kernels = {name: partial(make, drop_after=drop_after) for name, make in KERNELS.items()}
    with contextlib.ExitStack() as patches:
        patches.enter_context(mock.patch.dict(KERNELS, kernels))
        for module, name in (prepared, "ArraySource"), (parameters, "RandomSource"):
            source = partial(getattr(module, name), block_shift=shift)
            patches.enter_context(mock.patch.object(module, name, source))
        yield
    tally["calls with small blocks, dropped eagerly"] += 1
