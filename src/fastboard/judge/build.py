"""Building a source file as the contest did, from a copy in a folder of our own."""

import os
import re
import shutil
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..errors import InputError
from ..formats.text import decoded
from ..language import _
from .launch import Launch
from .program import both_ends
from .runner import Runner
from .verdict import MEGABYTE
from .warden import Order

_LARGEST_SOURCE = 16 * MEGABYTE
_COMPILER_SECONDS = 60
_COMPILER_MEGABYTES = 2048
_COMPILER_STACK = 64 * MEGABYTE
_COMPILE_PYTHON = "import py_compile, sys; sys.exit(not py_compile.compile(*sys.argv[1:]))"
_WINDOWS = sys.platform == "win32"  # there, the size of the stack is fixed by the build


class CompileError(Exception):
    """Its text is what the compiler said."""


@dataclass(frozen=True)
class _Job:
    runner: Runner
    source: Path
    data: bytes
    folder: Path
    compiler: str
    flags: Sequence[str]
    megabytes: int

    @property
    def text(self) -> str:
        """Comments in GBK come out garbled, but no longer stop a compiler that wants UTF-8."""
        return "".join(decoded([self.data]))

    @property
    def binary(self) -> str:
        return str(self.folder / ("chess.exe" if _WINDOWS else "chess"))

    def copy_as(self, name: str) -> Path:
        (self.folder / name).write_bytes(self.text.encode())
        return self.folder / name

    def compile(self, copy: Path, *words: str | Path) -> None:
        logs = self.folder / "stdout", self.folder / "stderr"
        order = Order(
            command=[self.compiler, *map(str, words)],
            environment={"TMPDIR": str(self.folder)},
            folder=os.getcwd(),  # where any paths among the flags start
            stdin=os.devnull,
            stdout=str(logs[0]),
            stderr=str(logs[1]),
            watched=str(self.folder),
            seconds=_COMPILER_SECONDS,
            memory=_COMPILER_MEGABYTES * MEGABYTE,
            stack=_COMPILER_STACK,
            disk=_COMPILER_MEGABYTES * MEGABYTE,
        )
        status = self.runner.run(order).status
        if status is None:
            text = _("The compiler was stopped: it may take {seconds} s and {megabytes} MB.")
            raise CompileError(
                text.format(seconds=_COMPILER_SECONDS, megabytes=_COMPILER_MEGABYTES)
            )
        if status != 0:
            said = "".join(decoded(map(both_ends, logs)))
            ours = f"(?:{re.escape(str(self.folder) + os.sep)})?{re.escape(copy.name)}"
            raise CompileError(re.sub(ours, lambda _: self.source.name, said).strip())


def _gnu(job: _Job, name: str, old_standard: str) -> Launch:
    """Today's standard first, and then the one that was the default in 2017."""
    copy = job.copy_as(name)
    words: list[str | Path] = ["-o", job.binary, copy, "-iquote", job.source.parent]
    words += [f"-Wl,--stack,{job.megabytes * MEGABYTE}"] * _WINDOWS + [*job.flags, "-lm"]
    try:
        job.compile(copy, *words)
    except CompileError as error:
        if any(flag.startswith(("-std=", "--std", "-ansi")) for flag in job.flags):
            raise
        try:
            job.compile(copy, old_standard, *words)
        except CompileError as old_error:  # the standard that it was written for finds less fault
            raise min(error, old_error, key=lambda each: str(each).count("error:")) from None
    return Launch([job.binary])


def _c(job: _Job) -> Launch:
    return _gnu(job, "chess.c", "-std=gnu89")


def _cpp(job: _Job) -> Launch:
    return _gnu(job, "chess.cpp", "-std=gnu++98")


def _pascal(job: _Job) -> Launch:
    copy = job.copy_as("chess.pas")
    stack = [f"-Cs{job.megabytes * MEGABYTE}"] * _WINDOWS
    job.compile(copy, "-l-", "-v0", "-ve", f"-FE{job.folder}", *stack, *job.flags, copy)
    return Launch([job.binary])


def _python(job: _Job) -> Launch:
    copy = job.copy_as("chess.py")
    if re.match(rb"(.*\n)?[ \t]*#.*coding[:=]", job.data):  # it names its own encoding
        copy.write_bytes(job.data)
    compiled = copy.with_suffix(".pyc")  # its tracebacks name the user's file, not our copy
    job.compile(copy, "-P", "-c", _COMPILE_PYTHON, copy, compiled, job.source.absolute())
    paths = filter(None, [str(job.source.absolute().parent), os.environ.get("PYTHONPATH")])
    return Launch(
        [job.compiler, "-B", *job.flags, str(compiled)], {"PYTHONPATH": os.pathsep.join(paths)}
    )


def _java(job: _Job) -> Launch:
    """Whatever the file's name and package, the class with a `main` is run."""
    code = re.sub(r'//.*|/\*[\s\S]*?\*/|"(?:\\.|[^"\\\n])*"', " ", job.text)
    public = re.search(r"\bpublic\s+(?:(?:final|abstract)\s+)*class\s+([\w$]{1,80})", code)
    copy = job.copy_as(f"{public[1] if public else 'Main'}.java")
    places = "-cp", job.folder, "-d", job.folder
    job.compile(copy, "-encoding", "UTF-8", *places, *job.flags, copy)
    mains = [path for path in job.folder.rglob("*.class") if b"\0\4main" in path.read_bytes()]
    if not mains:
        raise CompileError(_("No class has a main method."))
    main = min(mains, key=lambda path: (path.stem != copy.stem, path))
    name = ".".join(main.relative_to(job.folder).with_suffix("").parts)
    java = shutil.which("java", path=Path(job.compiler).resolve().parent) or "java"
    memory = f"-Xmx{job.megabytes}m", f"-Xss{min(job.megabytes, 1024)}m"  # Java's largest stack
    quick_start = "-XX:+UseSerialGC", "-XX:-UsePerfData"
    return Launch([java, *memory, *quick_start, "-cp", str(job.folder), name])


# In the order that `grade` prefers them.
_LANGUAGES: dict[str, tuple[str, Callable[[_Job], Launch]]] = {
    ".cpp": ("g++", _cpp),
    ".cc": ("g++", _cpp),
    ".cxx": ("g++", _cpp),
    ".c": ("gcc", _c),
    ".pas": ("fpc", _pascal),
    ".py": (sys.executable, _python),
    ".java": ("javac", _java),
}
SOURCE_SUFFIXES = tuple(_LANGUAGES)


def is_source(name: str | Path) -> bool:
    return Path(name).suffix.lower() in _LANGUAGES


def is_c_or_cpp(source: Path) -> bool:
    return _LANGUAGES[source.suffix.lower()][1] in (_c, _cpp)


def compiler_for(source: Path) -> str:
    name = _LANGUAGES[source.suffix.lower()][0]
    if found := shutil.which(name):
        return found
    text = _("{source} needs the compiler {name}, which is not installed, or not on PATH")
    raise InputError(text.format(source=source, name=name))


def build(runner: Runner, source: Path, flags: Sequence[str], megabytes: int) -> Launch:
    with source.open("rb") as file:
        data = file.read(_LARGEST_SOURCE + 1)
    if len(data) > _LARGEST_SOURCE:
        text = _("The source is past the limit of {megabytes} MB.")
        raise CompileError(text.format(megabytes=_LARGEST_SOURCE // MEGABYTE))
    job = _Job(runner, source, data, runner.new_folder(), compiler_for(source), flags, megabytes)
    return _LANGUAGES[source.suffix.lower()][1](job)
