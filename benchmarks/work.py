"""What a scenario is made of: work to be timed or weighed, and the figures that come of it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from types import ModuleType
from typing import Any, NamedTuple, TypeAlias

from fastboard.bench.answers import plain_answer
from fastboard.bench.contender import Contender
from fastboard.bench.estimates import Estimate

# It is given the package, which may be another build's, and one of the work's inputs.
Call: TypeAlias = Callable[[ModuleType, Any], Any]
NOT_COMPARED = "not compared"  # the answer of a rival that does other work


class RaceFailed(Exception):
    """A contender was wrong or did not finish, so there is no figure."""


class Figure(NamedTuple):
    """A line of the table. With no estimate, its detail says why."""

    title: str
    estimate: Estimate | None
    unit: str = "×"
    least: float | None = None
    most: float | None = None
    detail: str = ""


class Faster(NamedTuple):
    """Asks for one call's speed over another's, both in this checkout."""

    call: str
    than: str
    least: float | None = None
    scale: float = 1  # for a rival that is timed on only a part of the work


class Longer(NamedTuple):
    """Asks for one call's time over another's."""

    call: str
    than: str
    most: float | None = None


@dataclass(frozen=True)
class Work:
    """Calls that give the same answers. A time is the geometric mean over the inputs.

    A rival that is timed on a part of the work answers with the start of the calls' list.
    """

    name: str
    inputs: Sequence[Any]
    calls: Mapping[str, Call]  # timed in both builds
    prepare: Call = lambda _package, given: given  # off the clock; the calls get its result
    read: Callable[[Any], object] = plain_answer  # the part of a result that is compared
    repeat: int = 15
    rivals: Mapping[str, Call | Contender] = field(default_factory=dict)  # only in this checkout
    ratios: Sequence[Faster | Longer] = ()
    most_seconds: float | None = None


class Weighing(NamedTuple):
    """The resident memory that each of some calls adds. They give the same answer."""

    name: str
    given: Any
    calls: Mapping[str, Call]
    most_megabytes: float | None = None


# It is given `shrink`, by which it divides its sides and counts.
Scenario: TypeAlias = Callable[[int], Iterator[Work | Weighing | Figure]]
