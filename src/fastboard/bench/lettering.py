"""The user's names, as text that matplotlib draws whole and legibly."""

from collections.abc import Iterable

from .layout import folded

_LONGEST_LINE = 40
# What Linux, macOS and Windows bring for Chinese, and then for most other scripts.
_FALLBACKS = (
    *("Noto Sans CJK SC", "Noto Sans CJK JP", "Noto Sans SC", "Source Han Sans SC"),
    *("WenQuanYi Zen Hei", "WenQuanYi Micro Hei", "Droid Sans Fallback"),
    *("PingFang SC", "Hiragino Sans GB", "Heiti TC", "Microsoft YaHei", "SimHei"),
    *("Malgun Gothic", "Yu Gothic", "Nirmala UI", "Arial Unicode MS", "STIXGeneral"),
)


class Lettering:
    """`families` is matplotlib's own list of fonts, with our fallbacks where a name needs them."""

    def __init__(self, names: Iterable[str]) -> None:
        from matplotlib import font_manager, rcParams

        self.families: list[str] = []
        self._missing = {char for name in names for char in name}
        usual, installed = rcParams["font.family"], font_manager.get_font_names()
        for family in *usual, *(family for family in _FALLBACKS if family in installed):
            if family in usual or self._missing:
                path = font_manager.findfont(font_manager.FontProperties(family=[family]))
                letters = font_manager.get_font(path).get_charmap()
                self._missing = {char for char in self._missing if ord(char) not in letters}
                self.families.append(family)

    def label(self, name: str) -> str:
        """A letter that no font has is spelled out, so that two names never look alike."""
        lines = folded("".join(map(self._legible, name)), _LONGEST_LINE)
        # Matplotlib would read a dollar sign as the start of a formula.
        return "\n".join(lines).replace("$", r"\$")

    def _legible(self, char: str) -> str:
        return char if char.isprintable() and char not in self._missing else ascii(char)[1:-1]
