"""Each back end against the contract, and the choice of back ends for a machine."""

import importlib
import os
import platform
import shutil
import subprocess
import sys

import numpy as np
import pytest

import fastboard
from fastboard._core.vectors.back_ends import BACK_ENDS, PLAIN, architectures, saved_registers
from fastboard._core.vectors.processor import runs

RUNNABLE = [back_end for back_end in BACK_ENDS if runs(back_end)]
needs_qemu = pytest.mark.skipif(
    platform.machine() != "x86_64" or not shutil.which("qemu-x86_64"),
    reason="needs Linux on x86-64, and qemu-x86_64 to stand in for older processors",
)


def probe(back_end, data):
    return importlib.import_module(back_end.module).probe(data)


def samples():
    chance = np.random.default_rng(0)
    for fill in 0, 0.004, 0.03, 0.5, 0.9, 0.996, 1:
        for _ in range(60):
            yield np.packbits(chance.random(2048) < fill).tobytes()
    for bit in range(256):  # one cell, alone or on open ground
        for ground in False, True:
            bits = np.full(2048, ground)
            bits[:256] = np.arange(256) == bit
            yield np.packbits(bits).tobytes()
    for index in range(256):  # board cells, with one odd value at each place
        cells = chance.integers(-1, 2, 256, np.int8)
        yield cells.tobytes()
        cells[index] = index - 128
        yield cells.tobytes()


@pytest.mark.parametrize("back_end", RUNNABLE, ids=lambda back_end: back_end.name)
def test_every_operation_has_its_plain_meaning(back_end):
    for data in samples():
        assert probe(back_end, data) == probe(PLAIN, data)


def test_the_plain_operations_mean_what_they_say():
    def as_grid(data):
        bits = np.unpackbits(np.frombuffer(data[:32], np.uint8), bitorder="little")
        return bits.reshape(16, 16).astype(bool)

    edge = np.pad(np.zeros((14, 14), bool), 1, constant_values=True)
    for data in samples():
        first, second, found = as_grid(data), as_grid(data[32:]), probe(PLAIN, data)
        wide = np.pad(first, 1)
        around = wide[:-2, 1:-1] | wide[2:, 1:-1] | wide[1:-1, :-2] | wide[1:-1, 2:]
        assert np.array_equal(as_grid(found["beside"]), around)
        assert np.array_equal(as_grid(found["without"]), first & ~second)
        assert np.array_equal(as_grid(found["toggled"]), first ^ second)
        assert found["overlap"] == (first & second).any()
        assert found["is_subset"] == (first <= second).all()
        back = probe(PLAIN, found["rim_of"].to_bytes(8, "little"))["cells_of"]
        assert np.array_equal(as_grid(back), first & edge)
        sides = np.flatnonzero(np.frombuffer(data, np.uint16, 64)).tolist()
        assert found["sides_held"] == sum(1 << side for side in sides)
        cells = np.frombuffer(data, np.int8).reshape(16, 16)
        red, yellow, valid = found["read_colours"]
        assert np.array_equal([as_grid(red), as_grid(yellow)], [cells == 0, cells == 1])
        assert valid == np.isin(cells, (-1, 0, 1)).all()


def test_no_back_end_that_belongs_here_is_missing():
    assert fastboard.kernels() == [*(back_end.name for back_end in RUNNABLE), "flat"]
    (here,) = architectures(platform.machine().lower()) or {None}
    for back_end in BACK_ENDS:
        assert bool(importlib.util.find_spec(back_end.module)) >= (back_end.architecture == here)
    assert {"arm64": "neon", "x86_64": "sse", None: "flat"}[here] in fastboard.kernels()


@pytest.mark.isolated
@needs_qemu
@pytest.mark.parametrize(
    ("processor", "expected"),
    [("Haswell", "avx2 sse flat"), ("SandyBridge", "sse flat"), ("Nehalem", "sse flat")],
)
def test_an_older_processor_gets_only_what_it_can_run(processor, expected):
    code = "import fastboard as f; print(*f.kernels(), f.solve(f.families.checkerboard(150)))"
    command = ["qemu-x86_64", "-cpu", processor, sys.executable, "-c", code]
    # NumPy's BLAS misjudges the emulated processor.
    settings = {**os.environ, "OPENBLAS_CORETYPE": "Nehalem"}
    done = subprocess.run(command, capture_output=True, text=True, env=settings)
    assert done.stdout.strip() == f"{expected} 298", done.stderr


@pytest.mark.isolated
@needs_qemu
def test_the_first_64_bit_processors_get_no_back_end():
    """Today's NumPy does not start on them, so the check is imported without the packages."""
    paths = {package.__name__: package.__path__ for package in (fastboard, fastboard._core)}
    code = f"""
import sys, types
for name, path in {paths}.items():
    sys.modules[name] = types.ModuleType(name)
    sys.modules[name].__path__ = path
from fastboard._core.vectors.processor import runs
from fastboard._core.vectors.back_ends import BACK_ENDS
print([back_end.name for back_end in BACK_ENDS if runs(back_end)])
"""
    command = ["qemu-x86_64", "-cpu", "qemu64", sys.executable, "-c", code]
    assert subprocess.check_output(command, text=True) == "[]\n"


@pytest.mark.parametrize(
    ("target", "arch_flags", "expected"),
    [
        ("linux-x86_64", "", {"x86_64"}),
        ("win-amd64", "", {"x86_64"}),
        ("linux-aarch64", "", {"arm64"}),
        ("win-arm64", "", {"arm64"}),
        ("macosx-10.13-universal2", "", {"x86_64", "arm64"}),
        ("macosx-10.13-universal2", "-arch arm64", {"arm64"}),
        ("macosx-11.0-arm64", "-arch x86_64 -arch arm64", {"x86_64", "arm64"}),
        ("linux-ppc64le", "", set()),
    ],
)
def test_a_build_knows_its_architectures(target, arch_flags, expected):
    assert architectures(target, arch_flags) == expected


@pytest.mark.parametrize(
    ("xcr0", "system", "release", "expected"),
    [
        (0x07, "Darwin", "21.3.0", 0xE7),
        (0x07, "Darwin", "24.0.0", 0xE7),
        (0xE7, "Darwin", "21.2.0", 0x07),
        (0x07, "Linux", "6.1.0-18-amd64", 0x07),
        (0xE7, "Linux", "6.1.0-18-amd64", 0xE7),
    ],
)
def test_macos_turns_avx512_on_at_first_use(xcr0, system, release, expected):
    assert saved_registers(xcr0, system, release) == expected


def test_a_universal_build_keeps_flags_to_their_own_slice():
    (sse,) = (back_end for back_end in BACK_ENDS if back_end.name == "sse")
    flags = sse.flags(msvc=False, universal=True)
    assert flags == ["-Xarch_x86_64", "-mssse3", "-Xarch_x86_64", "-msse4.1"]
