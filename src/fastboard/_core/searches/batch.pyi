from collections.abc import Callable, Iterable
from typing import final

from typing_extensions import disjoint_base

from ..boards.sources import Source
from ..kernels.workspace import Workspace
from ..runtime.team import Team

@final
class Searcher:
    def __init__(self, team: Team, kernel: str | None = None) -> None: ...
    @property
    def team(self) -> Team: ...
    def workspace(self, source: Source) -> Workspace: ...

@disjoint_base
class Job:
    @property
    def count(self) -> int: ...

@final
class Call(Job):
    def __init__(self, function: Callable[..., object], *arguments: object) -> None: ...

def run_jobs(
    jobs: Iterable[Job],
    team: Team,
    kernel: str | None = None,
    on_done: Callable[[int], object] | None = None,
) -> None: ...
