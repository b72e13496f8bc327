"""The boards of `check` and of `suite` catch every known mistake, and accept right programs.

Only a wrong answer counts as catching one. MISTAKE_SEEDS=100 tries more seeds.
"""

import io
import os
import subprocess
from functools import cache
from itertools import permutations

import pytest
from support import ROOT, call

from fastboard import reference
from fastboard.formats.strict import load_strict
from fastboard.judge import traps
from fastboard.judge.case import Case
from fastboard.judge.random_cases import telling_cases
from fastboard.judge.suites import check_cases, suite_cases

SEEDS = range(int(os.environ.get("MISTAKE_SEEDS", 2)))

# A habit is an order of the four steps and a direction of search: see programs/trial.h.
FORWARD, BACKWARD = (["".join(order) + way for order in permutations("0123")] for way in "fb")
ANY = FORWARD + BACKWARD
ONE = FORWARD[:1]

TIES = [f"waiting TIE_TO_{rule}" for rule in ("FIRST", "LAST", "RED", "YELLOW")]
BOTH_PAINTS = [
    f"FIRST_PAINT={paint} BY_COLOUR={tables}"
    for paint, tables in (("RED", 0), ("YELLOW", 0), ("!at.held", 0), ("RED", 1), ("YELLOW", 1))
]

# A program is a source, a mistake and settings. Each of these fails on ten cells or fewer.
SMALL_MISTAKES = {
    "jumps FIRST_CELL_IS_START": ONE,
    "jumps START_IS_GOAL_FAILS": ONE,
    "jumps BLANK_GOAL_UNREACHABLE": ONE,
    "jumps JUMP_ONTO_BLANK_GOAL": ONE,
    "jumps NO_CORNER_JUMP": ONE,
    "jumps PREFERS_ABOVE": ONE,
    "jumps PREFERS_LEFT": ONE,
    "depth_first CASTS_TWICE": ANY,
    "depth_first RIGHT_AND_DOWN": ANY,
    "depth_first FREE_EXIT": ANY,
    "depth_first PAINTS_RED": ANY,
    # Paint kept in the grid
    "depth_first PAINT_STAYS": ANY,
    "depth_first PRUNED_PAINT_STAYS": ANY,
    "depth_first WIPES_ON_LEAVING": ANY,
    "depth_first WIPES_UNDERFOOT": ANY,
    "depth_first WIPES_UNDERFOOT PAINTS=2": ANY,
    "depth_first REPAINTS_UNDERFOOT": ANY,
    "depth_first REPAINTS_UNDERFOOT PAINTS=2": ANY,
    "sweeps FIRST_PAINT_KEPT": ANY,
    "waiting FIRST_PAINT_KEPT": ANY,
    "waiting QUEUED_PAINT_KEPT": ANY,
    "waiting LAST_PAINT_KEPT": ANY,
    "waiting LAST_PAINT_KEPT TAKES=CHEAPEST": ANY,
    # A search back from the goal
    "depth_first GOAL_IS_RED": BACKWARD,
    "depth_first GOAL_IS_YELLOW": BACKWARD,
    "depth_first GOAL_LIKE_START": BACKWARD,
    "depth_first ONE_TABLE_FOR_BOTH_PAINTS": BACKWARD,
    "queue ONE_TABLE_FOR_BOTH_PAINTS": BACKWARD,
    **{f"{tie} TAKES={takes}": BACKWARD for tie in TIES for takes in ("OLDEST", "CHEAPEST")},
    **{f"{tie} TAKES=NEWEST": BACKWARD for tie in TIES if "LAST" not in tie},
    # Globals in recursion
    "globals GLOBAL_TARGET": ANY,
    "globals GLOBAL_MOVE": ANY,
    "globals GLOBAL_HELD": ANY,
    "globals GLOBAL_SPELL": ANY,
    "globals GLOBAL_SPELL_CLEARED": ANY,
    # Stopping too soon
    "depth_first CLOSES_ON_SIGHT": ANY,
    "depth_first STOPS_AT_GOAL": ANY,
    "memo REMEMBERS_CUT_SEARCH": ANY,
    "queue CLOSES_ON_SIGHT": ANY,
    "queue CLOSES_WHEN_TAKEN": ANY,
    "queue STOPS_AT_GOAL": ANY,
    "queue STOPS_ON_SIGHT_OF_GOAL": ANY,
    "queue FIRST_SPELL_ON_GOAL": FORWARD,
    "queue LAST_SPELL_ON_GOAL": FORWARD,
    "waiting QUEUES_ONCE": ANY,
    "waiting QUEUES_ONCE MOVES=12": ANY,
    "waiting STOPS_AT_GOAL": ANY,
    "waiting STOPS_AT_GOAL MOVES=12": ANY,
    "waiting CLOSES_ON_SIGHT TAKES=CHEAPEST MOVES=12": ANY,
    "waiting STOPS_ON_SIGHT_OF_GOAL TAKES=CHEAPEST MOVES=12": ANY,
}
# A program that fails at one size fails at every smaller size.
LARGER_MISTAKES = {
    **{f"jumps LACKS_A_MOVE MOVE={move}": ONE for move in range(12)},
    "jumps STEP_CAP": ONE,
    "jumps EDGE_ARRAY": ONE,
    "jumps SHORT_ARRAY": ONE,
    "jumps SMALL_INFINITY": ONE,
    "jumps DROPS_CELL_1000": ONE,
    "sweeps FIXED_ROUNDS SWEEPS=1 ROUNDS=800": ANY,
    "sweeps FIXED_ROUNDS SWEEPS=2 ROUNDS=350": ANY,
    "sweeps FIXED_ROUNDS SWEEPS=4 ROUNDS=120": ANY,
    **{f"queue SHORT_QUEUE CAPACITY=1500000 {paints}": ANY for paints in BOTH_PAINTS},
    "queue SHORT_QUEUE CAPACITY=140000": ANY,
    "waiting SHORT_QUEUE CAPACITY=140000": ANY,
    "waiting SHORT_QUEUE CAPACITY=140000 MOVES=12": ANY,
}
RIGHT = [
    "depth_first NONE MOST_CALLS=100000000",
    "depth_first NONE MOST_CALLS=100000000 PAINTS=2",
    "globals NONE",
    "memo NONE",
    "sweeps NONE",
    "queue NONE",
    "queue NONE FIRST_PAINT=RED BY_COLOUR=1",
    "waiting NONE",
    "waiting NONE MOVES=12",
    "waiting NONE TAKES=NEWEST",
    "waiting STOPS_AT_GOAL TAKES=CHEAPEST",  # Dijkstra's method may
]


