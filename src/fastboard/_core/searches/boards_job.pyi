from typing import final

from ..aliases import Integers
from ..boards.sources import Source
from .batch import Job
from .query import Query

@final
class BoardsJob(Job):
    costs: Integers
    def add(self, source: Source, query: Query, bytes_held: int = 0) -> None: ...
