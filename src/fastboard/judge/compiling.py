"""Running a compiler on a copy of a source file, in a folder of our own."""

import os
import re
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ..formats.text import text_of
from ..language import N_, Message
from . import installations
from .allowance import Allowance
from .confinement import access_to
from .launch import Launch, is_script
from .program import both_ends
from .runner import Runner
from .supervisor import Access, Order
from .verdict import MEGABYTE

LARGEST_SOURCE = 16 * MEGABYTE
_COMPILER_SECONDS = 60
_COMPILER_MEGABYTES = 2048
_COMPILER_STACK = 64 * MEGABYTE


class CompileError(Exception):
    """A fault of the source: what the compiler said, or a message of ours."""

    def __init__(self, said: str | Message) -> None:
        super().__init__(said)
        self.said = said


@dataclass(frozen=True)
class Submission:
    """A source, and the terms on which it is built."""

    runner: Runner
    source: Path
    flags: Sequence[str]
    megabytes: int
    allowance: Allowance = field(default_factory=Allowance)


@dataclass(frozen=True, kw_only=True)
class Compilation(Submission):
    data: bytes
    folder: Path
    compiler: str
    locating_flags: tuple[str, ...]

    @property
    def home(self) -> Path | None:
        return self.allowance.home

    @property
    def text(self) -> str:
        """Comments in GBK come out garbled, but no longer stop a compiler that wants UTF-8."""
        return text_of(self.data)

    @property
    def binary(self) -> str:
        return str(self.folder / ("chess.exe" if sys.platform == "win32" else "chess"))

    def copy_as(self, name: str) -> Path:
        (self.folder / name).write_bytes(self.text.encode())
        return self.folder / name

    def compile(self, copy: Path, *words: str | Path, lists_all: bool = False) -> None:
        logs = self.folder / "stdout", self.folder / "stderr"
        needed = installations.more_files_to_compile() + installations.files_named_in(self.flags)
        access = self._access(needed)._replace(writable=[str(self.folder), os.devnull])
        environment = installations.inherited(installations.COMPILER_VARIABLES)
        order = Order(
            command=[self.compiler, *map(str, words)],
            # Where ccache stands in for the compiler, it could not write to its cache.
            environment=environment | {"TMPDIR": str(self.folder), "CCACHE_DISABLE": "1"},
            access=access._replace(listable=["/"]) if lists_all else access,
            # Paths among the flags start from the user's folder. But fpc would take units there.
            folder=os.getcwd() if self.flags else str(self.folder),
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
            text = N_("The compiler was stopped: it may take {seconds} s and {megabytes} MB.")
            raise CompileError(
                Message(text, seconds=_COMPILER_SECONDS, megabytes=_COMPILER_MEGABYTES)
            )
        if status != 0:
            said = text_of(*map(both_ends, logs)).replace(f"{self.folder}{os.sep}", "")
            ours = rf"(?<![\w$]){re.escape(copy.name)}"
            raise CompileError(re.sub(ours, lambda _: self.source.name, said).strip())

    def launch(
        self,
        words: Sequence[str],
        environment: dict[str, str] | None = None,
        readable: Iterable[Path] = (),
        private: Iterable[Path] = (),
    ) -> Launch:
        """Of what was built, with what its language needs beyond the compiler's installation."""
        is_wrapper = is_script(words[0])
        names = installations.COMPILER_VARIABLES if is_wrapper else installations.RUN_VARIABLES
        libraries = installations.files_named_in(flag for flag in self.flags if "-rpath" in flag)
        access = self._access([*readable, *libraries], private)
        return Launch(words, installations.inherited(names) | (environment or {}), access)

    def _access(self, readable: Iterable[Path], private: Iterable[Path] = ()) -> Access:
        if not self.runner.confined:
            return Access()
        installed = installations.files_to_run(self.compiler, self.locating_flags)
        return access_to(
            [self.folder, *self.allowance.own, *installed, *readable],
            [Path(self.runner.root), *self.allowance.private, *private],
            [] if self.home is None else [self.home],
        )
