"""The colours of every picture."""

from typing import TypeAlias

import numpy as np

from ..board.arrays import BLANK, RED, YELLOW, Array

RGB: TypeAlias = tuple[int, int, int]

# Dark, light and near white, so that they differ in grey too.
RED_RGB, YELLOW_RGB, BLANK_RGB = (160, 28, 40), (244, 190, 48), (246, 246, 243)
CELL_RGB = {RED: RED_RGB, YELLOW: YELLOW_RGB, BLANK: BLANK_RGB}
ROUTE_RGB, WALK_RGB, ILLEGAL_RGB = (20, 80, 220), (0, 120, 70), (225, 0, 170)
REACH_RGB, OUTLINE_RGB, FRONT_RGB = (176, 208, 240), (16, 40, 96), (255, 120, 0)
WHITE, BLACK, GREY, RULE_RGB = (255, 255, 255), (0, 0, 0), (96, 96, 96), (205, 205, 200)
# Lightness rises steadily with cost, and stops short of the board's own yellow.
_HEAT_STOPS = ((68, 40, 124), (52, 100, 160), (36, 152, 148), (96, 196, 128), (176, 228, 160))


def heat(shares: Array, channel: int) -> Array:
    stops = [stop[channel] for stop in _HEAT_STOPS]
    return np.asarray(np.interp(shares, np.linspace(0, 1, len(stops)), stops), np.float32)


def ink_on(background: tuple[int, ...]) -> RGB:
    red, green, blue = background
    return BLACK if 0.3 * red + 0.59 * green + 0.11 * blue > 130 else WHITE
