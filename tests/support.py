"""Boards and helpers that several test modules use."""

import contextlib
import functools
import heapq
import io
import os
import random
import subprocess
import sys
import tracemalloc
from itertools import pairwise
from pathlib import Path
from unittest import mock

import numpy as np
import pytest

import fastboard
from fastboard import BLANK, cli, reference
from fastboard._core.kernels import KERNELS
from fastboard._core.runtime.team import Team
from fastboard.board.arguments import endpoints_on
from fastboard.generate import parameters
from fastboard.search import prepared

ROOT = Path(__file__).parent.parent
SAMPLE = "5 7\n1 1 0\n1 2 0\n2 2 1\n3 3 1\n3 4 0\n4 4 1\n5 5 0\n"
BLOCKED_SAMPLE = "5 5\n1 1 0\n1 2 0\n2 2 1\n3 3 1\n5 5 0\n"
TILE_EDGE_SIDES = (1, 2, 15, 16, 17, 31, 32, 33, 100)

JUDGE_FILES = sorted((ROOT.parent / "shared" / "noip2017").glob("*.in"))
needs_judge_data = pytest.mark.skipif(
    not JUDGE_FILES, reason="the contest's data is not in ../shared/noip2017"
)
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's process controls")
UNDER_QEMU = "UNDER_QEMU" in os.environ
not_under_qemu = pytest.mark.skipif(
    UNDER_QEMU, reason="qemu adopts no orphans, and ignores limits on memory"
)


def judge_answer(path):
    return int(path.with_suffix(".ans").read_text())


def drawn(rows):
    return fastboard.Board.from_rows(rows.split("/"))


def random_questions(count, sides, seed=0):
    """(board, start, goal), at densities from 0.2 to 1 and with uneven colours too."""
    chance = random.Random(seed)
    for _ in range(count):
        shape = chance.choice(sides), chance.choice(sides)
        board = fastboard.random_board(
            shape,
            chance.choice([0.2, 0.3, 0.35, 0.4, 0.5, 0.7, 0.9, 1]),
            yellow=chance.choice([0.5, 0.5, 0.1]),
            seed=chance.getrandbits(32),
        )
        coloured = np.argwhere(board.grid >= 0).tolist()
        anywhere = [tuple(map(chance.randrange, shape)) for _ in range(2)]
        start = tuple(chance.choice(coloured)) if chance.random() < 0.9 else anywhere[0]
        yield board, start, anywhere[1]


class Watched:
    """fastboard's searches on one kernel, keeping the last one's workspace as `space`."""

    def __init__(self, kernel, threads=1, drop_after=0, block_shift=0, **team):
        self.kernel, self.threads, self.team = kernel, threads, team
        self.drop_after, self.block_shift = drop_after, block_shift

    def __getattr__(self, name):
        return functools.partial(self._call, getattr(fastboard, name))

    @property
    def most_threads(self):
        return max(front["most_threads"] for front in self.space.sharing)

    def _call(self, function, *given, **options):
        make = KERNELS[self.kernel]

        def workspace(team):
            self.space = make(team, self.drop_after)
            return self.space

        def cut(module, name):
            source = functools.partial(getattr(module, name), block_shift=self.block_shift)
            return mock.patch.object(module, name, source)

        with (
            mock.patch.dict(KERNELS, {self.kernel: workspace}),
            mock.patch.object(prepared, "Team", lambda _: Team(self.threads, **self.team)),
            cut(prepared, "ArraySource"),
            cut(parameters, "RandomSource"),
        ):
            return function(*given, **options, kernel=self.kernel)


def small_blocks(kernel, threads=1, block_shift=4, drop_after=0, on_round=None):
    """Blocks of one tile, and a team that uses all its threads on any board."""
    return Watched(kernel, threads, drop_after, block_shift, eager=True, on_round=on_round)


def by_goal(arrivals):
    """From a slow search that yields (cell, value), a function for a goal's first value, or -1.

    A search goes on from where the last goal left it, and every kernel asks the same questions.
    """

    @functools.lru_cache(maxsize=16)
    def search_from(board, start):
        return arrivals(board.grid.tolist(), start), {}

    @functools.cache
    def first_value(board, start, goal):
        search, found = search_from(board, start)
        while goal not in found and (arrival := next(search, None)):
            found.setdefault(*arrival)
        return found.get(goal, -1)

    def ask(board, start=(0, 0), goal=(-1, -1)):
        board = fastboard.Board(board)
        return first_value(board, *endpoints_on(board.shape, start, goal))

    return ask


