"""How a front's team grows and shrinks, on simulated machines of up to 64 cores."""

import random
from collections import Counter

import pytest

from fastboard._core.policy import simulate

ALONE = 2_000_000  # nanoseconds for an epoch on one core
STRETCHES = 600


def run(cores, time_of):
    """The usual size of the team, and the whole time as a share of one thread's."""
    chance = random.Random(cores)

    def with_noise(threads, now):
        return int(time_of(threads, now) * chance.uniform(0.97, 1.03))

    sizes, times = zip(*simulate(cores, STRETCHES, 100_000, with_noise), strict=True)
    return Counter(sizes).most_common(1)[0][0], sum(times) / (ALONE * STRETCHES)


@pytest.mark.parametrize("cores", [2, 3, 8, 12, 64])
def test_a_team_that_pays_takes_every_core(cores):
    size, time = run(cores, lambda threads, _: ALONE / threads + 1000)
    assert size == cores
    assert time < 1.1 / cores + 0.015


@pytest.mark.parametrize("useful", [1, 2, 8])
@pytest.mark.parametrize("penalty", [1, 1.5, 5])
def test_more_cores_than_help_cost_little(useful, penalty):
    def time_of(threads, _):
        return ALONE / min(threads, useful) * (penalty if threads > useful else 1)

    size, time = run(64, time_of)
    assert size == useful
    assert time < 1.1 * run(useful, time_of)[1]


@pytest.mark.parametrize("stall", [3e6, 20e6])
def test_a_busy_machine_is_left_to_one_thread(stall):
    size, time = run(16, lambda threads, _: ALONE + (stall if threads > 1 else 0))
    assert size == 1
    assert time < 1.15


def test_a_team_keeps_the_cores_that_are_free():
    size, time = run(16, lambda threads, _: ALONE / threads + (5e6 if threads > 4 else 0))
    assert size == 4
    assert time < 0.3


def test_a_team_comes_back_when_the_machine_is_free_again():
    def time_of(threads, now):
        return ALONE + 4e6 if threads > 1 and now < 100e6 else ALONE / threads

    assert run(8, time_of)[0] == 8


def test_a_team_is_dismissed_when_the_machine_becomes_busy():
    def time_of(threads, now):
        return ALONE + 4e6 if threads > 1 and now > 20e6 else ALONE / threads

    size, time = run(8, time_of)
    assert size == 1
    assert time < 1
