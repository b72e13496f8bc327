from collections.abc import Callable
from types import TracebackType
from typing import Self

from typing_extensions import disjoint_base

class Cancelled(Exception): ...

@disjoint_base
class Team:
    on_check: Callable[[], object] | None
    def __init__(
        self,
        threads: int | None = None,
        eager: bool = False,
        on_round: Callable[[int], object] | None = None,
    ) -> None: ...
    def __enter__(self) -> Self: ...
    def __exit__(
        self, kind: object, error: BaseException | None, traceback: TracebackType | None
    ) -> None: ...
    @property
    def is_eager(self) -> bool: ...
    @property
    def threads(self) -> int: ...
    def cancel(self) -> None: ...
