"""Who takes part in a race, at each task and on each kind of board."""

import shlex
from collections.abc import Mapping, Sequence
from typing import Any

from .._core.kernels import check_kernel, kernels
from .._core.runtime.cores import usable_cores
from .._core.runtime.quotas import free_memory
from ..board.arguments import whole_number
from ..choices import each_checked
from ..errors import InputError
from . import solvers
from .checking import TASKS
from .driver import Driver, FunctionDriver
from .kinds import BoardKind
from .plan import one_of
from .program_driver import ProgramDriver, our_launch, typed_launch
from .rows import OUR_PROGRAM, REFERENCE, SCIPY
from .solvers import Rival

# Up to here the reference takes seconds, and a second thread has nothing to do.
_MOST_SMALL_CELLS = 512**2
_BYTES_A_BOARD = 500  # beside its cells: the array, its answer and its times
_GRAPH_BYTES_A_CELL = 48  # of SciPy's, where every cell is coloured


class Lineup:
    """Each contender's driver, which lasts from one kind of board to the next."""

    def __init__(
        self,
        kinds: list[BoardKind],
        tasks: Any,
        against: Any,
        kernel: Any,
        threads: Any,
        command: Sequence[str],
    ) -> None:
        self.tasks = each_checked(tasks, one_of("task", list(TASKS))) or ["solve"]
        self._threads = each_checked(threads, lambda count: whole_number("threads", count, 1))
        chosen = each_checked(kernel, _kernel)
        if isinstance(command, str):
            raise TypeError(f"command must be a list of words, not {command!r}")
        command = list(map(str, command))
        rivals = _named(against)
        functions = [rival for rival in rivals.values() if not solvers.is_program(rival)]
        self.has_programs = bool(command) or len(functions) < len(rivals)
        if self.has_programs:
            _check_for_programs(kinds, self.tasks)
        elif against is None:
            rivals = _named(self._usual_rivals(kinds))
        self._kernels: list[str] = []
        # A call within a process is no fair rival to a whole process, so it must be asked for.
        if not self.has_programs or functions or self._threads or chosen:
            self._kernels = [name for name in kernels() if not chosen or name in chosen]
        self._ours: dict[tuple[str, str, int], Driver] = {}
        self._rivals = {
            task: {name: solvers.rival_driver(task, name, each) for name, each in rivals.items()}
            for task in self.tasks
        }
        if self.has_programs:
            self._rivals["solve"][OUR_PROGRAM] = ProgramDriver(our_launch(), is_users=False)
        if command:
            name = shlex.join(command)
            if solvers.is_our_name(name) or name in rivals:
                name += " (given)"
            self._rivals["solve"][name] = ProgramDriver(typed_launch(command), is_users=True)

    def require_baseline(self, name: str, kinds: list[BoardKind]) -> None:
        everywhere = list(self.drivers(self.tasks[0], kinds[0]))  # larger boards only add to them
        if name not in everywhere:
            choices = ", ".join(map(repr, everywhere))
            raise InputError(f"the baseline {name!r} is not in the race; choose from {choices}")

    def require_memory(self, kind: BoardKind, count: int) -> None:
        """For the boards alone, with their copies. What a search takes is its own affair."""
        drivers = self.drivers(self.tasks[0], kind)
        functions = [each for each in drivers.values() if isinstance(each, FunctionDriver)]
        copies = 1 + sum(not each.shares(count * kind.cells) for each in functions)
        needed = count * copies * (kind.cells + _BYTES_A_BOARD)
        if SCIPY in drivers:
            needed += int(count * kind.cells * _GRAPH_BYTES_A_CELL * (kind.density or 0) ** 2)
        if needed > (free := free_memory()):
            raise InputError(
                f"{count:,} of {kind}, as the contenders hold them, take {needed // 10**6:,} MB, "
                f"past the limit of {free // 10**6:,} MB of free memory; "
                "race fewer boards, smaller ones or fewer contenders"
            )

    def require_imports(self) -> None:
        for driver in self._rivals[self.tasks[0]].values():
            if isinstance(driver, FunctionDriver):
                driver.require_import()

    def drivers(self, task: str, kind: BoardKind) -> dict[str, Driver]:
        slowest_first = self._kernels[::-1]
        ours = [(kernel, count) for count in self._threads or [1] for kernel in slowest_first]
        if ours and not self._threads and usable_cores() > 1 and kind.cells > _MOST_SMALL_CELLS:
            ours.append((self._kernels[0], 2))
        drivers = dict(self._rivals[task])
        for kernel, count in ours:
            new = FunctionDriver(solvers.kernel_contender(task, kernel, count))
            name = solvers.kernel_row_name(kernel, count)
            drivers[name] = self._ours.setdefault((task, kernel, count), new)
        return drivers

    def close(self) -> None:
        """Ends every driver's process."""
        rivals = (each for drivers in self._rivals.values() for each in drivers.values())
        for driver in *self._ours.values(), *rivals:
            driver.close()

    def _usual_rivals(self, kinds: list[BoardKind]) -> list[str]:
        rivals = [SCIPY] if solvers.has_scipy() else []
        if self.tasks == ["solve"] and kinds[-1].cells <= _MOST_SMALL_CELLS:
            rivals.append(REFERENCE)
        return rivals


def _check_for_programs(kinds: list[BoardKind], tasks: list[str]) -> None:
    for task in tasks:
        solvers.require_solve(task, "a program")
    for kind in kinds:
        if not kind.is_square:
            raise InputError(f"contest text is square, so a program cannot race on {kind}")


def _kernel(name: Any) -> str:
    check_kernel(name)
    return str(name)


def _named(against: Any) -> Mapping[str, Rival]:
    if isinstance(against, Mapping):
        return against
    words = each_checked(against, lambda word: word)
    if not all(isinstance(word, str) for word in words):
        raise TypeError('give each function a name: against={"name": function}')
    return {word: word for word in words}
