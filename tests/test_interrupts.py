"""Ctrl-C, in a process of its own."""

import pytest
from support import UNDER_QEMU, linux_only, run_python

pytestmark = [
    linux_only,
    pytest.mark.isolated,
    pytest.mark.skipif(UNDER_QEMU, reason="the boards are too large to emulate"),
]

# A handler runs only when the call looks for signals. Compiled code that never looks is heard from
# once, as it returns. So a stage listens if it is heard from again and again at one instruction.
SCRIPT = """
import collections, io, signal, numpy as np, fastboard as fb
{setup}
heard = collections.Counter()
def handler(_number, frame):
    heard[frame.f_code.co_name, frame.f_lasti] += 1
    if heard[{stage!r}, frame.f_lasti] == 4:
        signal.setitimer(signal.ITIMER_PROF, 0)
        raise KeyboardInterrupt
signal.signal(signal.SIGPROF, handler)
signal.setitimer(signal.ITIMER_PROF, 0.001, 0.001)
try:
    {call}
    signal.setitimer(signal.ITIMER_PROF, 0)
    print("finished", heard)
except KeyboardInterrupt:
    print("stopped")
assert fb.solve(fb.families.checkerboard(600), threads=2) == 1198
"""
LARGE = "board = fb.families.checkerboard(10_000)"
CELLS = "; cells = np.random.default_rng(0).integers(0, 2000, (2, 20_000, 2))"
SPARSE = "board = fb.SparseBoard.from_board(fb.families.checkerboard(3500))"
TEXT = "text = b'9 19999999\\n' + b'1\\t1\\t1\\n' * 19999999"
VAST = "board = fb.RandomBoard(10**6, seed=1, solvable=True)"
RED = "board = fb.families.one_colour({})".format


@pytest.mark.parametrize(
    ("setup", "call", "stage"),
    [
        (VAST, "fb.solve(board, threads=1)", "solve"),
        (VAST, "fb.solve(board, threads=2)", "solve"),
        (VAST, "fb.solve(board, goal=[(-1, -k) for k in range(1, 9)], threads=2)", "solve"),
        (VAST, "fb.solve(board, kernel='flat', threads=2)", "solve"),
        (VAST, "board[:60_000, :60_000]", "__getitem__"),
        (VAST, "fb.route(board)", "route"),
        (VAST, "fb.cost_map(board, window=(0, 0, 9, 9))", "map_of_starts"),
        (VAST, "fb.solve_many([board] * 4)", "put_to"),
        ("", "fb.solve(fb.RandomBoard(2**26, solvable=True, seed=1))", "_source"),
        ("", "fb.solve(np.broadcast_to(0, (60_000, 60_000)), goal=(0, 1))", "__exit__"),
        ("", "fb.solve(np.broadcast_to(0.0, (60_000, 60_000)))", "_checked_values"),
        (RED(4000), "fb.route(board)", "trace_cheapest"),
        (RED(3000), "fb.routes(board, (0, 0), [(-1, -1)])", "trace_each"),
        (RED(7000), "fb.nearest_start(board, (0, 0))", "nearest_start"),
        (LARGE, "fb.components(board)", "components"),
        (LARGE + CELLS, "fb.solve_pairs(board, *cells)", "run"),
        (LARGE + CELLS, "fb.solve_pairs(board, cells[0, :200, None], cells[1])", "costs_from_hub"),
        (SPARSE, "fb.solve(board)", "_source"),
        (SPARSE, "fb.solve(board)", "solve"),
        (
            "",
            "fb.solve_many(np.broadcast_to(np.eye(99, dtype=int), (10**6, 99, 99)))",
            "put_to",
        ),
        ("", "fb.random_board(60_000)", "grid"),
        ("", "fb.random_board((1, 2**28), solvable=True)", "grid"),
        ("", "fb.solve_random(30, seeds=range(10**8))", "solve_random"),
        ("", "fb.solve_random(9000, seeds=range(99))", "solve_random"),
        ("", "fb.families.maze(12_000)", "maze"),
        (TEXT, "fb.load(io.BytesIO(text))", "_scan"),
    ],
)
def test_every_stage_hears_ctrl_c_and_the_next_call_works(setup, call, stage):
    assert run_python(SCRIPT.format(setup=setup, call=call, stage=stage)) == "stopped\n"
