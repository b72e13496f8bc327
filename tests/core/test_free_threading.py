import os
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from support import run_python

import fastboard

pytestmark = pytest.mark.skipif(
    not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="needs free-threaded Python"
)


def test_importing_leaves_the_gil_off():
    settings = {**os.environ, "PYTHONWARNINGS": "error"}
    settings.pop("PYTHON_GIL", None)
    code = "import sys, fastboard.cli; print(sys._is_gil_enabled())"
    assert run_python(code, env=settings).strip() == "False"


def test_many_two_thread_solves_at_once(kernel):
    boards = [fastboard.random_board(560, solvable=True, seed=seed) for seed in range(4)]
    costs = [fastboard.cost_map(board)[-1, -1] for board in boards]
    with ThreadPoolExecutor(4) as pool:
        found = pool.map(partial(fastboard.solve, kernel=kernel, threads=2), boards * 250)
        assert list(found) == costs * 250
    assert not sys._is_gil_enabled()
