"""A scene as lines of text that fit the terminal."""

import math
from collections.abc import Iterable

from rich.cells import cell_len
from rich.color import Color
from rich.console import Console, RenderableType
from rich.style import Style
from rich.text import Text

from ..board.arrays import Shape
from ..language import _
from .characters import Labelling, tabulate
from .palette import ink_on
from .scene import Scene

_PIPE_WIDTH = 620  # a contest board with its costs fits
_KEY_WIDTH = 80
_MOST_ROWS = 200
_FEWEST_SCALED_ROWS, _MOST_SCALED_ROWS = 8, 60
_MOST_SCALED_COLUMNS = 120
_GAP = "   "


def print_lines(*lines: RenderableType) -> None:
    console = Console(highlight=False, markup=False, emoji=False, soft_wrap=True)
    with console.capture() as capture:  # on a failing stream, Rich would pick the exit status
        console.print(*lines, sep="\n")
    print(capture.get(), end="", flush=True)


def print_scene(scene: Scene) -> None:
    console = Console()
    print_lines(*render_lines(scene, console.width if console.is_terminal else _PIPE_WIDTH))


def render_lines(scene: Scene, width: int) -> list[Text]:
    room = max(1, width - scene.digits(0) - 1)
    block = _block_for(scene.window.shape, room)
    tables = [
        tabulate(scene, trail, block, room // scene.window.shape[1]) for trail in scene.trails()
    ]
    panels = [_numbered(scene, table, block, room) for table in tables]
    lines = panels[0]
    if len(panels) == 2:
        answer = _("No route") if scene.route is None else _("A cheapest route")
        lines = _paired([Text(_("Your walk")), *panels[0]], [Text(answer), *panels[1]], width)
    key = dict.fromkeys(entry for table in tables for entry in table.key)
    return [*lines, *key_lines(key, min(width, _KEY_WIDTH))]


def _block_for(shape: Shape, width: int) -> Shape:
    rows, columns = shape
    if columns <= width and rows <= _MOST_ROWS:
        return 1, 1
    across = math.ceil(columns / min(width, _MOST_SCALED_COLUMNS))
    # A character is about twice as tall as it is wide.
    down = min(2 * across, math.ceil(rows / _FEWEST_SCALED_ROWS))
    return max(down, math.ceil(rows / _MOST_SCALED_ROWS)), across


def _numbered(scene: Scene, table: Labelling, block: Shape, room: int) -> list[Text]:
    """The table under its column numbers. A row's number is that of its first cells."""
    size, gutter = len(table.labels[0, 0]), scene.digits(0)
    indent = 1 if size == 3 and scene.reach is not None else 0  # past the bracket
    heading = ""
    labels_a_number = math.ceil((scene.digits(1) + 1) / size)
    for place, number in scene.ticks(1, labels_a_number * block[1]):
        position = place // block[1] * size + indent
        if position + len(number) <= room:
            heading = heading.ljust(position) + number
    lines = [Text.assemble(" " * (gutter + 1), (heading, "dim"))]
    rows = zip(table.labels.tolist(), table.colours.tolist(), table.bold.tolist(), strict=True)
    for index, row in enumerate(rows):
        number = str(scene.window.corner[0] + index * block[0] + scene.count_from)
        lines.append(Text.assemble((number.rjust(gutter), "dim"), " ", *map(_styled, *row)))
    return lines


def _paired(left: list[Text], right: list[Text], width: int) -> list[Text]:
    """Side by side if they fit, and else one above the other."""
    left_width, right_width = (max(line.cell_len for line in lines) for lines in (left, right))
    if left_width + len(_GAP) + right_width > width:
        return [*left, *right]
    return [
        Text.assemble(first, " " * (left_width - first.cell_len), _GAP, second)
        for first, second in zip(left, right, strict=True)
    ]


def key_lines(entries: Iterable[str], width: int) -> list[Text]:
    """A line breaks only between entries."""
    lines: list[str] = []
    for entry in entries:
        if lines and cell_len(lines[-1] + _GAP + entry) <= width:
            lines[-1] += _GAP + entry
        else:
            lines.append(entry)
    return [Text(line) for line in lines]


def _styled(label: str, colour: list[int], bold: bool) -> tuple[str, Style]:
    ink = Color.from_rgb(*ink_on(tuple(colour)))
    return label, Style(color=ink, bgcolor=Color.from_rgb(*colour), bold=bold)
