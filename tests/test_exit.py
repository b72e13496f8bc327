"""A process that ends, or forks, while threads are searching."""

import os

import pytest
from support import not_under_qemu, run_python

pytestmark = pytest.mark.isolated

SCRIPT = """
import os, threading, time, fastboard as fb
os.environ["PYTHON_CPU_COUNT"] = "4"
board = fb.random_board(3000, solvable=True, seed=1)
def loop():
    while True:
        {call}
for _ in range(12):
    threading.Thread(target=loop, daemon=True).start()
time.sleep(0.3)
class Lingering:  # so that whatever still runs has the time to go wrong
    def __del__(self, sleep=time.sleep):
        sleep(0.2)
lingering = Lingering()
print("ended")
"""


@pytest.mark.parametrize(
    "call",
    [
        "fb.solve(board)",
        "fb.route(board)",
        "fb.cost_map(board)",
        "fb.solve_many([board] * 3)",
        "fb.solve_random(1000, seeds=range(9))",
        "fb.random_board(5000)",
    ],
)
def test_the_main_thread_ends_while_daemon_threads_search(call):
    for _ in range(2):
        assert run_python(SCRIPT.format(call=call)) == "ended\n"


def test_a_search_while_python_is_ending():
    output = run_python("""
import fastboard as fb
class Last:
    def __del__(self, solve=fb.solve, board=fb.families.checkerboard(1500)):
        print(solve(board, threads=2))
fb.solve(fb.families.checkerboard(1500), threads=2)
last = Last()
""")
    assert output == "2998\n"


@not_under_qemu
@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.parametrize(
    "call", ["fb.solve_many([board] * 40)[0]", "fb.solve(fb.families.checkerboard(9000))"]
)
def test_the_child_of_a_fork_in_a_signal_handler_ends(call):
    """It has lost the workers, so it raises, and its next call works."""
    output = run_python(f"""
import os, signal, warnings, _thread, fastboard as fb
warnings.simplefilter("ignore")
os.environ["PYTHON_CPU_COUNT"] = "2"
board, children, start = fb.families.checkerboard(2000), [], _thread.start_new_thread
def start_and_signal(*given):
    start(*given)
    if not children:
        signal.setitimer(signal.ITIMER_REAL, 0.005)
def fork(*_):
    children.append(os.fork())
    if not children[0]:
        signal.signal(signal.SIGALRM, signal.SIG_DFL)
        signal.alarm(60)
_thread.start_new_thread = start_and_signal
signal.signal(signal.SIGALRM, fork)
try:
    print({call} > 0, flush=True)
except RuntimeError as error:
    print("forked" in str(error), fb.solve(board, threads=2), flush=True)
if children[0]:
    print(os.waitpid(children[0], 0)[1])
""")
    assert sorted(output.splitlines()) == ["0", "True", "True 3998"]
