"""The closing sentences of a race. The last ones are about the user's own solvers."""

from collections.abc import Iterator

from .comparison import INCONCLUSIVE
from .kinds import BoardKind
from .layout import span, times
from .rows import ALL_KERNELS, SCIPY, Row, is_users
from .solvers import has_scipy
from .summary import Summary, at_largest, baseline_in, summaries

_MORE_SAMPLES = "For narrower intervals, give --repeat {runs}{also}, on a quiet machine."
_FAILURES = {"wrong": "was wrong", "error": "met an error", "timeout": "ran out of time"}


def conclusion(rows: list[Row]) -> list[str]:
    sentences = list(_findings(rows))
    is_change_unsure = any(row.get("change") == INCONCLUSIVE for row in rows)
    if is_change_unsure or any(f"is {INCONCLUSIVE} beside" in each for each in sentences):
        runs = 4 * max(row["runs"] for row in rows)
        also = " to both runs" if is_change_unsure else ""
        sentences.append(_MORE_SAMPLES.format(runs=runs, also=also))
    return sentences


def _findings(rows: list[Row]) -> Iterator[str]:
    failures = sum(row["status"] != "ok" for row in rows)
    yield f"{failures} of {len(rows)} rows failed." if failures else "Every answer was right."
    groups = summaries(rows)
    if rows[0]["baseline"] == SCIPY:
        for table in at_largest(groups):
            yield from _ours_over_scipy(table)
    elif not has_scipy():
        yield "To race SciPy too: pip install scipy"
    users = (each for each in groups if is_users(each.rows[0]))
    for task, solver in dict.fromkeys((each.task, each.solver) for each in users):
        yield from _how_it_did(solver, [group for group in groups if group.task == task])


def _ours_over_scipy(table: list[Summary]) -> Iterator[str]:
    """The first kernel, at the fewest and the most threads."""
    raced, scipy = {group.kernel for group in table}, baseline_in(table)
    first = next((kernel for kernel in ALL_KERNELS if kernel in raced), "")
    ratios = {
        group.threads: times(group.speed_up(scipy).value)
        for group in table
        if scipy and group.kernel == first and group.threads and not group.has_failed
    }
    if ratios:
        fewest, most = min(ratios), max(ratios)
        threads = "one thread" if fewest == 1 else f"{fewest} threads"
        line = f"{table[0].task} at {table[0].size}: fastboard on {threads} is "
        line += f"{ratios[fewest]} as fast as SciPy"
        yield f"{line}, and on {most} is {ratios[most]}." if most > fewest else f"{line}."


def _how_it_did(solver: str, groups: list[Summary]) -> Iterator[str]:
    """At the largest size that it finished. A solver that was ever wrong has no speed to tell."""
    own = [group for group in groups if group.solver == solver]
    failed = [row for group in own for row in group.rows if row["status"] != "ok"]
    wrong = [row for row in failed if row["status"] == "wrong"]
    finished = {group.size: group for group in own if not (group.has_failed or wrong)}
    for table in at_largest([group for group in groups if group.size in finished]):
        mine = finished[table[0].size]
        if clauses := [_beside(mine, other) for other in _yardsticks(table) if other is not mine]:
            yield f"{solver} at {mine.task}, {mine.size}, {', and '.join(clauses)}."
    if failed:
        row = (wrong or failed)[0]
        yield f"{solver} {_FAILURES[row['status']]} at {row['task']}, {BoardKind.of(row)}."


def _yardsticks(table: list[Summary]) -> list[Summary]:
    """The baseline, and the fastest of our kernels."""
    ours = [group for group in table if group.kernel and not group.has_failed]
    baseline = baseline_in(table)
    fastest = min(ours, key=lambda group: group.time().value, default=None)
    return list(filter(None, [baseline] if fastest is baseline else [baseline, fastest]))


def _beside(mine: Summary, other: Summary) -> str:
    name = f"fastboard's {other.solver}" if other.kernel else other.solver
    speed_up, slowdown = mine.speed_up(other), other.speed_up(mine)
    if speed_up.is_above(1):
        return f"is {times(speed_up.value)} as fast as {name} ({span(speed_up[1:])})"
    if slowdown.is_above(1):
        return f"takes {times(slowdown.value)} as long as {name} ({span(slowdown[1:])})"
    ends = span(speed_up[1:]) or "from one run"
    return f"is {INCONCLUSIVE} beside {name} ({times(speed_up.value)} as fast; {ends})"