reference_cost = by_goal(reference._arrivals)


def reference_map(board, start):
    board = fastboard.Board(board)
    return _reference_map(board, endpoints_on(board.shape, start, start)[0]).copy()


@functools.lru_cache(maxsize=16)
def _reference_map(board, start):
    costs = {}
    for cell, cost in reference._arrivals(board.grid.tolist(), start):
        costs.setdefault(cell, cost)
    return np.reshape([costs.get(cell, -1) for cell in np.ndindex(board.shape)], board.shape)


@contextlib.contextmanager
def peak_memory():
    """Yields a function that afterwards gives the most bytes that the block held."""
    tracemalloc.start()
    try:
        yield lambda: peak
    finally:
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()


def command_line(*words):
    return [sys.executable, "-m", "fastboard", *map(str, words)]


def run(*words, stdin="", **options):
    if sys.platform == "win32":  # where a pipe would get the system's code page
        options["env"] = {"PYTHONIOENCODING": "utf-8", **options.get("env", os.environ)}
    return subprocess.run(
        command_line(*words), input=stdin, capture_output=True, encoding="utf-8", **options
    )


def call(*words, stdin="", cwd=os.curdir):
    """As `run`, but in this process, for a test that is not about streams or signals."""
    output, errors = (io.TextIOWrapper(io.BytesIO(), "utf-8", "backslashreplace") for _ in range(2))
    given = io.TextIOWrapper(io.BytesIO(stdin.encode()), "utf-8")
    streams = mock.patch.multiple(sys, stdin=given, stdout=output, stderr=errors)
    with streams, contextlib.chdir(cwd):
        status = cli._status_of(list(map(str, words)))
    for stream in output, errors:
        stream.seek(0)
    return subprocess.CompletedProcess(words, status, output.read(), errors.read())


def check_python(code, *options, start=call, **more):
    """With time to spare, unless the options give a limit."""
    command = sys.executable, "-S", "-c", code
    return start("check", "--time-limit", 60, *options, "--", *command, **more)


def run_python(code, **options):
    done = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, timeout=120, **options
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def assert_refused(done, *fragments):
    """Bad input: exit status 2, no result, and one line that names the cause."""
    assert (done.returncode, done.stdout) == (2, "")
    assert len(done.stderr.splitlines()) == 1, done.stderr
    for fragment in fragments:
        assert fragment in done.stderr


def replay(board, found, start, goal):
    """Walk the route under the rules, and return what it costs."""
    cells = [tuple(cell) for cell in found.cells.tolist()]
    assert (cells[0], cells[-1]) == (start, goal)
    assert found.cells.min() >= 0
    held, prices, spells = board.grid[start], [], []
    for here, there in pairwise(cells):
        assert abs(here[0] - there[0]) + abs(here[1] - there[1]) == 1
        if board.grid[there] == BLANK:
            assert board.grid[here] != BLANK
            prices.append(2)
            spells.append(list(there))
        else:
            prices.append(int(board.grid[there] != held))
            held = board.grid[there]
    assert found.step_costs.tolist() == prices
    assert found.spells.tolist() == spells
    assert found.spells.shape == (len(spells), 2)
    return sum(prices)


@by_goal
def fewest_steps(cells, start):
    """Among the cheapest routes."""
    queue, done = [(0, 0, *start, cells[start[0]][start[1]])], set()
    while queue:
        cost, steps, row, column, held = heapq.heappop(queue)
        if (row, column, held) in done:
            continue
        done.add((row, column, held))
        yield (row, column), steps
        for r, c in (row, column + 1), (row + 1, column), (row, column - 1), (row - 1, column):
            if not (0 <= r < len(cells) and 0 <= c < len(cells[0])):
                continue
            if (colour := cells[r][c]) != BLANK:
                heapq.heappush(queue, (cost + (colour != held), steps + 1, r, c, colour))
            elif cells[row][column] != BLANK:
                for paint in 0, 1:
                    heapq.heappush(queue, (cost + 2 + (paint != held), steps + 1, r, c, paint))


def assert_cheapest_and_shortest(board, found, start, goal):
    assert replay(board, found, start, goal) == found.cost == reference_cost(board, start, goal)
    assert len(found.step_costs) == fewest_steps(board, start, goal)
