"""The one estimator, behind every time, speed-up, error bar and verdict.

Noise only ever adds time, so a contender's typical time is the geometric mean of the faster half
of its runs. The interval is Yuen's for trimmed means, on the logarithms.
"""

import math
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

# Student's t at 97.5%, by degrees of freedom. Between entries, the larger value is taken.
_STUDENT = {1: 12.71, 2: 4.31, 3: 3.19, 4: 2.78, 5: 2.58, 6: 2.45, 7: 2.37, 8: 2.31}
_STUDENT |= {10: 2.23, 15: 2.14, 20: 2.09, 30: 2.05, 60: 2.01}
_FEWEST_KEPT = 3
_QUARTILES_APART = 1.35  # in standard deviations
# What no number of runs can show: a process's luck in memory, and the drift of a machine.
WITHIN_A_RACE, BETWEEN_RACES = 1.05, 1.15


class Estimate(NamedTuple):
    """With the ends of its 95% interval, which takes two runs."""

    value: float
    low: float | None = None
    high: float | None = None

    def scaled(self, factor: float) -> "Estimate":
        value, low, high = self
        return Estimate(value * factor, low and low * factor, high and high * factor)

    def is_above(self, bound: float) -> bool:
        return self.low is not None and self.low > bound

    def is_below(self, bound: float) -> bool:
        return self.high is not None and self.high < bound


class LogTime(NamedTuple):
    """The logarithm of a typical time."""

    mean: float
    variance: float  # of that mean
    freedom: int


def log_time(samples: Sequence[float]) -> LogTime:
    logs = sorted(map(math.log, samples))
    count = len(logs)
    kept = logs[: _kept(count)]
    if count == 1:
        return LogTime(logs[0], 0, 0)
    winsorized = kept + [kept[-1]] * (count - len(kept))
    centre = fmean(winsorized)
    squares = sum((each - centre) ** 2 for each in winsorized)
    return LogTime(fmean(kept), squares / len(kept) / (len(kept) - 1), len(kept) - 1)


def log_time_of_summary(best: float, median: float, spread: float, runs: int) -> LogTime:
    """For a saved row that has no samples. The faster half lies between the best and the median."""
    freedom = _kept(runs) - 1
    mean = (math.log(best) + math.log(median)) / 2
    return LogTime(mean, (math.log1p(spread) / _QUARTILES_APART) ** 2 / (freedom + 1), freedom)


def typical(times: Sequence[LogTime]) -> Estimate:
    """In seconds, as the geometric mean over the kinds of board."""
    return _estimate(fmean(time.mean for time in times), times, len(times), WITHIN_A_RACE)


def ratio(
    times: Sequence[LogTime], others: Sequence[LogTime], drift: float = WITHIN_A_RACE
) -> Estimate:
    """The first typical time over the second. Both have an entry for each kind of board.

    >>> found = ratio([log_time([2.0, 2.1, 2.3])], [log_time([1.0, 1.1, 1.05])])
    >>> print("{:.1f}, from {:.1f} to {:.1f}".format(*found))
    2.0, from 1.6 to 2.5
    """
    centre = fmean(time.mean - other.mean for time, other in zip(times, others, strict=True))
    return _estimate(centre, [*times, *others], len(times), drift)


def _estimate(centre: float, terms: Sequence[LogTime], kinds: int, drift: float) -> Estimate:
    freedom = min(term.freedom for term in terms)  # the cautious choice
    if freedom < 1:
        return Estimate(math.exp(centre))
    student = _STUDENT[max(entry for entry in _STUDENT if entry <= freedom)]
    error = math.sqrt(sum(term.variance for term in terms)) / kinds
    reach = math.hypot(student * error, math.log(drift))
    return Estimate(math.exp(centre), math.exp(centre - reach), math.exp(centre + reach))


def _kept(runs: int) -> int:
    return min(runs, max(_FEWEST_KEPT, (runs + 1) // 2))
