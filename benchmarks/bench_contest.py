"""Every method on contest-size boards, for pytest-benchmark. A round solves twenty boards."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pytest

from fastboard import kernels, reference, solve
from fastboard.classic import METHODS
from fastboard.judge.boards import suite_cases

SOLVERS: dict[str, Callable[..., int]] = {
    **{kernel: partial(solve, kernel=kernel) for kernel in kernels()},
    "reference": reference.solve,
    **METHODS,
}


@pytest.mark.parametrize("name", SOLVERS)
def test_contest_size(benchmark: Any, name: str) -> None:
    cases = (case for seed in range(3) for case in suite_cases(seed))
    grids = [np.array(case.board) for case in cases if case.side == 100 and case.answer >= 0][:20]
    costs = benchmark(lambda: [SOLVERS[name](grid) for grid in grids])
    assert costs == [reference.solve(grid) for grid in grids]