@cache
def boards(maker, seed):
    cases = list(maker(seed))
    return cases, "".join(f"{case.text}{case.answer}\n" for case in cases).encode()


def planned_cases(seed):
    """The suite with no random tangle, which might catch a mistake by luck."""
    cases = suite_cases(seed)
    endings = [
        case
        for case in traps.small_cases()
        if case.purpose in {each.purpose for each in cases[8:12]}
    ]
    return [*cases[:8], *endings, *cases[12:19]]


@pytest.fixture
def first_failures(build):
    """For each habit, the first of a seed's cases that the program gets wrong, or None."""

    def tried(program, habits, maker, seed):
        source, mistake, *settings = program.split()
        binary = build(source, mistake, "-DTRIAL", *(f"-D{setting}" for setting in settings))
        cases, text = boards(maker, seed)
        done = subprocess.run([binary, *habits], input=text, capture_output=True, check=True)
        found = (cases[index] if index >= 0 else None for index in map(int, done.stdout.split()))
        return dict(zip(habits, found, strict=True))

    return tried


@pytest.mark.parametrize("program", SMALL_MISTAKES | LARGER_MISTAKES)
def test_a_mistake_is_caught_whatever_the_habits(first_failures, program):
    habits = (SMALL_MISTAKES | LARGER_MISTAKES)[program]
    small = program in SMALL_MISTAKES
    shares = 1 if small else min(7, len(habits))  # a large failure is slow, so seeds share habits
    for seed in SEEDS:
        found = first_failures(program, habits[seed % shares :: shares], suite_cases, seed)
        assert [habit for habit, case in found.items() if case is None] == [], f"seed {seed}"
    if small:
        assert None not in first_failures(program, habits, planned_cases, 0).values()
    # Under other seeds it follows from the suite being among the boards of `check`.
    for habit, case in first_failures(program, habits[::shares], check_cases, 0).items():
        assert case is not None, habit
        assert len(case.lines) <= 10 or not small, habit


@pytest.mark.parametrize("seed", SEEDS)
def test_check_holds_the_suite(seed):
    assert set(suite_cases(seed)) <= set(check_cases(seed))


