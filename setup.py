"""Builds the Cython modules. All other metadata is in pyproject.toml."""

import os
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

CORE = Path("src/fastboard/_core")
AVX2_MODULE = "fastboard._core.tiles"
# FASTBOARD_CHECKED=1 turns Cython's index checks back on, for the sanitizer builds.
CHECKED = os.environ.get("FASTBOARD_CHECKED") == "1"


class BuildExtensions(build_ext):
    def build_extensions(self) -> None:
        msvc = self.compiler.compiler_type == "msvc"
        for extension in self.extensions:
            if not msvc and not CHECKED:
                extension.extra_compile_args += ["-O3", "-g0"]
            if extension.name == AVX2_MODULE:
                # This module alone gets the flags, and the package works without it.
                extension.extra_compile_args += ["/arch:AVX2"] if msvc else ["-mavx2", "-mbmi"]
                extension.optional = True
        super().build_extensions()


def extensions() -> list[Extension]:
    x86_64 = sysconfig.get_platform().endswith(("x86_64", "amd64"))
    headers = [path.as_posix() for path in CORE.glob("*.h")]
    found = []
    for source in sorted(Path("src").rglob("*.pyx")):
        name = ".".join(source.with_suffix("").parts[1:])
        if x86_64 or name != AVX2_MODULE:
            found.append(
                Extension(name, [source.as_posix()], include_dirs=[str(CORE)], depends=headers)
            )
    return found


setup(
    ext_modules=cythonize(
        extensions(),
        build_dir="build/checked" if CHECKED else "build/cython",
        include_path=["src"],
        compiler_directives={
            "language_level": 3,
            "boundscheck": CHECKED,
            "initializedcheck": CHECKED,
            "wraparound": False,
            "cdivision": True,
            "auto_pickle": False,
        },
    ),
    cmdclass={"build_ext": BuildExtensions},
    options={"build_ext": {"parallel": os.cpu_count()}},
)
