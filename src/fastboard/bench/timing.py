"""Timing contenders in turns."""

import statistics
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from .contender import Failure

FEWEST_RUNS, MOST_RUNS = 7, 41
_ENOUGH_SECONDS = 1.0


@dataclass
class Timing:
    runs: list[float] = field(default_factory=list)  # each one's mean seconds a board
    failure: Failure | None = None

    @property
    def spread(self) -> float:
        """The interquartile range, as a share of the median."""
        if len(self.runs) < 2:
            return 0.0
        low, median, high = statistics.quantiles(self.runs, method="inclusive")
        return (high - low) / median


def take_turns(
    runs: Mapping[str, Callable[[], float]], boards: int, repeat: int | None
) -> dict[str, Timing]:
    """Each function makes one run. By turns, a slow spell of the machine falls on all alike.

    With no `repeat`, a slow contender has fewer runs than a quick one.
    """
    timings = {name: Timing() for name in runs}

    def is_due(timing: Timing) -> bool:
        has_had_enough = sum(timing.runs) * boards > _ENOUGH_SECONDS
        wanted = repeat or (FEWEST_RUNS if has_had_enough else MOST_RUNS)
        return timing.failure is None and len(timing.runs) < wanted

    while due := [name for name in runs if is_due(timings[name])]:
        for name in due:
            try:
                timings[name].runs.append(runs[name]())
            except Failure as failure:
                timings[name] = Timing(failure=failure)
    return timings
