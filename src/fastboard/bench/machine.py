"""What a time depends on, besides the code and the board."""

import contextlib
import importlib.metadata
import platform
import sys
from pathlib import Path

from .._core.runtime.cores import most_threads


def processor_name() -> str:
    # On Linux, platform.processor gives the architecture at most.
    details = Path("/proc/cpuinfo")
    for line in details.read_text().splitlines() if details.exists() else []:
        if line.startswith("model name"):
            return line.partition(":")[2].strip()
    return platform.processor() or platform.machine()


def cores() -> int:
    """All that a kernel can be given, whatever OMP_NUM_THREADS makes the default."""
    return most_threads(sys.maxsize)


def machine() -> dict[str, object]:
    system = f"{platform.system()} {platform.machine()}"
    return {"processor": processor_name(), "cores": cores(), "system": system}


def versions() -> dict[str, str]:
    found = {"fastboard": "unknown", "Python": platform.python_version()}
    for name, package in ("fastboard", "fastboard-solver"), ("NumPy", "numpy"), ("SciPy", "scipy"):
        with contextlib.suppress(importlib.metadata.PackageNotFoundError):
            found[name] = importlib.metadata.version(package)
    return found
