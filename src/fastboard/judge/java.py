"""Building a Java source, whatever its file and its classes are called."""

import contextlib
import os
import re
import shutil
from pathlib import Path

from ..formats.text import text_of
from ..language import N_, Message
from .compiling import LARGEST_SOURCE, Compilation, CompileError
from .confinement import entries_of
from .installations import installation_of
from .launch import Launch

_NOT_CODE = re.compile(
    r'//.*|/\*[\s\S]*?\*/|"""[\s\S]*?"""|"(?:\\.|[^"\\\n])*"' r"|'(?:\\.|[^'\\\n])*'"
)
_TYPE = r"\b(?:class|enum|record|interface)\s+([\w$]{1,80})"
_PUBLIC_TYPE = re.compile(rf"\bpublic\s+(?:(?:final|abstract|strictfp|sealed)\s+)*{_TYPE}")
_PACKAGE = re.compile(r"\bpackage\s+([\w$.]+)")
_MAIN = re.compile(r"\bvoid\s+main\s*\(([^,]{0,200})\)")
_TAKES_WORDS = re.compile(r"\bString\b.*[\[.]", re.DOTALL)  # an array, or String...
_LARGEST_STACK_MEGABYTES = 1024
# javac is itself a Java program, and ends too soon to gain from being optimised as it runs.
_QUICK_COMPILER = "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC"


def build_java(work: Compilation) -> Launch:
    outline = _outline(work.text)
    public = _PUBLIC_TYPE.search(outline)
    copy = work.copy_as(f"{public[1] if public else 'Main'}.java")
    classes = work.folder / "classes"
    classes.mkdir()
    places: list[str | Path] = ["-cp", classes, "-d", classes]
    if work.home is not None:  # javac takes from these only what the source uses
        _copy_neighbours(work, work.home)
        places += ["-sourcepath", f"{work.folder}{os.pathsep}{work.home}"]
    work.compile(copy, *_QUICK_COMPILER, "-encoding", "UTF-8", *places, *work.flags, copy)
    main = ".".join([*_package(outline), _main_class(work.text, copy.stem)])
    memory = f"-Xmx{work.megabytes}m", f"-Xss{min(work.megabytes, _LARGEST_STACK_MEGABYTES)}m"
    quick_start = "-XX:+UseSerialGC", "-XX:-UsePerfData"
    runtime = _runtime_of(work.compiler)
    words = [runtime, *memory, *quick_start, "-Djava.io.tmpdir=.", "-cp", str(classes), main]
    return work.launch(words, readable=installation_of(runtime))


def _outline(text: str) -> str:
    """The code that stands outside all braces."""
    depth, outside = 0, []
    for part in re.split("([{}])", _NOT_CODE.sub(" ", text)):
        depth += {"{": 1, "}": -1}.get(part, 0)
        if depth == 0:
            outside.append(part)
    return " ".join(outside)


def _package(outline: str) -> list[str]:
    declared = _PACKAGE.search(outline)
    return declared[1].split(".") if declared else []


def _copy_neighbours(work: Compilation, home: Path) -> None:
    """As UTF-8, and each in its package's folder, where javac looks for it."""
    for path in entries_of(home):  # we are not confined, so must follow no link
        with contextlib.suppress(OSError):  # javac says so if it needs one that is unreadable
            if path.suffix != ".java" or path.name == work.source.name or not path.is_file():
                continue
            if path.stat().st_size > LARGEST_SOURCE:
                continue
            text = text_of(path.read_bytes())
            folder = work.folder.joinpath(*_package(_outline(text)))
            folder.mkdir(parents=True, exist_ok=True)
            with (folder / path.name).open("xb") as copy:  # never over the source's own copy
                copy.write(text.encode())


def _main_class(text: str, file_stem: str) -> str:
    """Of the classes that declare `main`, one that any Java can start, and then the public one."""
    choices = []
    enclosing: list[str] = []  # for each open brace, the class that it begins, or ""
    for code, brace in re.findall(r"([^{}]*)([{}]|$)", _NOT_CODE.sub(" ", text)):
        heading = code.rpartition(";")[2]
        if brace == "}":
            del enclosing[-1:]
        elif brace == "{":
            if (main := _MAIN.search(heading)) and all(enclosing):
                name = "$".join(enclosing) or file_stem  # Java 25 needs no class round it
                is_open = {"public", "static"} <= set(heading.split())
                is_classic = is_open and _TAKES_WORDS.search(main[1])
                choices.append((not is_classic, name != file_stem, name))
            declared = re.search(_TYPE, heading)
            enclosing.append(declared[1] if declared else "")
    if not choices:
        raise CompileError(Message(N_("No class has a main method.")))
    return min(choices)[-1]


def _runtime_of(compiler: str) -> str:
    """The java on PATH may be older than the compiler."""
    real = Path(compiler).resolve()
    beside = real.with_stem("java")
    return str(beside) if beside.is_file() else shutil.which("java") or "java"
