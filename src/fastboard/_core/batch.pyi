from typing import final

from ..board.arrays import Cell, Grid, Integers
from ..search.threads import Together
from . import Kernel

def make_way() -> None: ...

@final
class Batcher:
    def __init__(
        self, tiled: Kernel, other: Kernel, trusted: bool, together: Together | None
    ) -> None: ...
    def cancel(self) -> None: ...
    def solve(self, group: tuple[list[tuple[Grid, Cell, Cell]], Integers]) -> None: ...
