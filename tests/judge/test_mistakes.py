"""`check` and the suite catch every known mistake, and accept correct programs."""

import io
import re

import pytest
from support import run

from fastboard import reference
from fastboard.formats.strict import load_strict
from fastboard.judge.boards import check_cases, suite_cases
from fastboard.judge.launch import Launch
from fastboard.judge.program import Program
from fastboard.judge.runner import Runner
from fastboard.judge.verdict import Limits

# The program, its mistake, words from the case that must catch it, and its most cells.
MISTAKES = [
    ("jumps", "FIRST_CELL_IS_START", "first cell listed", 10),
    ("jumps", "BLANK_GOAL_UNREACHABLE", "blank goal is reached", 10),
    ("jumps", "JUMP_ONTO_BLANK_GOAL", "blank goal two cells away", 10),
    ("depth_first", "CASTS_TWICE", "no second spell", 10),
    ("depth_first", "RIGHT_AND_DOWN", "must move up", 10),
    ("queue", "CLOSES_ON_SIGHT", "first way found", 10),
    ("depth_first", "PAINT_STAYS", "paint fades", 10),
    ("depth_first", "FREE_EXIT", "leaving a painted cell", 10),
    ("jumps", "NO_CORNER_JUMP", "round corners", 10),
    ("jumps", "START_IS_GOAL_FAILS", "start is the goal", 1),
    ("jumps", "STEP_CAP", "2,000 steps", 1000),
    ("jumps", "EDGE_ARRAY", "directed edges", 1000),
    ("depth_first", "NO_PRUNING", "must prune", 200),
    ("jumps", "SHORT_ARRAY", "last row", 1000),
    ("jumps", "SMALL_INFINITY", "nearly 3,000", 1000),
    ("jumps", "DROPS_CELL_1000", "winding trail", 1000),
    ("jumps", "PREFERS_ABOVE", "cheaper neighbour", 10),
    ("jumps", "PREFERS_LEFT", "cheaper neighbour", 10),
]


def catches(binary, cases):
    with Runner() as runner:
        program = Program(runner, Launch([binary]), Limits())
        return not all(program.run(case).passed for case in cases)


@pytest.mark.parametrize(("source", "mistake", "purpose", "most_cells"), MISTAKES)
def test_check_and_the_suite_catch(build, source, mistake, purpose, most_cells, tmp_path):
    binary = build(source, mistake)
    done = run("check", "-o", tmp_path / "failing.in", "--", binary)
    assert done.returncode == 1
    assert purpose in done.stdout
    with open(tmp_path / "failing.in", "rb") as file:
        board = load_strict(file)
    assert (board.grid >= 0).sum() <= most_cells
    assert f"Expected: {reference.solve(board)}\n" in done.stdout
    for seed in 0, 1:
        assert catches(binary, suite_cases(seed))


@pytest.mark.parametrize("move", range(12))
def test_every_move_is_needed(build, move):
    binary = build("jumps", "LACKS_A_MOVE", f"-DMOVE={move}")
    assert catches(binary, (case for case in check_cases(0) if "needs a" in case.purpose))
    assert catches(binary, (case for case in suite_cases(0) if "twelve moves" in case.purpose))


@pytest.mark.parametrize("source", ["jumps", "depth_first", "queue"])
def test_correct_programs_pass(build, source):
    done = run("check", "--", build(source))
    assert done.returncode == 0
    assert re.fullmatch(r"accepted: all [\d,]+ boards \(seed 0\)\n", done.stdout)
    assert not catches(build(source), suite_cases(0))


def test_the_boards_keep_the_contests_limits_and_most_are_solvable():
    cases = list(check_cases(1))
    for case in cases:
        assert reference.solve(load_strict(io.BytesIO(case.text.encode()))) == case.answer
    assert 0.75 < sum(case.answer >= 0 for case in cases) / len(cases) < 0.98


@pytest.mark.parametrize("seed", range(5))
def test_the_suite_keeps_the_tiers(seed):
    tiers = [(5, 10)] * 6 + [(20, 200)] * 6 + [(100, 1000)] * 8
    for case, (side, count) in zip(suite_cases(seed), tiers, strict=True):
        assert case.side <= side and len(case.lines) <= count
        assert reference.solve(load_strict(io.BytesIO(case.text.encode()))) == case.answer