@pytest.mark.parametrize("mistake", ["NO_PRUNING", "PRUNES_ONLY_DEARER"])
def test_a_search_that_prunes_too_little_runs_out_of_calls(first_failures, mistake):
    program = f"depth_first {mistake} MOST_CALLS=100000000"
    for seed in SEEDS[::2]:
        habit = ANY[seed // 2 * 25 % len(ANY)]
        assert first_failures(program, [habit], suite_cases, seed)[habit] is not None


@pytest.mark.parametrize(
    ("program", "words"),
    [
        ("jumps FIRST_CELL_IS_START", "first cell listed"),
        ("jumps START_IS_GOAL_FAILS", "start is the goal"),
        ("jumps BLANK_GOAL_UNREACHABLE", "blank goal is reached"),
        ("jumps JUMP_ONTO_BLANK_GOAL", "blank goal two cells away"),
        ("jumps NO_CORNER_JUMP", "round corners"),
        ("jumps PREFERS_ABOVE", "cheaper neighbour"),
        ("jumps PREFERS_LEFT", "cheaper neighbour"),
        ("jumps SHORT_ARRAY", "last row"),
        ("jumps SMALL_INFINITY", "nearly 3,000"),
        ("jumps DROPS_CELL_1000", "winding trail"),
        ("jumps EDGE_ARRAY", "directed edges"),
        ("depth_first CASTS_TWICE", "no second spell"),
        ("depth_first RIGHT_AND_DOWN", "must move up"),
        ("depth_first PAINT_STAYS", "paint fades"),
        ("depth_first FREE_EXIT", "leaving a painted cell"),
        ("depth_first WIPES_UNDERFOOT", "its own paint"),
        ("queue CLOSES_ON_SIGHT", "first way found"),
        ("waiting STOPS_AT_GOAL", "more steps is cheaper"),
    ],
)
def test_a_mistake_first_shows_on_the_case_that_names_it(first_failures, program, words):
    (case,) = first_failures(program, ONE, check_cases, 0).values()
    assert words in case.purpose


@pytest.mark.parametrize("program", [*RIGHT, "jumps NONE"])
def test_a_right_program_passes(first_failures, program):
    for seed in SEEDS[::4]:
        habits = ONE if "jumps" in program else [FORWARD[seed * 7 % 24], BACKWARD[seed * 5 % 24]]
        assert first_failures(program, habits, check_cases, seed) == dict.fromkeys(habits)


def test_the_command_saves_a_true_counterexample(build, tmp_path):
    binary, saved = build("depth_first", "WIPES_UNDERFOOT"), tmp_path / "failing.in"
    done = call("check", "--time-limit", 60, "-o", saved, "--", binary)
    assert done.returncode == 1 and "wrong answer" in done.stdout
    printed = subprocess.run([binary], input=saved.read_bytes(), capture_output=True).stdout
    assert int(printed) != reference.solve(load_strict(io.BytesIO(saved.read_bytes())))


def test_the_boards_keep_the_contests_limits_and_most_are_solvable():
    cases = list(check_cases(1))
    for case in cases:
        assert reference.solve(load_strict(io.BytesIO(case.text.encode()))) == case.answer
    assert 0.75 < sum(case.answer >= 0 for case in cases) / len(cases) < 0.98
    assert len(cases) < 1200


@pytest.mark.parametrize("seed", SEEDS)
def test_the_suite_keeps_the_tiers(seed):
    tiers = [(1, 5, 10)] * 6 + [(20, 20, 200)] * 6 + [(100, 100, 1000)] * 8
    for case, (shortest, longest, count) in zip(suite_cases(seed), tiers, strict=True):
        assert shortest <= case.side <= longest and len(case.lines) <= count
        assert reference.solve(load_strict(io.BytesIO(case.text.encode()))) == case.answer


def test_a_board_is_kept_only_for_a_new_situation():
    gap = Case.drawn("", "R.R../...../..R../...../..R.R")
    beside_nothing = gap.with_lines([*gap.lines, (0, 4, 1)])
    beside_a_blank = gap.with_lines([*gap.lines, (1, 3, 1)])
    offered = [gap, gap, beside_nothing, beside_a_blank, traps.WIDE_GAP, traps.WIDE_GAP]
    assert list(telling_cases(offered)) == [gap, beside_a_blank, traps.WIDE_GAP]


def test_every_purpose_is_marked_for_translation():
    sources = "".join(path.read_text("utf-8") for path in ROOT.glob("src/fastboard/judge/*.py"))
    for purpose in {case.purpose for case in boards(check_cases, 0)[0]}:
        assert f'N_("{purpose}")' in "".join(line.strip() for line in sources.splitlines())
