from collections.abc import Callable
from typing import final

from ..board import Board, SparseBoard

@final
class Scanner:
    def __init__(
        self,
        on_cell: Callable[[int, int, int, int], object] | None = None,
        *,
        sparse: bool | None = False,
    ) -> None: ...
    @property
    def has_every_cell(self) -> bool: ...
    @property
    def has_ended(self) -> bool: ...
    def feed(self, text: str) -> None: ...
    def finish(self) -> None: ...
    def board(self) -> Board | SparseBoard: ...
