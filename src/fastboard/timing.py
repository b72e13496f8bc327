"""Timing solvers side by side, with their answers checked."""

import math
import platform
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TypeVar

_Answer = TypeVar("_Answer")


class Disagreement(ValueError):
    """Two solvers gave different answers, so their times mean nothing."""


def best_times(
    contenders: Mapping[str, Callable[[], _Answer]], seconds: float = 0.5, least_rounds: int = 1
) -> tuple[dict[str, float], _Answer]:
    """Each contender's best time, and the answer that all of them gave in every run.

    They take turns, so that a slow spell of the machine falls on all alike. Each runs
    until it has had `seconds` and `least_rounds`.
    """
    best = dict.fromkeys(contenders, math.inf)
    spent = dict.fromkeys(contenders, 0.0)
    answers: dict[str, _Answer] = {}
    rounds = 0
    while due := [name for name in contenders if rounds < least_rounds or spent[name] < seconds]:
        for name in due:
            began = time.perf_counter()
            answers[name] = contenders[name]()
            elapsed = time.perf_counter() - began
            best[name], spent[name] = min(best[name], elapsed), spent[name] + elapsed
            if any(answer != answers[name] for answer in answers.values()):
                raise Disagreement(f"the answers differ: {answers}")
        rounds += 1
    return best, next(iter(answers.values()))


def processor_name() -> str:
    # On Linux, platform.processor gives the architecture at most.
    details = Path("/proc/cpuinfo")
    for line in details.read_text().splitlines() if details.exists() else []:
        if line.startswith("model name"):
            return line.partition(":")[2].strip()
    return platform.processor() or platform.machine()
