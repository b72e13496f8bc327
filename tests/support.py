"""Boards and helpers that several test modules use."""

import random
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import fastboard

ROOT = Path(__file__).parent.parent
SAMPLE = "5 7\n1 1 0\n1 2 0\n2 2 1\n3 3 1\n3 4 0\n4 4 1\n5 5 0\n"
BLOCKED_SAMPLE = "5 5\n1 1 0\n1 2 0\n2 2 1\n3 3 1\n5 5 0\n"
TILE_EDGE_SIDES = (1, 2, 15, 16, 17, 31, 32, 33, 100)

JUDGE_FILES = sorted((ROOT.parent / "shared" / "noip2017").glob("*.in"))
needs_judge_data = pytest.mark.skipif(
    not JUDGE_FILES, reason="the contest's data is not in ../shared/noip2017"
)
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's process controls")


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


def reference_map(board, start):
    costs = [fastboard.reference.solve(board, start, goal) for goal in np.ndindex(board.shape)]
    return np.reshape(costs, board.shape)


def command_line(*words):
    return [sys.executable, "-m", "fastboard", *map(str, words)]


def run(*words, stdin="", **options):
    return subprocess.run(
        command_line(*words), input=stdin, capture_output=True, encoding="utf-8", **options
    )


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
