"""The manual's table of memory, which docs/files-and-limits.md gives."""

import pytest
from support import linux_only, not_under_qemu, run_python

import fastboard

pytestmark = [pytest.mark.isolated, linux_only, not_under_qemu]

# In a new process, which has no idle memory from an earlier search. It has no huge pages either,
# since the system may at any moment round up the interpreter's own memory to them.
SCRIPT = """
import ctypes
PR_SET_THP_DISABLE = 41
ctypes.CDLL(None).prctl(PR_SET_THP_DISABLE, *map(ctypes.c_ulong, (1, 0, 0, 0)))
import re, sys, numpy as np, psutil, fastboard
def resident(name):
    return 1024 * int(re.search(name + r":\\s*(\\d+)", open("/proc/self/status").read())[1])
{setup}
with open("/proc/self/clear_refs", "w") as file:
    file.write("5")  # the peak is counted afresh
before = resident("VmRSS")
result = fastboard.{call}
print(resident("VmHWM") - before - sys.getsizeof(result))
"""
TO_BEGIN = 10e6
needs_tiles = pytest.mark.skipif(len(fastboard.kernels()) == 1, reason="needs a tile kernel")


def peak_of(call, setup=""):
    return int(run_python(SCRIPT.format(setup=setup, call=call)))


@needs_tiles
@pytest.mark.parametrize(
    ("setup", "call", "a_side"),
    [
        ("", "solve_random(16_384, seeds=[1], solvable=True, threads=2)", 1000),
        ("board = fastboard.RandomBoard(16_384, 1, yellow=0)", "solve(board)", 2000),
        ("board = fastboard.random_board(16_384, solvable=True).grid.T", "solve(board)", 1000),
    ],
)
def test_solve_takes_memory_for_its_front_alone(setup, call, a_side):
    assert peak_of(call, setup) <= TO_BEGIN + a_side * 16_384


@pytest.mark.parametrize("shape", [(4000, 4000), (8, 500_000), (500_000, 3), (1, 2_000_000)])
@pytest.mark.parametrize(
    ("call", "a_cell", "along"),
    [
        ("solve(board)", 0, 0),
        ("route(board)", 2.5, 80),
        ("cost_map(board)", 2, 50),
        ("components(board)", 3, 20),
    ],
)
def test_memory_is_as_documented(shape, call, a_cell, along):
    peak = peak_of(call, f"board = fastboard.random_board({shape}, solvable=True, seed=0)")
    assert peak <= TO_BEGIN + a_cell * shape[0] * shape[1] + along * max(shape)


@pytest.mark.parametrize(
    ("search", "kernel", "worst"),
    [
        ("solve", None, 2 if len(fastboard.kernels()) > 1 else 28),
        ("solve", "flat", 28),
        ("route", None, 90),
        ("route", "flat", 90),
        ("cost_map", "flat", 14),
    ],
)
def test_a_level_that_holds_half_the_board_is_within_the_worst_case(search, kernel, worst):
    setup = """grid = np.zeros((2500, 2500), np.int8)
grid[1::2, 1:] = grid[:, -1] = 1
grid[:40, :40] = np.indices((40, 40)).sum(axis=0) % 2"""
    assert peak_of(f"{search}(grid, kernel={kernel!r})", setup) <= TO_BEGIN + worst * 2500**2
