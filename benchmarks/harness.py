"""What the targets and the race against a commit share: work, its timing, and the table."""

import argparse
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from statistics import geometric_mean
from types import ModuleType
from typing import Any, NamedTuple

import fastboard
from fastboard.bench.contender import Contender, answer_of
from fastboard.bench.machine import processor_name
from fastboard.bench.timing import Timing, race

TIME_LIMIT = 900

# It is given the package, which may be another commit's, and one of the work's inputs.
Call = Callable[[ModuleType, Any], Any]


@dataclass(frozen=True)
class Work:
    """Calls that give the same answers. Works of one name share a geometric mean."""

    name: str
    inputs: Sequence[Any]
    calls: Mapping[str, Call]
    prepare: Call = lambda _package, given: given
    read: Callable[[Any], object] = answer_of
    repeat: int = 7  # 1 is for work so long that a warm-up would add nothing

    def contender(
        self, call: str, package: Callable[[], ModuleType] = lambda: fastboard
    ) -> Contender:
        return Contender(
            lambda prepared: self.calls[call](*prepared),
            lambda given: (package(), self.prepare(package(), given)),
            lambda _prepared, result: self.read(result),
        )

    def contenders(self) -> dict[str, Contender]:
        return {call: self.contender(call) for call in self.calls}


class Target(NamedTuple):
    work: str
    figure: float
    bound: float
    at_most: bool = False
    detail: str = ""


class RaceFailed(Exception):
    """A contender was wrong or did not finish, so there is no figure."""


def checked_race(
    contenders: Mapping[str, Contender], inputs: Sequence[Any], repeat: int
) -> dict[str, Timing]:
    timings = race(contenders, inputs, repeat=repeat, time_limit=TIME_LIMIT, warm_up=repeat > 1)
    for name, timing in timings.items():
        if timing.status != "ok":
            raise RaceFailed(f"{name}: {timing.note}")
    return timings


def best_seconds(
    works: Iterable[Work], peers: Mapping[str, Contender] = {}
) -> dict[str, dict[str, float]]:
    """By the work's name and then the call's or peer's: the best time for one input."""
    runs: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for work in works:
        timings = checked_race({**peers, **work.contenders()}, work.inputs, work.repeat)
        for call, timing in timings.items():
            runs[work.name][call].append(min(timing.runs))
    return {
        name: {call: geometric_mean(times) for call, times in calls.items()}
        for name, calls in runs.items()
    }


def speed_up(work: str, times: Mapping[str, float], ours: str, over: str, bound: float) -> Target:
    return Target(work, times[over] / times[ours], bound, False, against(times[ours], times[over]))


def time_ratio(work: str, ours: float, theirs: float, bound: float) -> Target:
    return Target(work, ours / theirs, bound, True, against(ours, theirs))


def against(ours: float, theirs: float) -> str:
    return f"{duration(ours)} against {duration(theirs)}"


def duration(seconds: float) -> str:
    units = ("s", 1), ("ms", 1e3), ("µs", 1e6), ("ns", 1e9)
    unit, scale = next((each for each in units if seconds * each[1] >= 1), units[-1])
    return f"{float(f'{seconds * scale:.3g}'):g} {unit}"


def parser(description: str | None, groups: Iterable[str]) -> argparse.ArgumentParser:
    names = list(groups)

    def group(name: str) -> str:
        if name not in names:
            raise argparse.ArgumentTypeError(f"no group {name}; choose from {', '.join(names)}")
        return name

    made = argparse.ArgumentParser(description=description)
    made.add_argument("groups", nargs="*", type=group, help=f"any of {', '.join(names)}")
    made.add_argument(
        "--shrink",
        type=int,
        choices=(1, 2, 4, 8, 16, 32),
        default=1,
        help="divide sides and counts by this, to try the benchmark itself",
    )
    return made


def print_targets(
    groups: Mapping[str, Callable[[int], Iterable[Target]]], options: argparse.Namespace
) -> None:
    """Exits 1 if a race failed. A miss is only shown, since it may be the machine's."""
    row = partial(print, sep=" | ", end=" |\n", flush=True)
    print(f"{processor_name()}\n")
    row("| Group", "Work", "Measured", "Target", "", "Detail")
    print("|---" * 6 + "|")
    failed = False
    for name in options.groups or groups:
        try:
            for work, figure, bound, at_most, detail in groups[name](options.shrink):
                met = figure <= bound if at_most else figure >= bound
                target = f"{'≤' if at_most else '≥'} {bound}"
                row(f"| {name}", work, f"{figure:.3g}", target, "met" if met else "MISSED", detail)
        except RaceFailed as failure:
            failed = True
            row(f"| {name}", "", "", "", "FAILED", failure)
    sys.exit(failed)
