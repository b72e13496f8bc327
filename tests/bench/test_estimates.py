"""The estimator, by simulation."""

import math

import numpy as np
import pytest

from fastboard.bench.estimates import (
    _STUDENT,
    BETWEEN_RACES,
    WITHIN_A_RACE,
    log_time,
    ratio,
    typical,
)
from fastboard.bench.timing import FEWEST_RUNS, take_turns

TRIALS = 1000


def stalls(share, longest):
    """A sharp floor, and some runs that waited for a core: what a shared host's samples show."""
    return lambda random, shape: (
        random.lognormal(0, 0.03, shape)
        * np.where(random.random(shape) < share, random.uniform(1, longest, shape), 1)
    )


def spells(random, shape):
    """The core slows by half for about ten runs at a time, a fifth of the time."""
    is_slow, factors = random.random(shape[0]) < 0.2, []
    for chances in random.random(shape[::-1]):
        factors.append(1 + is_slow)
        is_slow = np.where(is_slow, chances > 0.1, chances < 0.025)
    return np.transpose(factors)


NOISES = {
    "slight": lambda random, shape: random.lognormal(0, 0.02, shape),
    "even": lambda random, shape: random.lognormal(0, 0.15, shape),
    "heavy": lambda random, shape: random.lognormal(0, 0.5, shape),
    "one-sided": lambda random, shape: 1 + random.exponential(0.5, shape),
    "stalls": stalls(0.3, 4),
    "long runs' stalls": stalls(0.3, 1.3),
    "a process's luck": lambda random, shape: (
        random.lognormal(0, 0.01, shape) * random.lognormal(0, 0.015, (shape[0], 1))
    ),
}


def estimates(noise, runs, slowdown=1, drift=WITHIN_A_RACE, shared=1):
    random = np.random.default_rng(0)
    ours, theirs = (shared * NOISES[noise](random, (TRIALS, count)) for count in runs)
    pairs = zip((slowdown * ours).tolist(), theirs.tolist(), strict=True)
    return [ratio([log_time(one)], [log_time(other)], drift) for one, other in pairs]


def share_called_different(found):
    return np.mean([each.is_above(1) or each.is_below(1) for each in found])


def default_runs(seconds):
    return len(take_turns({"": lambda: seconds}, 1, None)[""].runs)


@pytest.mark.parametrize("runs", [(3, 3), (7, 7), (7, 41), (41, 41)], ids=str)
@pytest.mark.parametrize("noise", NOISES)
def test_equal_contenders_are_called_different_one_time_in_twenty_at_most(noise, runs):
    assert share_called_different(estimates(noise, runs)) <= 0.05


def test_a_slow_spell_within_a_race_falls_on_both():
    runs = [default_runs(0.002)] * 2
    shared = spells(np.random.default_rng(1), (TRIALS, runs[0]))
    assert share_called_different(estimates("stalls", runs, shared=shared)) <= 0.05


@pytest.mark.parametrize("drift", [WITHIN_A_RACE, BETWEEN_RACES])
@pytest.mark.parametrize(
    ("noise", "seconds"),
    [("even", 0.002), ("one-sided", 0.002), ("stalls", 0.002), ("long runs' stalls", 1)],
)
def test_by_default_half_as_long_again_is_shown_nineteen_times_in_twenty(noise, seconds, drift):
    found = estimates(noise, [default_runs(seconds)] * 2, 1.5, drift)
    assert np.mean([each.is_above(1) for each in found]) >= 0.95
    assert np.mean([each.low <= 1.5 <= each.high for each in found]) >= 0.95


def test_the_figure_is_the_centre_of_its_interval_and_ignores_the_slower_half():
    value, low, high = ratio([log_time([2, 8, 4, 50, 90, 70])], [log_time([1] * FEWEST_RUNS)])
    assert value == pytest.approx(4) == math.sqrt(low * high)
    assert typical([log_time([1, 1]), log_time([4, 4])]).value == pytest.approx(2)


def test_one_run_gives_no_interval():
    assert ratio([log_time([1])], [log_time([1, 2, 3])])[1:] == (None, None)


def test_students_table_is_rounded_up():
    stats = pytest.importorskip("scipy.stats", reason="SciPy is optional")
    for freedom, value in _STUDENT.items():
        assert 0 <= value - stats.t.ppf(0.975, freedom) < 0.01
