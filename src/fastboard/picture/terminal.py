"""A scene as text. Letters carry all the meaning, so colour can be taken away."""

import textwrap

import numpy as np
from rich.color import Color
from rich.console import Console
from rich.style import Style
from rich.text import Text

from ..board.arrays import Array, Shape
from .scene import ROUTE_RGB, Blocks, Scene, ink_on

_PIPE_WIDTH = 600  # a contest board with its costs fits
_MOST_ROWS = 200
_MOST_SCALED_ROWS = 60
_MOST_SCALED_COLUMNS = 120
_ARROWS = np.array([["", "^", ""], ["<", "", ">"], ["", "v", ""]])


def print_scene(scene: Scene) -> None:
    console = Console(highlight=False, soft_wrap=True)
    lines = render_lines(scene, console.width if console.is_terminal else _PIPE_WIDTH)
    with console.capture() as capture:  # on a closed pipe, Rich would pick the exit status
        console.print(*lines, sep="\n")
    print(capture.get(), end="")


def render_lines(scene: Scene, width: int) -> list[Text]:
    block = _block_for(scene.grid.shape, width)
    blocks = scene.blocks(block)
    arrows, signs = _route_marks(scene, block, blocks.red.shape)
    letters = np.where(blocks.red >= blocks.yellow, "R", "Y")
    letters[blocks.red + blocks.yellow == 0] = "."
    letters = np.where(signs != "", signs, letters)
    has_costs = blocks.highest_cost is not None

    digits = len(str(blocks.highest_cost)) + 1 if has_costs else 0
    roomy = block == (1, 1) and letters.shape[1] * (digits + 2) <= width
    key = ["R red", "Y yellow", ". blank", "S start", "G goal"]
    if scene.route is not None:
        key += ["> v < ^ route"] + ["* spell"] * (block == (1, 1))
    if roomy:
        labels = letters
        if has_costs:
            numbers = np.where(blocks.reached > 0, blocks.cost.astype(int).astype(str), "")
            labels = np.char.add(labels, numbers)
            key.append("a number: the cost of a cell that can be reached")
        labels = np.char.ljust(np.char.add(labels, arrows), digits + 2)
    else:
        labels = np.where(blocks.reached > 0, _tenths(blocks), letters)
        labels = np.where(signs != "", signs, np.where(arrows != "", arrows, labels))
        if has_costs:
            key.append(f"a digit: a band of cost, from 0 for none to 9 for {blocks.highest_cost:,}")
    if block != (1, 1):
        key.append("a character is {} by {} cells".format(*block))

    colours = blocks.colours()
    marked = (arrows != "") | (signs != "")
    if not roomy:
        colours[marked] = ROUTE_RGB
    lines = [
        Text.assemble(*map(_styled, *rows))
        for rows in zip(labels.tolist(), colours.tolist(), marked.tolist(), strict=True)
    ]
    return [*lines, Text(textwrap.fill(", ".join(key), width))]


def _block_for(shape: tuple[int, ...], width: int) -> Shape:
    rows, columns = shape
    if columns <= width and rows <= _MOST_ROWS:
        return 1, 1
    across = -(-columns // min(width, _MOST_SCALED_COLUMNS))
    # A character is about twice as tall as it is wide.
    down = max(-(-rows // _MOST_SCALED_ROWS), min(2 * across, -(-rows // 8)))
    return down, across


def _route_marks(scene: Scene, block: Shape, shape: tuple[int, ...]) -> tuple[Array, Array]:
    """For each block, the way the route leaves it, and its sign as an endpoint or spell."""
    arrows, signs = np.full(shape, ""), np.full(shape, "")
    if scene.route is not None:
        places = scene.route.cells // block
        moves = np.diff(places, axis=0)
        leaves = moves.any(axis=1)
        arrows[tuple(places[:-1][leaves].T)] = _ARROWS[tuple(moves[leaves].T + 1)]
        if block == (1, 1):
            signs[tuple(scene.route.spells.T)] = "*"
    for cell, sign in (scene.goal, "G"), (scene.start, "S"):
        signs[cell[0] // block[0], cell[1] // block[1]] = sign
    return arrows, signs


def _tenths(blocks: Blocks) -> Array:
    return np.asarray(np.rint(9 * blocks.cost / (blocks.highest_cost or 1)), int).astype(str)


def _styled(label: str, colour: list[int], marked: bool) -> tuple[str, Style]:
    ink = Color.from_rgb(*ink_on(tuple(colour)))
    return label, Style(color=ink, bgcolor=Color.from_rgb(*colour), bold=marked)
