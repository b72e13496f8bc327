"""Builds the Cython modules. All other metadata is in pyproject.toml."""

import contextlib
import importlib.util
import os
import re
import runpy
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError

CORE = Path("src/fastboard/_core")
TILES = CORE / "kernels/tiles/kernel.pyx"
VECTORS = runpy.run_path(str(CORE / "vectors/back_ends.py"))
PLATFORM = sysconfig.get_platform()
WINDOWS = PLATFORM.startswith(("win", "mingw"))
if PLATFORM == "win32":  # whose compiler lacks the 64-bit intrinsics that the core is built on
    raise SystemExit("On Windows, fastboard needs a 64-bit Python, and this one is 32-bit.")
TARGETS = VECTORS["architectures"](PLATFORM, os.environ.get("ARCHFLAGS", ""))
BACK_ENDS = {
    back_end.module: back_end
    for back_end in (*VECTORS["BACK_ENDS"], VECTORS["PLAIN"])
    if back_end.architecture in {*TARGETS, "any"}
}
# Cython's own support code, compiled once and not into every module.
SHARED = "fastboard._cython"
# FASTBOARD_CHECKED=1 tests the core's invariants and Cython's indices, for sanitizers and the soak.
CHECKED = os.environ.get("FASTBOARD_CHECKED") == "1"
GENERATED = Path("build/checked" if CHECKED else "build/cython")


class BuildExtensions(build_ext):
    def build_extension(self, extension: Extension) -> None:
        msvc = self.compiler.compiler_type == "msvc"
        if not msvc and not CHECKED:
            extension.extra_compile_args += ["-O3", "-g0"]
        if WINDOWS and not msvc:  # before 3.12, Python's headers define it only for Microsoft's
            extension.define_macros.append(("MS_WIN64", ""))
        back_end = BACK_ENDS.get(extension.name)
        if back_end:
            extension.extra_compile_args += back_end.flags(msvc=msvc, universal=len(TARGETS) > 1)
            if WINDOWS and "avx2" in back_end.features and not msvc and not self.uses_clang():
                # gcc spills wide registers to a stack that Windows aligns to 16 bytes only.
                extension.extra_compile_args += ["-Wa,-muse-unaligned-vector-move"]
        try:
            super().build_extension(extension)
        except CCompilerError:
            if back_end:
                Path(self.get_ext_fullpath(extension.name)).unlink(missing_ok=True)  # an old one
                self.warn_aloud(f"fastboard may be slower: {back_end.name} did not compile")
            raise

    def uses_clang(self) -> bool:
        """It may go by another name, such as gcc or zig."""
        return b"clang" in subprocess.check_output([*self.compiler.compiler_so, "--version"])

    def warn_aloud(self, message: str) -> None:
        """pip hides the output of a build that succeeds, so tell the terminal too."""
        self.warn(message)
        terminal = Path("CONOUT$" if os.name == "nt" else "/dev/tty")
        with contextlib.suppress(OSError), terminal.open("r+b", buffering=0) as screen:
            screen.write(f"\nwarning: {message}; pip install -v shows why\n".encode())


def extension(name: str, source: Path, macros: Iterable[tuple[str, str]] = ()) -> Extension:
    headers = [path.as_posix() for path in CORE.rglob("*.h")]
    return Extension(
        name,
        [source.as_posix()],
        include_dirs=[CORE.as_posix()],
        depends=headers,
        define_macros=[*macros, ("FASTBOARD_CHECKED", "1")] if CHECKED else list(macros),
    )


def tile_extension(back_end) -> Extension:
    """Cython makes one module of a file, so each back end gets its own copy of the search."""
    source = GENERATED / f"tiles_{back_end.name}.pyx"
    source.parent.mkdir(parents=True, exist_ok=True)
    package = back_end.module.rpartition(".")[0]
    text = re.sub(  # the copy lies outside the package, so its imports must be absolute
        r"(?<=\nfrom )\.[\w.]*",
        lambda relative: importlib.util.resolve_name(relative[0], package),
        TILES.read_text(encoding="utf-8"),
    )
    if not source.exists() or source.read_text(encoding="utf-8") != text:
        source.write_text(text, encoding="utf-8")
    macros = [("BACK_END", back_end.name), (f"FOR_{back_end.architecture}", "1")]
    return extension(back_end.module, source, macros)


def main() -> None:
    extensions = [tile_extension(back_end) for back_end in BACK_ENDS.values()] + [
        extension(".".join(source.with_suffix("").parts[1:]), source)
        for source in sorted(Path("src").rglob("*.pyx"))
        if source != TILES
    ]
    modules = cythonize(
        [*extensions, Extension(SHARED, [])],
        shared_utility_qualified_name=SHARED,
        build_dir=str(GENERATED),
        nthreads=os.cpu_count() if sys.platform == "linux" else 0,  # elsewhere it is untried
        include_path=["src"],
        compiler_directives={
            "language_level": 3,
            "boundscheck": CHECKED,
            "initializedcheck": CHECKED,
            "wraparound": False,
            "cdivision": True,
            "auto_pickle": False,
            "freethreading_compatible": True,
        },
    )
    for module in modules:
        module.optional = module.name in BACK_ENDS  # the package works without them
    setup(
        ext_modules=modules,
        cmdclass={"build_ext": BuildExtensions},
        # On `build`, since an editable install resets the options of `build_ext`.
        options={"build": {"parallel": os.cpu_count()}},
    )


if __name__ == "__main__":  # Cython's processes may import this file again
    main()
