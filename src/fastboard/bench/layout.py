"""Figures, tables and sentences as text, 80 columns wide."""

import io
from collections.abc import Iterable, Sequence

from rich.cells import cell_len
from rich.console import Console
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

WIDTH = 80
INDENT = "  "


def table(
    titles: Sequence[str], rows: Iterable[Sequence[str]], least_widths: Sequence[int] = ()
) -> list[str]:
    """The first column gets the room that the others leave."""
    columns = [Column(titles[0], overflow="fold")]
    columns += (Column(title, justify="right", no_wrap=True) for title in titles[1:])
    for column, width in zip(columns, least_widths, strict=False):
        column.min_width = width
    made = Table(*columns, box=None, pad_edge=False)
    for row in rows:
        made.add_row(*map(Text, row))  # a name is no markup
    console = Console(file=io.StringIO(), width=WIDTH, legacy_windows=False)
    lines = console.render_lines(Padding.indent(made, len(INDENT)))
    return ["".join(segment.text for segment in line).rstrip() for line in lines]


def wrapped(text: str) -> list[str]:
    """The lines after the first are indented."""
    if cell_len(text) <= WIDTH:
        return [text]
    indent = INDENT * 2
    first, *rest = folded(text.lstrip(), WIDTH - len(indent))
    return [(indent if text.startswith(indent) else "") + first, *(indent + line for line in rest)]


def folded(text: str, width: int) -> list[str]:
    """Unlike textwrap, it counts two columns for a Chinese letter."""
    return [line.plain.rstrip() for line in Text(text).wrap(Console(), width)]


def figure(value: float) -> str:
    """Three digits, and no exponent."""
    decimals = 2 - int(f"{value:.2e}".partition("e")[2])
    return f"{value:,.{max(0, decimals)}f}"


def milliseconds(seconds: float | None) -> str:
    return "" if seconds is None else figure(seconds * 1e3)


def times(ratio: float | None) -> str:
    return "" if ratio is None else f"{figure(ratio)}×"


def span(values: Iterable[float | None]) -> str:
    known = [value for value in values if value is not None]
    return f"{figure(min(known))}-{figure(max(known))}" if known else ""
