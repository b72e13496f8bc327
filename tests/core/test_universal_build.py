"""macOS's two-architecture builds, as far as clang can take them with no SDK."""

import re
import shutil
import subprocess

import pytest
from support import ROOT

from fastboard._core.vectors.back_ends import BACK_ENDS

BOTH_SLICES = """
clang -target x86_64-apple-macos11 -arch x86_64 -arch arm64 -ffreestanding -nostdlibinc
-fsyntax-only -Xclang -emit-llvm-only
"""
STRING_H = "#define memset __builtin_memset\n#define memcpy __builtin_memcpy\n"
PROGRAM = """
#include "vectors/contract.h"
#ifdef EACH_ROW
#pragma message "plain on " ARCHITECTURE
#else
#pragma message "vectors on " ARCHITECTURE
#endif
Rim needs_the_flags(Cells *set) { return rim_of(beside(*set)) ^ sides_held((Rim *)set); }
"""


@pytest.mark.isolated
@pytest.mark.skipif(not shutil.which("clang"), reason="needs clang")
@pytest.mark.parametrize("back_end", BACK_ENDS, ids=lambda back_end: back_end.name)
def test_each_slice_gets_its_own_header_and_flags(back_end, tmp_path):
    (tmp_path / "string.h").write_text(STRING_H)
    (tmp_path / "both.c").write_text(PROGRAM)
    command = [
        *BOTH_SLICES.split(),
        *back_end.flags(msvc=False, universal=True),
        f"-DBACK_END={back_end.name}",
        f"-DFOR_{back_end.architecture}",
        f"-I{tmp_path}",
        f"-I{ROOT / 'src/fastboard/_core'}",
        tmp_path / "both.c",
    ]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    (other,) = {"x86_64", "arm64"} - {back_end.architecture}
    warnings = re.findall(r"warning: (.*) \[", done.stderr)
    assert sorted(warnings) == [f"plain on {other}", f"vectors on {back_end.architecture}"]
