"""The clock: one contender going round its boards, inside a worker."""

import importlib
import itertools
import time
from collections.abc import Callable, Sequence
from typing import Any

import psutil

from .contender import Contender
from .memory import peak_resident_bytes

HEARTBEAT_SECONDS = 0.05
_WARM_UP_SECONDS = 0.05
_SHORTEST_RUN_SECONDS = 0.002  # or waking the process would weigh on it


class Runner:
    """It calls `beat` between boards, so that a long run is not taken for a hang."""

    def __init__(self, contender: Contender, boards: Sequence[Any], beat: Callable[[], None]):
        for module in contender.imports:
            importlib.import_module(module)
        self._contender, self._boards, self._send_beat = contender, boards, beat
        self._prepared: list[Any] = []
        self._last_beat = time.perf_counter()
        self._bytes_before = psutil.Process().memory_info().rss
        self._peak_bytes = 0

    def run(self, warm_up: bool) -> tuple[list[float], list[object], tuple[int, int]]:
        seconds, answers = [], []
        enough_at = time.perf_counter() + (_WARM_UP_SECONDS if warm_up else _SHORTEST_RUN_SECONDS)
        for index in itertools.cycle(range(len(self._boards))):
            elapsed, answer = self._search(index)
            seconds.append(elapsed)
            answers.append(answer)
            lap_ended = index == len(self._boards) - 1
            late = time.perf_counter() > enough_at
            if (lap_ended or late) if warm_up else (lap_ended and late):
                break
        return seconds, answers, (self._peak_bytes, max(0, self._peak_bytes - self._bytes_before))

    def _search(self, index: int) -> tuple[float, object]:
        contender = self._contender
        if index == len(self._prepared):
            self._prepared.append(contender.prepare(self._boards[index]))
        given = contender.renew(self._prepared[index])
        self._beat()
        began = time.perf_counter()
        result = contender.search(given)
        elapsed = time.perf_counter() - began
        self._peak_bytes = self._peak_bytes or peak_resident_bytes()
        self._beat()
        return elapsed, contender.read(given, result)

    def _beat(self) -> None:
        if time.perf_counter() > self._last_beat + HEARTBEAT_SECONDS:
            self._send_beat()
            self._last_beat = time.perf_counter()
