"""One copy of a board as a table of labels. They carry all the meaning, so colour can go."""

from typing import NamedTuple

import numpy as np

from ..board.arrays import Array, Integers, Shape
from ..language import _
from .blocks import Blocks
from .drawn_walk import DrawnWalk
from .palette import ILLEGAL_RGB, ROUTE_RGB, WALK_RGB
from .scene import Scene

_ARROWS = np.array([["", "^", ""], ["<", "", ">"], ["", "v", ""]])
_PAINTS = np.array(["r", "y"])


class Labelling(NamedTuple):
    labels: Array  # all of one length
    colours: Array
    bold: Array
    key: list[str]


class _Marks(NamedTuple):
    """Text for each block; empty where it has none."""

    signs: Array  # an endpoint, a spell or an illegal step
    arrows: Array  # the way that the trail last leaves it
    prices: Array  # and the cost of that step


def tabulate(scene: Scene, trail: DrawnWalk | None, block: Shape, room: int) -> Labelling:
    """The fullest labels that fit, given `room` characters for each."""
    if trail is not None:
        scene = scene._replace(
            reach=None, has_no_route=False
        )  # its brackets would crowd the steps out
    blocks = Blocks.of(scene, block)
    marks = _marks(scene, trail, block, blocks.red.shape)
    letters = np.where(blocks.red >= blocks.yellow, "R", "Y")
    letters[blocks.red + blocks.yellow == 0] = "."
    letters = np.where(marks.signs != "", marks.signs, letters)
    colours, bold = blocks.colours(), (marks.arrows != "") | (marks.signs != "")

    roomy = _roomy(scene, blocks, letters, marks, room) if block == (1, 1) else None
    labels, key = roomy or _cramped(scene, blocks, letters, marks, block)
    if trail is not None and len(labels[0, 0]) <= 2:  # arrows this close are hard to follow
        colours[bold] = WALK_RGB if trail.is_users else ROUTE_RGB
    colours[marks.signs == "X"] = ILLEGAL_RGB
    signs = {
        "S": _("S start"),
        "G": _("G goal"),
        "r": _("r painted red"),
        "y": _("y painted yellow"),
        "X": _("X illegal step"),
    }
    shown = [text for sign, text in signs.items() if (marks.signs == sign).any()]
    return Labelling(labels, colours, bold, [_("R red"), _("Y yellow"), _(". blank"), *shown, *key])


def _roomy(
    scene: Scene, blocks: Blocks, letters: Array, marks: _Marks, room: int
) -> tuple[Array, list[str]] | None:
    """Several characters a cell, or None if they do not fit."""
    reached, moves = blocks.reached > 0, (marks.arrows != "").any()
    key = [_("> v < ^ steps")] if moves else []
    if scene.costs is not None and blocks.scale is not None:
        numbers = np.where(reached, scene.window_costs().astype(str), "")
        letters = np.where(reached & (letters == "."), " ", letters)  # ".2" reads as a decimal
        labels, size = _glued(letters, numbers, marks.arrows), len(str(blocks.scale[1])) + 3
        key += [_("a number: the cell's least cost"), _("a number alone: a blank")]
    elif scene.reach is not None:
        before, after = np.where(reached, "[", " "), np.where(reached, "]", " ")
        labels, size = _glued(before, letters, after), 3
        key += [_("[ ] can be reached")]
    elif moves and room >= 4:
        labels, size = _glued(letters, marks.arrows, marks.prices), 4
        key = [_(">1 a step right, at cost 1")]
    else:
        labels, size = _glued(letters, marks.arrows), 2
    return (np.char.ljust(labels, size), key) if size <= room else None


def _cramped(
    scene: Scene, blocks: Blocks, letters: Array, marks: _Marks, block: Shape
) -> tuple[Array, list[str]]:
    """One character a block."""
    reached = blocks.reached > 0
    key = [_("> v < ^ steps")] if (marks.arrows != "").any() else []
    if blocks.scale is not None:
        letters = np.where(reached, np.rint(9 * blocks.warmth()).astype(int).astype(str), letters)
        if reached.any():
            text = _("0 to 9: least costs from {lowest:,} to {highest:,}")
            key.append(text.format(lowest=blocks.scale[0], highest=blocks.scale[1]))
    elif scene.reach is not None and block == (1, 1):
        letters = np.where(reached & (letters == "."), "~", letters)
        key.append(_("~ a blank that can be reached"))
    elif scene.reach is not None:
        letters = np.where(reached, "~", letters)
        key.append(_("~ can be reached"))
    if block != (1, 1):
        text = _("a character is {rows} by {columns} cells; show --window crops instead")
        key.append(text.format(rows=block[0], columns=block[1]))
    letters = np.where(marks.arrows != "", marks.arrows, letters)
    return np.where(marks.signs != "", marks.signs, letters), key


def _marks(scene: Scene, trail: DrawnWalk | None, block: Shape, shape: tuple[int, ...]) -> _Marks:
    marks = _Marks(np.full(shape, ""), np.full(shape, ""), np.full(shape, ""))

    def put(table: Array, cells: Integers, texts: Array | str) -> None:
        inside = scene.window.holds(cells)
        places = (cells[inside] - scene.window.corner) // block
        table[tuple(places.T)] = np.broadcast_to(texts, len(cells))[inside]

    if trail is not None:
        cells = trail.legal_cells
        moves = np.diff((cells - scene.window.corner) // block, axis=0)
        leaves = moves.any(axis=1)
        put(marks.arrows, cells[:-1][leaves], _ARROWS[tuple(moves[leaves].T + 1)])
        if block == (1, 1):
            spells, paints = trail.spells(scene.board)
            put(marks.signs, spells, _PAINTS[paints])
            put(marks.prices, cells[:-1], trail.step_costs.astype("U1"))
    put(marks.signs, scene.goals, "G")
    put(marks.signs, scene.starts, "S")
    if trail is not None and trail.fault is not None:
        put(marks.signs, trail.cells[-1:], "X")
    return marks


def _glued(first: Array, *others: Array) -> Array:
    for other in others:
        first = np.char.add(first, other)
    return first
