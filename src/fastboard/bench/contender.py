"""What takes part in a race, and how it can fail."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ..board.arrays import Grid


@dataclass(frozen=True)
class Contender:
    """Only `search` is timed."""

    search: Callable[[Any], Any]
    prepare: Callable[[Any], Any] = lambda board: board  # once a board; search gets the result
    read: Callable[[Any, Any], object] = lambda _prepared, result: result  # makes it an answer
    threads: int | None = None
    # The user's code may be wrong, write to its board, or remember its answers.
    is_users: bool = False
    was_given_as_object: bool = False  # then it may rely on the caller's state
    word: str | None = None  # the name that it is imported by


class Failure(Exception):
    def __init__(self, status: str, note: str, board: Grid | None = None) -> None:
        self.status, self.note, self.board = status, note, board

    def __str__(self) -> str:
        return self.note

    @classmethod
    def too_slow(cls, time_limit: float, board: Grid | None = None) -> "Failure":
        return cls("timeout", f"took over {time_limit:.3g} s on one board", board)


class CannotCopy(Failure):
    """The fault lies in the way that the contender was started, so another may be tried."""

    def __init__(self, note: str) -> None:
        super().__init__("error", note)
