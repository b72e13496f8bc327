"""How a source in each language is built, as the contest did it."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from .compiling import Compilation, CompileError
from .java import build_java
from .launch import Launch
from .python import build_python
from .verdict import MEGABYTE

_LARGEST_FPC_STACK = 67_107_839  # it refuses a larger -Cs on every system
_LARGEST_MACOS_STACK = 512 * MEGABYTE  # the linker's limit for Arm


class Language(NamedTuple):
    compiler: str
    build: Callable[[Compilation], Launch]
    prints_zero: str  # a program that any sound installation builds and runs
    locating_flags: tuple[str, ...]  # with which the compiler prints a path in its installation
    contest_headers: tuple[str, ...] = ()  # the contest's compiler has these, and some others not


def gnu_stack_flags(platform: str, size: int) -> list[str]:
    """On Windows the build fixes the stack's size. On macOS only the build can pass 64 MB."""
    if platform == "win32":
        return [f"-Wl,--stack,{size}"]
    if platform == "darwin":
        return [f"-Wl,-stack_size,{min(size, _LARGEST_MACOS_STACK):#x}"]
    return []


def pascal_stack_flags(platform: str, size: int) -> list[str]:
    return [f"-Cs{min(size, _LARGEST_FPC_STACK)}"] if platform == "win32" else []


def _gnu(work: Compilation, name: str, standard: str, old_standard: str) -> Launch:
    """The old standard, the second try, was the default in 2017. One among the flags wins."""
    copy = work.copy_as(name)
    words: list[str | Path] = ["-o", work.binary, copy]
    if work.home is not None:
        words += ["-iquote", work.home]
    words += [*gnu_stack_flags(sys.platform, work.megabytes * MEGABYTE), *work.flags, "-lm"]
    try:
        work.compile(copy, standard, *words)
    except CompileError as error:
        if any(flag.startswith(("-std=", "--std", "-ansi")) for flag in work.flags):
            raise
        try:
            work.compile(copy, old_standard, *words)
        except CompileError as old_error:  # the standard that it was written for finds less fault
            raise min(error, old_error, key=lambda each: str(each).count("error:")) from None
    return work.launch([work.binary])


def _c(work: Compilation) -> Launch:
    return _gnu(work, "chess.c", "-std=gnu11", "-std=gnu89")


def _cpp(work: Compilation) -> Launch:
    return _gnu(work, "chess.cpp", "-std=gnu++17", "-std=gnu++98")


def _pascal(work: Compilation) -> Launch:
    copy = work.copy_as("chess.pas")
    places = [f"-FE{work.folder}"]
    if work.home is not None:
        places += [f"-Fu{work.home}", f"-Fi{work.home}"]
    stack = pascal_stack_flags(sys.platform, work.megabytes * MEGABYTE)
    # It finds a folder of units only by listing the folder above.
    work.compile(copy, "-l-", "-v0", "-ve", *places, *stack, *work.flags, copy, lists_all=True)
    return work.launch([work.binary])


_C_HEADERS = (
    *("malloc.h", "memory.h", "unistd.h", "sys/mman.h", "sys/resource.h", "sys/time.h"),
    *("immintrin.h", "x86intrin.h", "emmintrin.h", "xmmintrin.h"),
)
_CPP_HEADERS = (
    *("bits/stdc++.h", "bits/extc++.h", "bits/stdtr1c++.h"),
    *("ext/rope", "ext/hash_map", "ext/hash_set", "ext/algorithm", "ext/numeric"),
    *("ext/pb_ds/assoc_container.hpp", "ext/pb_ds/priority_queue.hpp"),
    *("ext/pb_ds/tree_policy.hpp", "ext/pb_ds/hash_policy.hpp", "ext/pb_ds/trie_policy.hpp"),
    *("tr1/unordered_map", "tr1/unordered_set"),
)
_LOCATE_GNU = ("-print-file-name=include",)
_LOCATE_JAVA = "-J-XshowSettings:properties", "-version"
_LOCATE_PYTHON = "-c", "import os; print(os.__file__)"
_C_MAIN = 'int main(void) { puts("0"); return 0; }\n'
_JAVA_MAIN = "public static void main(String[] words) { System.out.println(0); }"

C = Language("gcc", _c, f"#include <stdio.h>\n{_C_MAIN}", _LOCATE_GNU, _C_HEADERS)
CPP = Language("g++", _cpp, f"#include <cstdio>\n{_C_MAIN}", _LOCATE_GNU, _C_HEADERS + _CPP_HEADERS)
# By suffix, in the order that `grade` prefers them.
LANGUAGES = {
    ".cpp": CPP,
    ".cc": CPP,
    ".cxx": CPP,
    ".c": C,
    ".pas": Language("fpc", _pascal, "begin writeln(0) end.\n", ("-PB",)),
    ".py": Language(sys.executable, build_python, "print(0)\n", _LOCATE_PYTHON),
    ".java": Language("javac", build_java, f"public class Main {{ {_JAVA_MAIN} }}\n", _LOCATE_JAVA),
}
