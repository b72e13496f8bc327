"""Leaks and running out of memory, each in a process of its own."""

import subprocess
import sys

import pytest
from support import assert_refused, command_line, linux_only, not_under_qemu, run_python

pytestmark = [linux_only, pytest.mark.isolated]


def test_thousands_of_calls_leak_nothing():
    growth = run_python("""
import contextlib, gc, sys, tracemalloc, numpy as np, fastboard as fb
good = np.array(fb.random_board(20, solvable=True, seed=1))
bad, large = good + 1, fb.families.one_colour(560)
calls = [lambda: fb.loads("2 2 1 1 0 1 1 1"), lambda: fb.loads("2 1 1 x"), lambda: fb.dumps(good)]
cells, sparse = np.arange(8).reshape(4, 2), fb.SparseBoard.from_board(good)
calls += [lambda: fb.components(good), lambda: fb.route(sparse)]
for kernel in fb.kernels():
    calls += [
        lambda k=kernel: fb.solve(good, kernel=k),
        lambda k=kernel: fb.solve(bad, kernel=k),
        lambda k=kernel: fb.solve(good, (99, 0), kernel=k),
        lambda k=kernel: fb.route(good, kernel=k),
        lambda k=kernel: fb.cost_map(good, kernel=k),
        lambda k=kernel: fb.solve_many(good[None], kernel=k),
        lambda k=kernel: fb.solve_pairs(good, cells[:, None], cells, kernel=k),
        lambda k=kernel: fb.solve_random(20, seeds=[1, (2, 3)], kernel=k),
        lambda k=kernel: fb.nearest_start(good, cells, kernel=k),
        lambda k=kernel: fb.routes(good, (0, 0), cells, kernel=k),
    ]
def blocks_after(count):
    for index in range(count):
        with contextlib.suppress(fb.BoardError, IndexError):
            calls[index % len(calls)]()
        if index % 50 == 0:
            fb.solve(large, threads=2)
    gc.collect()
    getattr(sys, "_clear_internal_caches", sys._clear_type_cache)()  # it holds attribute names
    return len(tracemalloc.take_snapshot().traces)
tracemalloc.start()
before = blocks_after(1000)
print(blocks_after(10_000) - before)
""")
    assert int(growth) < 100  # each kind of call is made 200 times or more


def test_a_board_of_over_two_billion_cells():
    """Pages of zeros that are only read take no memory."""
    output = run_python("""
import numpy as np, fastboard as fb
grid = np.zeros((46_400, 46_400), np.int8)
grid[-9:, -9:] = -1
grid[-3, -1], grid[-1, -1] = 0, 1
found = fb.route(grid, (-3, -1), (-1, -1))
print(found.cost, found.spells.tolist())
grid[-1, -2] = 2
try:
    fb.Board(grid)
except fb.BoardError as error:
    print(error)
""")
    assert output.startswith("3 [[46398, 46399]]\ncell (46399, 46398) is 2;")


@not_under_qemu
def test_a_memory_cap_gives_memory_error():
    output = run_python("""
import resource, psutil, fastboard as fb
board = fb.families.one_colour(12_000)
cap = psutil.Process().memory_info().vms + 40_000_000
resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
calls = [lambda: fb.random_board(12_000), lambda: fb.loads("12000 0")]
wide = fb.RandomBoard((2**20, 2**20), 1, yellow=0, seed=0)
tops = [(0, column) for column in range(0, 2**20, 64)]
for kernel in fb.kernels():
    for call in fb.route, fb.cost_map:
        calls.append(lambda call=call, kernel=kernel: call(board, kernel=kernel))
    calls.append(lambda kernel=kernel: fb.solve(wide, tops, kernel=kernel))
calls.append(lambda: fb.solve_many([wide] * 3, tops, threads=2))
calls.append(lambda: fb.solve_random(2**20, seeds=range(3), start=tops))
for call in calls:
    try:
        call()
        print("finished")
    except MemoryError:
        print("MemoryError")
print(fb.solve(fb.families.checkerboard(600), threads=2))
""")
    *outcomes, cost = output.split()
    assert (set(outcomes), cost) == ({"MemoryError"}, "1198")


@pytest.mark.parametrize("yellow", [0, 0.5])
def test_a_search_stops_before_the_system_would_kill_it(kernel, yellow):
    """Such a limit, as in a container, refuses no allocation."""
    output = run_python(f"""
import psutil, fastboard as fb
from fastboard._core.runtime import quotas
resident = lambda: psutil.Process().memory_info().rss
cap = resident() + 50_000_000
quotas.free_memory = lambda: seen.append(resident()) or cap - resident()
seen, board = [], fb.RandomBoard(2**31 - 1, 1, yellow={yellow}, seed=0)
starts = [(row, row) for row in range(0, 2**30, 2**22)]
try:
    fb.solve(board, starts, kernel={kernel!r})
except MemoryError:
    print(max(seen) < cap)
""")
    assert output == "True\n"


@not_under_qemu
def test_a_sweep_of_large_boards_fits_in_little_address_space():
    code = "import fastboard; print(*fastboard.solve_random(16384, 1, seeds=range(2), threads=2))"
    capped = ["sh", "-c", 'ulimit -v 700000; exec "$@"', "sh", sys.executable, "-c", code]
    done = subprocess.run(capped, capture_output=True, text=True)
    assert done.stdout.split() == ["1926", "1906"], done.stderr


def test_the_command_line_says_when_memory_runs_out():
    solve = command_line("solve", "--kernel", "flat")  # a named kernel needs every cell
    capped = ["sh", "-c", 'ulimit -v 3000000; exec "$@"', "sh", *solve]
    done = subprocess.run(capped, input="65536 1 1 1 0", capture_output=True, text=True)
    assert_refused(done, "out of memory")
