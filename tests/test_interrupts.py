"""Ctrl-C, in a process of its own. Time is the process's own work, whatever else is running."""

import pytest
from support import UNDER_QEMU, linux_only, run_python

pytestmark = [
    linux_only,
    pytest.mark.isolated,
    pytest.mark.skipif(UNDER_QEMU, reason="emulation stretches the deaf spells"),
]

# A handler runs only when the call looks for signals, so the gaps between its runs are deaf spells.
SCRIPT = """
import io, signal, time, numpy as np, fastboard as fb
{setup}
def listened(patience):
    heard = [time.process_time()]
    def handler(*_):
        heard.append(time.process_time())
        if heard[-1] - heard[0] > patience:
            signal.setitimer(signal.ITIMER_PROF, 0)
            raise KeyboardInterrupt
    signal.signal(signal.SIGPROF, handler)
    signal.setitimer(signal.ITIMER_PROF, 0.001, 0.001)
    try:
        result = {call}
        outcome = "finished"
    except KeyboardInterrupt:
        outcome = "stopped"
    signal.setitimer(signal.ITIMER_PROF, 0)
    heard.append(time.process_time())
    return outcome, heard[-1] - heard[0], np.diff(heard).max()
_, whole, deaf = listened(0.6)
print(deaf / whole, listened(whole / 8)[0])
assert fb.solve(fb.families.checkerboard(600), threads=2) == 1198
"""
LARGE = "board = fb.families.checkerboard(10_000)"
CELLS = "; cells = np.random.default_rng(0).integers(0, 2000, (2, 20_000, 2))"
SPARSE = "board = fb.SparseBoard.from_board(fb.families.checkerboard(2500))"


@pytest.mark.parametrize(
    ("setup", "call"),
    [
        (LARGE, "fb.solve(board, threads=1)"),
        (LARGE, "fb.solve(board, threads=2)"),
        ("board = fb.families.one_colour(7000)", "fb.solve(board, kernel='flat', threads=2)"),
        ("board = fb.families.one_colour(4000)", "fb.route(board)"),
        ("board = fb.families.one_colour(3000)", "fb.routes(board, (0, 0), [(-1, -1)])"),
        ("board = fb.families.checkerboard(8000)", "fb.cost_map(board)"),
        ("board = fb.families.one_colour(7000)", "fb.nearest_start(board, (0, 0))"),
        (LARGE, "fb.components(board)"),
        (LARGE + CELLS, "fb.solve_pairs(board, *cells)"),
        (LARGE + CELLS, "fb.solve_pairs(board, cells[0, :200, None], cells[1, :200])"),
        (SPARSE, "fb.solve(board)"),
        (SPARSE, "fb.route(board)"),
        (LARGE, "fb.solve_many([board] * 4)"),
        ("", "fb.solve_many(np.broadcast_to(np.eye(99, dtype=np.int8), (10**6, 99, 99)))"),
        ("", "fb.solve(np.broadcast_to(0.0, (60_000, 60_000)))"),
        ("", "fb.random_board(60_000)"),
        ("", "fb.random_board((1, 2**28), solvable=True)"),
        ("", "fb.solve_random(30, seeds=range(10**8))"),
        ("", "fb.solve_random(30, seeds=((1, trial) for trial in range(10**8)))"),
        ("", "fb.solve_random(9000, seeds=range(99))"),
        ("", "fb.solve(fb.RandomBoard(10**6, seed=1, coloured=[(-1, -1)]))"),
        ("", "fb.solve(fb.RandomBoard(2**26, solvable=True, seed=1))"),
        ("", "fb.RandomBoard(10**6, seed=1)[:60_000, :60_000]"),
        ("", "fb.families.maze(12_000)"),
        ("text = b'9 19999999\\n' + b'1\\t1\\t1\\n' * 19999999", "fb.load(io.BytesIO(text))"),
    ],
)
def test_every_stage_hears_ctrl_c_and_the_next_call_works(setup, call):
    deaf_share, outcome = run_python(SCRIPT.format(setup=setup, call=call)).split()
    assert float(deaf_share) < 0.4
    assert outcome == "stopped"
