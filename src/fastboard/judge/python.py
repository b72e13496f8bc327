"""Compiling a Python source, and starting it with or without the installed packages."""

import glob
import os
import re
import site
import sys
from pathlib import Path

from .compiling import Compilation
from .installations import inherited
from .launch import Launch

_COMPILE = "import py_compile, sys; sys.exit(not py_compile.compile(*sys.argv[1:]))"
# -S leaves out the packages, but also exit() and quit(). Compiled code follows a 16-byte header.
_START_WITHOUT_SITE = """
__import__("site").setquit()
del __import__("sys").argv[0]
__file__ = __import__("sys").argv[0]
exec(__import__("marshal").loads(open(__file__, "rb").read()[16:]))
"""
_SYSTEM_PACKAGES = "/usr/lib*/python3*/*-packages", "/usr/local/lib*/python3*/*-packages"
_VARIABLES = "PYTHONHOME", "PYTHONIOENCODING", "PYTHONUTF8"


def build_python(work: Compilation) -> Launch:
    copy = work.copy_as("chess.py")
    if re.match(rb"(.*\n)?[ \t]*#.*coding[:=]", work.data):  # it names its own encoding
        copy.write_bytes(work.data)
    compiled = copy.with_suffix(".pyc")  # its tracebacks name the user's file, not our copy
    work.compile(copy, "-P", "-S", "-c", _COMPILE, copy, compiled, work.source.absolute())
    start = _with_packages if work.allowance.python_packages else _without_packages
    return start(work, [work.compiler, "-B", *work.flags], str(compiled))


def _with_packages(work: Compilation, python: list[str], compiled: str) -> Launch:
    paths = [str(path) for path in (work.home, os.environ.get("PYTHONPATH")) if path]
    environment = inherited(_VARIABLES) | {
        "PYTHONPATH": os.pathsep.join(paths),
        "PYTHONUSERBASE": site.getuserbase(),
    }
    packages = sys.path if sys.flags.safe_path else sys.path[1:]  # not the folder that we run in
    return work.launch([*python, compiled], environment, map(Path, packages))


def _without_packages(work: Compilation, python: list[str], compiled: str) -> Launch:
    packages = [
        *site.getsitepackages([sys.prefix, sys.base_prefix]),
        site.getusersitepackages(),
        *(path for pattern in _SYSTEM_PACKAGES for path in glob.glob(pattern)),
    ]
    return work.launch(
        [*python, "-P", "-S", "-c", _START_WITHOUT_SITE, compiled],
        inherited(_VARIABLES) | {"PYTHONPATH": str(work.home or "")},
        private=map(Path, packages),
    )
