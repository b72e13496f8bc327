"""The ways to settle a level, and the choice among them."""

import contextlib
import importlib
from typing import Literal, TypeAlias, cast

from ...errors import InputError
from ..boards.generator import draw_with
from ..vectors.back_ends import BACK_ENDS
from ..vectors.processor import runs
from .flat import FlatWorkspace
from .workspace import Workspace

KernelName: TypeAlias = Literal["avx512", "avx2", "sse", "neon", "flat"]

KERNELS: dict[str, type[Workspace]] = {}
for _back_end in filter(runs, BACK_ENDS):
    with contextlib.suppress(ModuleNotFoundError):  # the build has warned of it
        _module = importlib.import_module(_back_end.module)
        if not KERNELS:
            draw_with(_module.DRAW_CELLS)
        KERNELS[_back_end.name] = _module.TileWorkspace
KERNELS["flat"] = FlatWorkspace


def kernels() -> list[KernelName]:
    """The names of the kernels that run on this processor, fastest first.

    >>> kernels()[-1]
    'flat'
    """
    return cast("list[KernelName]", list(KERNELS))


def check_kernel(name: str | None) -> None:
    if name is not None and name not in kernels():
        raise InputError(f"no kernel {name!r} runs here; choose from {', '.join(KERNELS)}")
