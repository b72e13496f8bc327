"""The back ends of the tile search. setup.py reads this file too, so it imports none of ours."""

from typing import NamedTuple


class BackEnd(NamedTuple):
    name: str  # of the kernel, and of its header in this folder
    architecture: str
    features: tuple[str, ...] = ()  # what the processor must have, as gcc's -m flags spell it
    msvc_flags: tuple[str, ...] = ()

    @property
    def module(self) -> str:
        return f"fastboard._core.kernels.tiles.{self.name}"

    def flags(self, *, msvc: bool, universal: bool) -> list[str]:
        """In a universal macOS build, the other architecture's slice must not get them."""
        if msvc:
            return list(self.msvc_flags)
        only_ours = [f"-Xarch_{self.architecture}"] if universal else []
        return [word for feature in self.features for word in (*only_ours, f"-m{feature}")]


# Fastest first.
BACK_ENDS = (
    BackEnd(
        "avx512",
        "x86_64",
        ("avx2", "bmi", "bmi2", "avx512f", "avx512dq", "avx512bw", "avx512vl", "avx512vbmi"),
        ("/arch:AVX512",),
    ),
    BackEnd("avx2", "x86_64", ("avx2", "bmi", "bmi2"), ("/arch:AVX2",)),
    BackEnd("sse", "x86_64", ("ssse3", "sse4.1")),
    BackEnd("neon", "arm64"),
)
# The contract itself. It is built so that tests can hold the others to it, and is no kernel.
PLAIN = BackEnd("plain", "any")

# Each x86 feature's CPUID leaf, register (EAX is 0) and bit, then the XCR0 bits that say
# whether the system saves its registers.
FEATURE_BITS = {
    "ssse3": (1, 2, 9, 0),
    "sse4.1": (1, 2, 19, 0),
    "bmi": (7, 1, 3, 0),
    "avx2": (7, 1, 5, 0x06),
    "bmi2": (7, 1, 8, 0),
    "avx512f": (7, 1, 16, 0xE6),
    "avx512dq": (7, 1, 17, 0xE6),
    "avx512bw": (7, 1, 30, 0xE6),
    "avx512vl": (7, 1, 31, 0xE6),
    "avx512vbmi": (7, 2, 1, 0xE6),
}
_AVX512_REGISTERS = 0xE0
_FIRST_SOUND_DARWIN = (21, 3)  # macOS 12.2; before it, a signal could spoil the mask registers


def saved_registers(xcr0: int, system: str, release: str) -> int:
    """XCR0 as it will be. macOS turns AVX-512 on for a thread only when that first uses it."""
    if system != "Darwin":
        return xcr0
    if tuple(map(int, release.split(".")[:2])) < _FIRST_SOUND_DARWIN:
        return xcr0 & ~_AVX512_REGISTERS
    return xcr0 | _AVX512_REGISTERS


def architectures(platform: str, arch_flags: str = "") -> set[str]:
    """What a build is for, from sysconfig's name of the platform or else macOS's ARCHFLAGS."""
    target = arch_flags or platform
    spellings = {"x86_64": ("x86_64", "amd64"), "arm64": ("arm64", "aarch64")}
    return {
        name
        for name, words in spellings.items()
        if any(word in target for word in (*words, "universal2"))
    }
