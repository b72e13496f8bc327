"""The clock: one contender going round its boards, inside a worker."""

import time
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from .answers import condensed
from .contender import Contender
from .journal import Journal
from .resident import MemoryUse, memory_used
from .variants import SeenBoards

_WARM_UP_SECONDS = 0.05
_SHORTEST_RUN_SECONDS = 0.002  # or waking the process would weigh on it
_MOST_CELLS_AHEAD = 2**20


class TimedCall(NamedTuple):
    board: int  # its place among the boards
    variant: int = 0
    is_repeat: bool = False  # it was seen before, since the board has no more variants
    seconds: float | None = None  # None until it returns
    answer: object = None


class Stopwatch:
    """It notes each call as it begins and as it ends, so no failure hides a board or an answer."""

    def __init__(self, contender: Contender, boards: Sequence[Any], journal: Journal) -> None:
        self._contender, self._journal = contender, journal
        self._seen_boards = SeenBoards()
        self.load(boards)

    def load(self, boards: Sequence[Any]) -> None:
        self._boards = boards
        self._prepared: dict[int, Any] = {}
        self._next_variants = [0] * len(boards)

    def ask(self, board: Any) -> object:
        """The whole answer, off the clock."""
        if self._contender.is_users:
            self._seen_boards.add(board)
        prepared = self._contender.prepare(board)
        return self._contender.read(prepared, self._contender.search(prepared))

    def weigh(self) -> tuple[MemoryUse, object]:
        """One search of the first board, with what it takes to prepare it, and its answer."""
        prepared = result = None

        def search() -> None:
            nonlocal prepared, result
            prepared = self._contender.prepare(self._boards[0])
            result = self._contender.search(prepared)

        return memory_used(search), condensed(self._contender.read(prepared, result))

    def run(self, warm_up: bool) -> None:
        """Whole passes over the boards, but a warm-up is brief and may stop after one board."""
        enough_at = time.perf_counter() + (_WARM_UP_SECONDS if warm_up else _SHORTEST_RUN_SECONDS)
        while True:
            for call, given in self._inputs_of_a_pass():
                self._time(call, given)
                if warm_up and time.perf_counter() > enough_at:
                    break
            if warm_up or time.perf_counter() > enough_at:
                return

    def _inputs_of_a_pass(self) -> Iterable[tuple[TimedCall, Any]]:
        """Small variants are made beforehand, or making one would slow the call after it."""
        inputs = map(self._next_input, range(len(self._boards)))
        if self._contender.is_users and sum(map(np.size, self._boards)) <= _MOST_CELLS_AHEAD:
            return list(inputs)
        return inputs

    def _time(self, call: TimedCall, given: Any) -> None:
        search = self._contender.search
        self._journal.add(tuple(call))
        began = time.perf_counter()
        result = search(given)
        seconds = time.perf_counter() - began
        answer = condensed(self._contender.read(given, result))
        self._journal.add(tuple(call._replace(seconds=seconds, answer=answer)))

    def _next_input(self, index: int) -> tuple[TimedCall, Any]:
        board = self._boards[index]
        if not self._contender.is_users:
            if index not in self._prepared:
                self._prepared[index] = self._contender.prepare(board)
            return TimedCall(index), self._prepared[index]
        unseen = self._seen_boards.unseen_variant(board, self._next_variants[index])
        if unseen is None:
            return TimedCall(index, is_repeat=True), board.copy()
        number, grid = unseen
        self._next_variants[index] = number + 1
        return TimedCall(index, number), grid
