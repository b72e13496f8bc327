"""The files and environment variables that compilers and their programs need of this machine."""

import functools
import glob
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from .launch import is_script

RUN_VARIABLES = "LANG", "LC_ALL", "LC_CTYPE", "LD_LIBRARY_PATH"
_SEARCH_PATHS = (
    *("CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"),
    *("LIBRARY_PATH", "COMPILER_PATH", "GCC_EXEC_PREFIX", "PPC_CONFIG_PATH"),
)
COMPILER_VARIABLES = (
    *RUN_VARIABLES,
    *_SEARCH_PATHS,
    *("PATH", "HOME", "JAVA_HOME", "PYTHONHOME", "LANGUAGE", "LC_MESSAGES"),
)
# Never a whole prefix, which may be the home folder or ~/.local.
_PARTS_OF_A_PREFIX = (
    *("bin", "include", "lib", "lib32", "lib64", "libexec", "*-linux-gnu*", "*-linux-musl*"),
    *("conf", "jre", "units", "etc/fpc.cfg"),
)
_SYSTEM_PREFIXES = "/", "/usr", "/usr/local"
_SYSTEM_FILES = (
    *("/usr/share", "/nix/store", "/home/linuxbrew/.linuxbrew"),
    *("/etc/ld.so.cache", "/etc/localtime", "/etc/timezone", "/etc/java*", "/etc/python3*"),
    *("/dev/random", "/dev/urandom", "/dev/zero"),
    *("/proc/cpuinfo", "/proc/meminfo", "/proc/stat", "/sys/devices/system/cpu"),
)
_COMPILER_SETTINGS = "/etc/ld.so.conf*", "/etc/clang*", "~/.fpc.cfg", "~/.fppkg", "fpc.cfg"
_OPTION_OF_A_PATH = re.compile(
    r"^(-[BIL]|-i(system|quote|dirafter|nclude)|-F[ilou]|-{1,2}[\w-]+=|-Wl,-rpath[,=]|@)"
)
_SECONDS_TO_REPORT = 30
_REPORTED_PATH = re.compile(r"^(?: *sun\.boot\.library\.path = )?(/.*)", re.MULTILINE)


def inherited(names: Iterable[str]) -> dict[str, str]:
    return {name: os.environ[name] for name in names if name in os.environ}


def files_to_run(compiler: str, locating_flags: tuple[str, ...]) -> list[Path]:
    """`locating_flags` make the compiler print a path in its installation."""
    programs = [compiler]
    if is_script(compiler):  # a wrapper, which alone knows where the real one lies
        programs += _reported_paths(compiler, locating_flags)
    if compiler == sys.executable:  # that of a virtual environment may be a copy
        programs.append(os.__file__)
    return [
        *(part for prefix in _SYSTEM_PREFIXES for part in _parts_of(Path(prefix))),
        *_matching(_SYSTEM_FILES),
        *_folders_in(["LD_LIBRARY_PATH"]),
        Path(sys.prefix, "pyvenv.cfg"),
        *(path for program in programs for path in installation_of(program)),
    ]


def more_files_to_compile() -> list[Path]:
    tools = filter(None, map(shutil.which, ("as", "ld")))
    return [
        *(path for tool in tools for path in installation_of(tool)),
        *_matching(_COMPILER_SETTINGS),
        *_folders_in(_SEARCH_PATHS),
    ]


def files_named_in(flags: Iterable[str]) -> list[Path]:
    """Any word may be a path. The caller passes over those that lead nowhere."""
    lists = (_OPTION_OF_A_PATH.sub("", flag) for flag in flags)
    return [Path(name) for names in lists for name in names.split(os.pathsep) if name]


def installation_of(program: str) -> list[Path]:
    real = Path(os.path.realpath(program))
    if not is_script(program):
        for folder in real.parents:
            if folder.name in ("bin", "lib", "libexec"):
                return [real, *_parts_of(folder.parent)]
    return [real]


@functools.cache
def _reported_paths(compiler: str, flags: tuple[str, ...]) -> list[str]:
    try:
        done = subprocess.run(
            [compiler, *flags], input=b"", capture_output=True, timeout=_SECONDS_TO_REPORT
        )
    except subprocess.TimeoutExpired:  # the build will say so
        return []
    return _REPORTED_PATH.findall(os.fsdecode(done.stdout + done.stderr))


def _parts_of(prefix: Path) -> Iterator[Path]:
    return _matching(os.path.join(glob.escape(str(prefix)), part) for part in _PARTS_OF_A_PREFIX)


def _matching(patterns: Iterable[str]) -> Iterator[Path]:
    for pattern in patterns:
        yield from map(Path, glob.glob(os.path.expanduser(pattern)))


def _folders_in(variables: Iterable[str]) -> list[Path]:
    """A relative entry, such as an empty one, is not meant for the folder that we run in."""
    names = os.pathsep.join(inherited(variables).values()).split(os.pathsep)
    return [Path(name) for name in names if os.path.isabs(name)]
