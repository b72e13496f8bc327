"""A scene as a Pillow image."""

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from ..board import LETTERS
from ..board.arrays import BLANK, Array, pieces
from .scene import BLANK_RGB, RED_RGB, ROUTE_RGB, YELLOW_RGB, Scene, heat, ink_on

_LONGEST_SIDE = 1024  # all in pixels
_SHORTEST_SIDE = 32
_LARGEST_CELL = 64
_SMALLEST_RULED_CELL = 6
_SMALLEST_LABELLED_CELL = 26
_MARGIN = 18
_LEGEND_WIDTH = 440
_LEGEND_ROW = 28
_WHITE, _BLACK, _RULE = (255, 255, 255), (0, 0, 0), (205, 205, 200)


def render_image(scene: Scene) -> Image.Image:
    canvas = _Canvas(scene)
    if canvas.cell >= _SMALLEST_RULED_CELL:
        canvas.rule()
    canvas.trace_route()
    if canvas.cell >= _SMALLEST_LABELLED_CELL:
        canvas.label_cells()
    canvas.mark_endpoints()
    canvas.add_legend()
    return canvas.image


class _Canvas:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        longest = max(scene.grid.shape)
        self.cell = min(_LARGEST_CELL, _LONGEST_SIDE // longest)  # 0 when scaled down
        scale = self.cell or 1 / -(-longest // _LONGEST_SIDE)
        # A thin strip is stretched across, or it would vanish.
        self.height, self.width = (
            max(_SHORTEST_SIDE, round(side * scale)) for side in scene.grid.shape
        )
        self.scales = np.divide((self.height, self.width), scene.grid.shape)
        down, across = (max(1, round(1 / scale)) for scale in self.scales)
        blocks = scene.blocks((down, across))
        self.highest_cost = blocks.highest_cost
        self.colours = blocks.colours()
        legend_height = _LEGEND_ROW * (1 + (scene.costs is not None))
        size = max(self.width, _LEGEND_WIDTH), self.height + legend_height + _MARGIN // 2
        self.image = Image.new("RGB", (size[0] + 2 * _MARGIN, size[1] + 2 * _MARGIN), _WHITE)
        cells = Image.fromarray(self.colours)
        cells = cells.resize((self.width, self.height), Image.Resampling.NEAREST)
        self.image.paste(cells, (_MARGIN, _MARGIN))
        self.pen = ImageDraw.Draw(self.image)
        frame = _MARGIN - 1, _MARGIN - 1, _MARGIN + self.width, _MARGIN + self.height
        self.pen.rectangle(frame, outline=_RULE)

    def centres(self, cells: Array) -> list[tuple[int, int]]:
        """The pixels of cells in order, with no pixel twice in a row."""
        points = ((cells + 0.5) * self.scales + _MARGIN).astype(np.int32)
        moved = np.diff(points, axis=0, prepend=-1).any(axis=1)
        return [(x, y) for y, x in points[moved].tolist()]

    def rule(self) -> None:
        rows, columns = self.scene.grid.shape
        for y in np.arange(1, rows) * self.scales[0] + _MARGIN:
            self.pen.line((_MARGIN, y, _MARGIN + self.width, y), _RULE)
        for x in np.arange(1, columns) * self.scales[1] + _MARGIN:
            self.pen.line((x, _MARGIN, x, _MARGIN + self.height), _RULE)

    def trace_route(self) -> None:
        route = self.scene.route
        if route is None:
            return
        width = max(3, self.cell // 8)
        for colour, casing in (_WHITE, 2), (ROUTE_RGB, 0):
            for part, _ in pieces(route.cells.shape):
                points = self.centres(route.cells[part.start : part.stop + 1])
                self.pen.line(points, colour, width + casing, "curve" if width > 3 else None)
        if self.cell >= _SMALLEST_RULED_CELL:
            for x, y in self.centres(route.spells):
                self.mark_spell(x, y, max(4, self.cell // 5))

    def mark_spell(self, x: int, y: int, radius: int) -> None:
        corners = [(x - radius, y), (x, y - radius), (x + radius, y), (x, y + radius)]
        self.pen.polygon(corners, _WHITE, ROUTE_RGB, max(1, radius // 4))

    def label_cells(self) -> None:
        """Letters and numbers sit in corners, clear of the route through the middle."""
        grid, costs = self.scene.grid, self.scene.costs
        font = ImageFont.load_default(max(10, self.cell // 4))
        for (row, column), colour in np.ndenumerate(grid):
            top, left = np.multiply((row, column), self.scales) + _MARGIN
            ink = ink_on(self.colours[row, column].tolist())
            if colour != BLANK:
                self.pen.text((left + 3, top + 1), LETTERS[int(colour)], ink, font)
            if costs is not None and costs[row, column] >= 0:
                corner = left + self.scales[1] - 2, top + self.scales[0] - 1
                self.pen.text(corner, str(costs[row, column]), ink, font, anchor="rd")

    def mark_endpoints(self) -> None:
        start, goal = self.scene.start, self.scene.goal
        radius = 7 if self.cell >= _SMALLEST_LABELLED_CELL else 10
        radius = max(radius, self.cell // 5)
        font = ImageFont.load_default(radius * (1 if start == goal else 1.4))
        for cell, letter in ({start: "S", goal: "G"} if start != goal else {goal: "SG"}).items():
            [(x, y)] = self.centres(np.array([cell]))
            self.pen.ellipse((x - radius, y - radius, x + radius, y + radius), _BLACK, _WHITE)
            self.pen.text((x, y), letter, _WHITE, font, anchor="mm")

    def add_legend(self) -> None:
        font = ImageFont.load_default(14)
        x, y = _MARGIN, _MARGIN * 3 // 2 + self.height + _LEGEND_ROW // 2

        def write(text: str, gap: int = 14) -> None:
            nonlocal x
            self.pen.text((x, y), text, _BLACK, font, anchor="lm")
            x += round(font.getlength(text)) + gap

        if self.highest_cost is None:
            for name, colour in ("red", RED_RGB), ("yellow", YELLOW_RGB), ("blank", BLANK_RGB):
                self.pen.rectangle((x, y - 7, x + 14, y + 7), colour, _RULE)
                x += 20
                write(name)
        else:
            write("cost 0", gap=6)
            ramp = np.stack([heat(np.linspace(0, 1, 160), channel) for channel in range(3)], 1)
            bar = Image.fromarray(np.tile(ramp.astype(np.uint8), (14, 1, 1)))
            self.image.paste(bar, (x, y - 7))
            x += bar.width + 6
            write(f"{self.highest_cost:,}")
            write("pale: not reached")
            x, y = _MARGIN, y + _LEGEND_ROW
        if self.scene.route is not None:
            if self.cell >= _SMALLEST_RULED_CELL:
                self.mark_spell(x + 7, y, 7)
                x += 20
                write("spell")
            self.pen.line((x, y, x + 16, y), ROUTE_RGB, 4)
            x += 22
            write(f"route, cost {self.scene.route.cost:,}")
