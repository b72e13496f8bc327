"""Pictures of boards. Pillow and Rich are imported only by the modules that draw."""

import io
from typing import TYPE_CHECKING

from ..board import Board, BoardLike
from ..board.arguments import CellLike
from ..board.arrays import Costs
from ..search import Route
from .scene import Scene

if TYPE_CHECKING:
    from PIL.Image import Image


def draw(
    board: BoardLike,
    *,
    start: CellLike = (0, 0),
    goal: CellLike = (-1, -1),
    route: Route | None = None,
    costs: Costs | None = None,
) -> "Image":
    """The board and its endpoints, with a `Route` or an array from `cost_map` if given.

    A route brings its own endpoints. A large board is scaled down to about 1,000 pixels.

    >>> draw([[0, -1, 1]]).mode
    'RGB'
    """
    from .image import render_image

    return render_image(Scene.checked(board, start, goal, route, costs))


def _as_png(board: Board) -> bytes:
    buffer = io.BytesIO()
    draw(board).save(buffer, "PNG")
    return buffer.getvalue()


Board._repr_png_ = _as_png
