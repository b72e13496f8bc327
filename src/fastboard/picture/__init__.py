"""Pictures of boards. Pillow and Rich are imported only by the modules that draw."""

from __future__ import annotations

import io
from typing import TYPE_CHECKING, SupportsIndex

from ..board import Board, BoardLike
from ..board.arguments import CellsLike, whole_number
from ..board.arrays import Costs
from ..board.window import WindowLike
from ..errors import InputError
from ..search import Route

if TYPE_CHECKING:
    from PIL.Image import Image

_LONGEST_SIDE_SHOWN_WHOLE = 128  # cells, in a notebook
_PIXELS_IN_A_NOTEBOOK = 480
_COLOURS_IN_A_NOTEBOOK = 32


def draw(
    board: BoardLike,
    *,
    start: CellsLike = (0, 0),
    goal: CellsLike = (-1, -1),
    route: Route | None = None,
    costs: Costs | None = None,
    level: SupportsIndex | None = None,
    reach: bool = False,
    walk: CellsLike | Route | None = None,
    window: WindowLike | None = None,
    count_from: SupportsIndex = 0,
) -> Image:
    """A Pillow image of `board`. A large one is scaled down to about 1,000 pixels.

    `start` and `goal` are the cells to mark, each one cell or a list.
    `route` is a `Route`, which brings its own endpoints.
    `costs` is an array from `cost_map`, of the board or of the window.
    `level` hides the costs above it, and keeps the colour scale.
    `reach` shades what can be reached, and says "no route" if the goal cannot be.
    `walk` is a list of cells, drawn beside the route as far as its first illegal step.
    `window` crops to two opposite corners, (row, column, row, column), both included.
    `count_from=1` numbers the rows and columns as the contest does; arguments still count from 0.

    >>> draw([[0, -1, 1]]).mode
    'RGB'
    """
    from .image import render_image
    from .panel import PanelLayout
    from .scene import Scene

    if level is not None:
        level = whole_number("level", level, least=0)
        if costs is None:
            raise InputError("level needs costs: pass costs=cost_map(board, start)")
    scene = Scene.checked(
        board,
        start,
        goal,
        route,
        costs,
        reach=reach,
        walk=walk,
        window=window,
        count_from=count_from,
    )
    return render_image(PanelLayout(scene), level)


def _as_png(board: Board) -> bytes:
    """A notebook stores every picture that it shows, so a large board's is kept small."""
    from PIL.Image import Quantize

    from .image import render_image
    from .panel import PanelLayout
    from .scene import Scene

    if max(board.shape) <= _LONGEST_SIDE_SHOWN_WHOLE:
        image = draw(board)
    else:
        layout = PanelLayout(Scene.checked(board, (0, 0), (-1, -1)), _PIXELS_IN_A_NOTEBOOK)
        image = render_image(layout).quantize(_COLOURS_IN_A_NOTEBOOK, Quantize.FASTOCTREE)
    buffer = io.BytesIO()
    image.save(buffer, "PNG")
    return buffer.getvalue()


Board._repr_png_ = _as_png
