"""Every method on contest-size boards, for pytest-benchmark. A round solves twenty boards."""

from collections.abc import Callable
from functools import partial
from typing import Any

import pytest

from fastboard import kernels, reference, solve
from fastboard.classic import METHODS

from .scenarios.inputs import contest_trails

SOLVERS: dict[str, Callable[..., int]] = {
    **{kernel: partial(solve, kernel=kernel) for kernel in kernels()},
    "reference": reference.solve,
    **METHODS,
}


@pytest.mark.parametrize("name", SOLVERS)
def test_contest_size(benchmark: Any, name: str) -> None:
    grids = contest_trails()
    costs = benchmark(lambda: [SOLVERS[name](grid) for grid in grids])
    assert costs == [reference.solve(grid) for grid in grids]
