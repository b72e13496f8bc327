import pytest

from fastboard.judge.hunt import investigate
from fastboard.judge.shrink import MOST_RUNS, shrink
from fastboard.judge.suites import suite_cases
from fastboard.judge.verdict import Run, Verdict


@pytest.mark.parametrize(
    ("source", "mistake"),
    [
        ("jumps", "FIRST_CELL_IS_START"),
        ("jumps", "BLANK_GOAL_UNREACHABLE"),
        ("jumps", "NO_CORNER_JUMP"),
        ("depth_first", "FREE_EXIT"),
        ("depth_first", "PAINT_STAYS"),
        ("depth_first", "CASTS_TWICE"),
        ("queue", "CLOSES_ON_SIGHT"),
    ],
)
def test_a_full_size_failure_shrinks_to_ten_cells(build, program_of, source, mistake):
    program = program_of(build(source, mistake))
    runs = map(program.run, reversed(suite_cases(0)))
    first = next(run for run in runs if run.verdict == Verdict.WRONG_ANSWER)
    small = shrink(first, program.run)
    assert small.verdict == Verdict.WRONG_ANSWER
    assert len(small.case.lines) <= 10 < len(first.case.lines)
    assert (0, 0) in [line[:2] for line in small.case.lines]


def test_shrinking_keeps_the_order_and_a_fixed_number_of_runs():
    case = suite_cases(0)[15]
    seen = []

    def fails_when_large(candidate):
        seen.append(candidate)
        verdict = Verdict.WRONG_ANSWER if len(candidate.lines) > 800 else Verdict.ACCEPTED
        return Run(candidate, verdict, b"", b"", 0)

    small = shrink(Run(case, Verdict.WRONG_ANSWER, b"", b"", 0), fails_when_large).case
    assert len(seen) == MOST_RUNS
    assert 800 < len(small.lines) < 850
    colours = iter(line[2] for line in case.lines)
    assert all(line[2] in colours for line in small.lines)


def test_a_slow_program_gets_few_large_boards():
    large = []

    class Slow:
        def run(self, case):
            large.extend([case] * (len(case.lines) > 200))
            verdict = Verdict.WRONG_ANSWER if len(case.lines) > 800 else Verdict.ACCEPTED
            return Run(case, verdict, seconds=0.9)

    first = Slow().run(suite_cases(0)[15])
    assert investigate(Slow(), first).run.verdict == Verdict.WRONG_ANSWER
    assert 10 < len(large) < 30
