"""The compiled code, and the choice among its kernels."""

import contextlib

from .flat import FlatKernel
from .kernel import Kernel, has_avx2

# On a thinner board most of each tile is empty.
_THINNEST_TILED_BOARD = 8

KERNELS: dict[str, type[Kernel]] = {}
if has_avx2():
    with contextlib.suppress(ModuleNotFoundError):  # the compiler could not build it
        from .tiles import TileKernel

        KERNELS["avx2"] = TileKernel
KERNELS["flat"] = FlatKernel


def kernels() -> list[str]:
    """The names of the kernels that run on this processor, fastest first.

    >>> kernels()[-1]
    'flat'
    """
    return list(KERNELS)


def check_kernel(name: str | None) -> None:
    if name is not None and name not in kernels():
        raise ValueError(f"no kernel {name!r} runs here; choose from {', '.join(KERNELS)}")


def kernel_for(name: str | None, shape: tuple[int, ...]) -> type[Kernel]:
    if name is None:
        return FlatKernel if min(shape) < _THINNEST_TILED_BOARD else KERNELS.get("avx2", FlatKernel)
    check_kernel(name)
    return KERNELS[name]
