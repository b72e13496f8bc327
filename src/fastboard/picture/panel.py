"""One copy of a board as pixels, with its title, its numbers and one trail."""

import functools
import math
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from ..board import LETTERS
from ..board.arrays import BLANK, Array, Integers, Shape, pieces
from ..board.window import Window
from .blocks import Blocks
from .drawn_walk import DrawnWalk
from .palette import (
    BLACK,
    CELL_RGB,
    FRONT_RGB,
    GREY,
    ILLEGAL_RGB,
    OUTLINE_RGB,
    RGB,
    ROUTE_RGB,
    RULE_RGB,
    WALK_RGB,
    WHITE,
    ink_on,
)
from .scene import Scene

Point: TypeAlias = tuple[int, int]

MARGIN = 14  # all in pixels
_LONGEST_SIDE = 1024
_SHORTEST_SIDE = 32
_LARGEST_CELL = 64
_SMALLEST_RULED_CELL = 6
_SMALLEST_LABELLED_CELL = 26
_SMALLEST_PRICED_CELL = 36
_TITLE_HEIGHT = 26
_NUMBER_SIZE, _DIGIT_WIDTH = 13, 8


class PanelLayout:
    """Where a scene's cells fall. It is worked out once for all panels and frames."""

    def __init__(self, scene: Scene, longest_side: int = _LONGEST_SIDE) -> None:
        self.scene = scene
        shape = scene.window.shape
        self.cell = min(_LARGEST_CELL, longest_side // max(shape))  # 0 when scaled down
        scale = self.cell or 1 / math.ceil(max(shape) / longest_side)
        # A thin strip is stretched across, or it would vanish.
        self.height, self.width = (max(_SHORTEST_SIDE, round(side * scale)) for side in shape)
        self.scales = np.divide((self.height, self.width), shape)
        down, across = (max(1, round(1 / scale)) for scale in self.scales)
        self.blocks = Blocks.of(scene, (down, across))
        self.is_ruled = self.cell >= _SMALLEST_RULED_CELL
        self.is_labelled = self.cell >= _SMALLEST_LABELLED_CELL
        self.is_priced = self.cell >= _SMALLEST_PRICED_CELL

    def centres(self, cells: Array, origin: Point = (0, 0)) -> list[Point]:
        """The pixels of cells in order, with no pixel twice in a row."""
        points = ((cells - self.scene.window.corner + 0.5) * self.scales).astype(np.int64)
        moved = np.diff(points, axis=0, prepend=points[:1] - 1).any(axis=1)
        return [(x + origin[0], y + origin[1]) for y, x in points[moved].tolist()]


def render_panel(
    layout: PanelLayout, title: str, trail: DrawnWalk | None, level: int | None = None
) -> Image.Image:
    scene = layout.scene
    board = _board(layout, level)
    if trail is not None:
        _trace(ImageDraw.Draw(board), layout, trail)  # here, the window's edge cuts it off
    left = MARGIN + _DIGIT_WIDTH * scene.digits(0) + 12
    top = MARGIN + (_TITLE_HEIGHT if title else 0) + _NUMBER_SIZE + 12
    overhang = max(MARGIN, _DIGIT_WIDTH * scene.digits(1) // 2)
    width = left + max(layout.width, round(font(17).getlength(title))) + overhang
    image = Image.new("RGB", (width, top + layout.height + MARGIN), WHITE)
    pen = ImageDraw.Draw(image)
    pen.rectangle((left - 1, top - 1, left + layout.width, top + layout.height), RULE_RGB)
    image.paste(board, (left, top))
    pen.text((left, MARGIN), title, BLACK, font(17))
    _number(pen, layout, (left, top))
    _mark_ends(pen, layout, trail, (left, top))
    return image


@functools.cache
def font(size: int) -> Any:
    return ImageFont.load_default(size)


def mark_spell(pen: ImageDraw.ImageDraw, centre: Point, radius: int, paint: RGB) -> None:
    pen.regular_polygon((centre, radius + 2), 4, 45, WHITE)
    pen.regular_polygon((centre, radius), 4, 45, paint, BLACK)


def mark_price(pen: ImageDraw.ImageDraw, centre: Point, text: str, colour: RGB) -> None:
    x, y = centre
    half = font(12).getlength(text) // 2 + 3
    pen.rounded_rectangle((x - half, y - 7, x + half, y + 7), 4, WHITE, colour)
    pen.text(centre, text, BLACK, font(12), anchor="mm")


def mark_illegal(pen: ImageDraw.ImageDraw, centre: Point, radius: int) -> None:
    x, y = centre
    for colour, casing in (WHITE, 2), (ILLEGAL_RGB, 0):
        for slope in radius, -radius:
            ends = x - radius, y - slope, x + radius, y + slope
            pen.line(ends, colour, radius // 2 + 2 * casing)


def _board(layout: PanelLayout, level: int | None) -> Image.Image:
    blocks = layout.blocks if level is None else layout.blocks.until(level)
    colours = blocks.colours()
    size = layout.width, layout.height
    image = Image.fromarray(colours).resize(size, Image.Resampling.NEAREST)
    pen = ImageDraw.Draw(image)
    if layout.is_labelled:
        _label_cells(pen, layout, colours, blocks.reached > 0)
    if layout.is_ruled:
        rows, columns = layout.scene.window.shape
        for y in np.arange(1, rows) * layout.scales[0]:
            pen.line((0, y, layout.width, y), RULE_RGB)
        for x in np.arange(1, columns) * layout.scales[1]:
            pen.line((x, 0, x, layout.height), RULE_RGB)
    if layout.scene.reach is not None and blocks.scale is None:
        image.paste(OUTLINE_RGB, mask=_edge(blocks.reached > 0, size, 2 if layout.is_ruled else 1))
    elif level is not None and layout.is_labelled:
        image.paste(FRONT_RGB, mask=_edge((blocks.reached > 0) & (blocks.cost == level), size, 3))
    return image


def _edge(region: Array, size: Shape, width: int) -> Image.Image:
    """A mask of the region's pixels that lie within `width` of its outside."""
    inside = np.asarray(Image.fromarray(region).resize(size, Image.Resampling.NEAREST))
    core = np.pad(inside, width)
    core = core[2 * width :] & core[: -2 * width]
    core = core[:, 2 * width :] & core[:, : -2 * width]
    return Image.fromarray(inside & ~core)


def _label_cells(
    pen: ImageDraw.ImageDraw, layout: PanelLayout, colours: Array, reached: Array
) -> None:
    """Letters and numbers sit in corners, clear of a trail through the middle."""
    scene, size = layout.scene, max(10, layout.cell // 4)
    digits = len(str(layout.blocks.scale[1])) if layout.blocks.scale else 1
    number_font = font(min(size, round(1.6 * layout.cell / digits)))
    for cell, colour in np.ndenumerate(scene.grid):
        top, left = cell * layout.scales
        if colour != BLANK:  # on a patch of its own colour, which a heat map would hide
            own = CELL_RGB[int(colour)]
            pen.rectangle((left, top, left + size * 1.4, top + size * 1.4), own)
            middle = left + size * 0.75, top + size * 0.75
            pen.text(middle, LETTERS[int(colour)], ink_on(own), font(size), anchor="mm")
        if scene.costs is not None and reached[cell]:
            corner = left + layout.scales[1] - size // 3, top + layout.scales[0] - size // 5
            cost = str(scene.window_costs()[cell])
            pen.text(corner, cost, ink_on(colours[cell].tolist()), number_font, anchor="rd")


def _trace(pen: ImageDraw.ImageDraw, layout: PanelLayout, trail: DrawnWalk) -> None:
    window, cells = layout.scene.window, trail.legal_cells
    colour = WALK_RGB if trail.is_users else ROUTE_RGB
    width = max(4 if layout.is_ruled else 3, layout.cell // 9)
    for ink, casing in (WHITE, 2), (colour, 0):
        for run in _runs_in_view(cells, window):
            pen.line(layout.centres(run), ink, width + casing, "curve" if width > 3 else None)
    if trail.fault is not None:
        pen.line(layout.centres(trail.cells[-2:]), ILLEGAL_RGB, max(2, width // 2))
    if layout.is_ruled:
        spells, paints = trail.spells(layout.scene.board)
        shown = window.holds(spells)
        for spell, paint in zip(spells[shown], paints[shown].tolist(), strict=True):
            [centre] = layout.centres(spell[None])
            mark_spell(pen, centre, max(4, layout.cell // 4), CELL_RGB[paint])
    if layout.is_priced:
        for centre, text in _prices(layout, cells, trail.step_costs).items():
            mark_price(pen, centre, text, colour)


def _runs_in_view(cells: Integers, window: Window) -> Iterator[Integers]:
    """The unbroken stretches in the window, each with the step that enters or leaves it."""
    for part, _ in pieces(cells.shape):
        piece = cells[part.start : part.stop + 1]
        near = np.flatnonzero(window.holds(piece, margin=1))
        if len(near):
            yield from np.split(piece[near], np.flatnonzero(np.diff(near) > 1) + 1)


def _prices(layout: PanelLayout, cells: Integers, step_costs: Integers) -> dict[Point, str]:
    """Each step's cost, on the border that it crosses. A walk may cross one both ways."""
    inside = layout.scene.window.holds(cells)
    prices = defaultdict[Point, dict[str, None]](dict)
    for step in np.flatnonzero(inside[:-1] & inside[1:]).tolist():
        [border] = layout.centres(cells[step : step + 2].mean(axis=0, keepdims=True))
        prices[border][str(step_costs[step])] = None
    return {border: ", ".join(costs) for border, costs in prices.items()}


def _number(pen: ImageDraw.ImageDraw, layout: PanelLayout, origin: Point) -> None:
    scene, (left, top), (down, across) = layout.scene, origin, layout.scales
    gap = 0 if layout.is_labelled else 28
    for place, number in scene.ticks(0, (_NUMBER_SIZE + gap) / down):
        y = top + (place + 0.5) * down
        pen.line((left - 4, y, left - 1, y), GREY)
        pen.text((left - 11, y), number, GREY, font(_NUMBER_SIZE), anchor="rm")
    for place, number in scene.ticks(1, (_DIGIT_WIDTH * scene.digits(1) + 4 + gap) / across):
        x = left + (place + 0.5) * across
        pen.line((x, top - 4, x, top - 1), GREY)
        pen.text((x, top - 11), number, GREY, font(_NUMBER_SIZE), anchor="ms")


def _mark_ends(
    pen: ImageDraw.ImageDraw, layout: PanelLayout, trail: DrawnWalk | None, origin: Point
) -> None:
    scene = layout.scene
    radius = max(7 if layout.is_labelled else 9, layout.cell // 6)
    letters = defaultdict[Point, str](str)
    for letter, cells in ("S", scene.starts), ("G", scene.goals):
        points = layout.centres(cells[scene.window.holds(cells)], origin)
        # Of a crowd that would hide each other, one is enough.
        for point in {(x // 4, y // 4): (x, y) for x, y in points}.values():
            letters[point] += letter
    for (x, y), text in letters.items():
        pen.ellipse((x - radius, y - radius, x + radius, y + radius), BLACK, WHITE)
        pen.text((x, y), text, WHITE, font(radius * 3 // (1 + len(text))), anchor="mm")
    if trail is not None and trail.fault is not None and scene.window.holds(trail.cells[-1:])[0]:
        mark_illegal(pen, layout.centres(trail.cells[-1:], origin)[0], radius + 1)
