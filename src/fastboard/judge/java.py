"""Building a Java source, whatever its file and its classes are called."""

import contextlib
import os
import re
import shutil
from pathlib import Path

from ..language import N_, Message
from .class_files import methods_of
from .compiling import LARGEST_SOURCE, Compilation, CompileError, source_text
from .confinement import entries_of
from .installations import installation_of
from .launch import Launch

_NOT_CODE = re.compile(
    r'//.*|/\*[\s\S]*?\*/|"""[\s\S]*?"""|"(?:\\.|[^"\\\n])*"' r"|'(?:\\.|[^'\\\n])*'"
)
_TYPE = r"\b(?:class|enum|record|interface)\s+([\w$]{1,80})"
_PUBLIC_TYPE = re.compile(rf"\bpublic\s+(?:(?:final|abstract|strictfp|sealed)\s+)*{_TYPE}")
_PACKAGE = re.compile(r"\bpackage\s+([\w$.]+)")
_PUBLIC_AND_STATIC = 0x9
_TAKES_ARGUMENTS, _TAKES_NOTHING = b"([Ljava/lang/String;)V", b"()V"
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
    main = _main_class(classes, re.findall(_TYPE, outline), copy.stem)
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


def _copy_neighbours(work: Compilation, home: Path) -> None:
    """As UTF-8, and each in its package's folder, where javac looks for it."""
    for path in entries_of(home):  # we are not confined, so must follow no link
        with contextlib.suppress(OSError):  # javac says so if it needs one that is unreadable
            if path.suffix != ".java" or path.name == work.source.name or not path.is_file():
                continue
            if path.stat().st_size > LARGEST_SOURCE:
                continue
            text = source_text(path.read_bytes())
            package = _PACKAGE.search(_outline(text))
            folder = work.folder.joinpath(*package[1].split(".")) if package else work.folder
            folder.mkdir(parents=True, exist_ok=True)
            with (folder / path.name).open("xb") as copy:  # never over the source's own copy
                copy.write(text.encode())


def _main_class(classes: Path, declared: list[str], file_stem: str) -> str:
    """A helper may have a `main` too, so the source's own classes come first."""
    choices = []
    for path in classes.rglob("*.class"):
        is_helper = path.stem.partition("$")[0] not in (*declared, file_stem)
        for access, name, descriptor in methods_of(path.read_bytes()):
            if name == b"main" and descriptor in (_TAKES_ARGUMENTS, _TAKES_NOTHING):
                # Only from version 25 does Java start any other form.
                is_classic = (
                    descriptor == _TAKES_ARGUMENTS
                    and (access & _PUBLIC_AND_STATIC) == _PUBLIC_AND_STATIC
                )
                choices.append((not is_classic, is_helper, path.stem != file_stem, path))
    if not choices:
        raise CompileError(Message(N_("No class has a main method.")))
    return ".".join(min(choices)[-1].relative_to(classes).with_suffix("").parts)


def _runtime_of(compiler: str) -> str:
    """The java on PATH may be older than the compiler."""
    real = Path(compiler).resolve()
    beside = real.with_stem("java")
    return str(beside) if beside.is_file() else shutil.which("java") or "java"
