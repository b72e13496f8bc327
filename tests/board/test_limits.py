"""Input that can never fit is refused by a limit that the message names."""

import numpy as np
import pytest
from support import linux_only, not_under_qemu, peak_memory, run_python

import fastboard
from fastboard import InputError
from fastboard.board.limits import bounded
from fastboard.search import many, seed_jobs

LISTED, HELD, STREAMED = (f"{2**power:,}" for power in (32, 22, 24))
NESTING = "32 levels of nesting"
REFUSALS = {
    "fb.solve(b, count())": HELD,
    "fb.solve(b, ((0, row) for row in count()))": HELD,
    "fb.solve_many([b], goal=cycle([(0, 0)]))": HELD,
    "fb.solve(b, vast(2))": LISTED,
    "fb.routes(b, (0, 0), [[[[(0, 0)] * 1000] * 1000] * 1000] * 1000)": LISTED,
    "fb.solve_pairs(b, vast(2)[:10**6, None], vast(2)[None, :10**6])": LISTED,
    "fb.random_board(3, coloured=repeat((0, 0)))": HELD,
    "fb.Board.from_cells(3, repeat((0, 0, 0)))": HELD,
    "fb.SparseBoard(3, vast(3))": LISTED,
    "fb.Board.from_rows(repeat('RY'))": HELD,
    "fb.Board.from_rows(['R' * 10**6] * 10**6)": "2^32 cells",
    "fb.Board(deque([range(10**12)]))": "2^32 cells",
    "fb.random_board(3, seed=range(10**12))": "4,096 numbers",
    "fb.random_board(3, seed=vast())": "4,096 numbers",
    "fb.random_board(3, seed=1 << 10**8)": "65,536 bits",
    "fb.families.maze(3, seed=(1, 1 << 10**8))": "65,536 bits",
    "fb.solve_random(3, seeds=range(10**12))": LISTED,
    "fb.solve_random(3, seeds=range(2**64, 2**64 + 10**12))": LISTED,
    "fb.solve_random(3, seeds=vast())": LISTED,
    "fb.solve_random(3, seeds=count())": STREAMED,
    "fb.solve_random(3, seeds=iter(range(10**12)))": STREAMED,
    "fb.solve_many(vast(3, 3))": LISTED,
    "fb.solve_many(repeat(b))": STREAMED,
    "fb.bench.run(threads=count(1))": HELD,
    "fb.bench.run(board=repeat(b))": HELD,
    "fb.solve(b, loop)": NESTING,
    "fb.solve_pairs(b, late_loop, (0, 0))": NESTING,
    "fb.cost_map(b, window=loop)": NESTING,
    "fb.draw(b, costs=loop)": NESTING,
    "fb.random_board(loop)": NESTING,
    "fb.SparseBoard(3, loop)": NESTING,
}


@linux_only
@not_under_qemu
@pytest.mark.isolated
def test_each_is_refused_under_a_cap_on_memory():
    messages = run_python(f"""
import resource, numpy as np, psutil, fastboard as fb, fastboard.bench
from collections import deque
from itertools import count, cycle, repeat
b, loop, late_loop = fb.random_board(3, seed=1), [], [(0, 0)]
loop += loop, loop
late_loop += late_loop, late_loop
def vast(*shape):
    return np.broadcast_to(np.int8(0), (10**12, *shape))
cap = psutil.Process().memory_info().vms + 600_000_000
resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
for call in {list(REFUSALS)}:
    try:
        print("accepted", eval(call))
    except fb.InputError as error:
        print(error)
""").splitlines()
    for (call, limit), message in zip(REFUSALS.items(), messages, strict=True):
        assert f"past the limit of {limit}" in message, call


def test_an_iterator_may_reach_its_limit_but_not_pass_it():
    assert list(bounded("cells", (item for item in "abc"), 3)) == ["a", "b", "c"]
    with pytest.raises(InputError, match="cells is past the limit of 3 items"):
        list(bounded("cells", (item for item in "abcd"), 3))


def test_a_sweep_counts_an_iterator_that_does_not_tell_its_length(monkeypatch):
    for module in seed_jobs, many:
        monkeypatch.setattr(module, "MOST_STREAMED_FROM_ITERATOR", 5)
    with pytest.raises(InputError, match="seeds is past the limit of 5"):
        fastboard.solve_random(3, seeds=(seed for seed in range(6)))
    with pytest.raises(InputError, match="boards is past the limit of 5"):
        fastboard.solve_many([[0]] for _ in range(6))


def test_a_seed_may_reach_its_limits():
    seeds = 2**65536 - 1, range(4096), np.arange(4096)
    huge, long, same = (fastboard.random_board(9, seed=seed) for seed in seeds)
    assert huge != long == same


def test_an_iterator_of_seeds_is_not_held():
    with peak_memory() as peak:
        costs = fastboard.solve_random(2, seeds=((7, trial) for trial in range(20_000)), threads=1)
    assert len(costs) == 20_000 and peak() < 3 * costs.nbytes
