from typing import Self, final

from typing_extensions import disjoint_base

from ..aliases import Array, Grid, Integers
from ..runtime.team import Team

@disjoint_base
class Source:
    @property
    def count(self) -> int: ...
    @property
    def owner(self) -> Array: ...
    @property
    def shape(self) -> tuple[int, int]: ...
    def colours(self, cells: Integers) -> Grid: ...
    def check_rest(self, team: Team) -> None: ...
    def end_call(self, team: Team, error: BaseException | None) -> None: ...

@final
class ArraySource(Source):
    def __init__(
        self, cells: Array, is_valid: bool = False, check_all: bool = True, block_shift: int = 0
    ) -> None: ...

@final
class RandomSource(Source):
    def __init__(
        self,
        shape: tuple[int, int],
        density: float,
        yellow: float,
        solvable: bool,
        coloured: Integers,
        seeds: range | Integers,
        block_shift: int = 0,
    ) -> None: ...
    def only_board(self) -> Self: ...
    def fill_window(self, cells: Grid, top: int, left: int, team: Team) -> None: ...
    def fill(self, cells: Grid, team: Team) -> None: ...

@final
class ListedSource(Source):
    def __init__(self, shape: tuple[int, int], cells: Array) -> None: ...
