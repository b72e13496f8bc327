"""A scene's window scaled down to blocks of cells, each one pixel or one character."""

import math
from collections.abc import Callable
from typing import NamedTuple, Self

import numpy as np

from ..board.arrays import RED, YELLOW, Array, Shape, pieces
from .palette import BLANK_RGB, REACH_RGB, RED_RGB, YELLOW_RGB, heat
from .scene import Scene

_FADE = 0.75


class Blocks(NamedTuple):
    """Each array has one entry a block."""

    red: Array  # shares, from 0 to 1
    yellow: Array
    reached: Array
    cost: Array  # the mean over the cells reached
    scale: tuple[int, int] | None  # the lowest and highest cost, if there is a cost map

    @classmethod
    def of(cls, scene: Scene, block: Shape) -> Self:
        grid = scene.grid
        heights, widths = (
            np.minimum(step, size - np.arange(0, size, step))
            for size, step in zip(grid.shape, block, strict=True)
        )
        areas = np.outer(heights, widths).astype(np.float32)
        red = _block_sums(grid, block, lambda cells: cells == RED) / areas
        yellow = _block_sums(grid, block, lambda cells: cells == YELLOW) / areas
        nothing = np.broadcast_to(np.float32(0), areas.shape)
        if scene.costs is not None:
            costs = scene.window_costs()
            reached = _block_sums(costs, block, lambda costs: costs >= 0)
            total = _block_sums(costs, block, lambda costs: np.maximum(costs, 0))
            return cls(red, yellow, reached / areas, total / np.maximum(reached, 1), _span(costs))
        if scene.reach is not None:
            reached = _block_sums(scene.reach, block, np.asarray)
            return cls(red, yellow, reached / areas, nothing, None)
        return cls(red, yellow, nothing, nothing, None)

    def until(self, level: int) -> Self:
        """The search part of the way, on the colour scale of the whole."""
        return self._replace(reached=self.reached * (self.cost <= level))

    def warmth(self) -> Array:
        """Each cost's place on the scale, from 0 to 1."""
        lowest, highest = self.scale or (0, 0)
        return np.asarray((self.cost - lowest) / max(1, highest - lowest)).clip(0, 1)

    def colours(self) -> Array:
        """RGB for each block. Reach shades the blanks alone; costs cover all that they reach."""
        mixed = np.empty((*self.red.shape, 3), np.uint8)
        weight = np.sqrt(self.reached)  # keeps a thin trail visible in a large block
        for channel, blank in enumerate(BLANK_RGB):
            tint = self.red * (RED_RGB[channel] - blank)
            tint += self.yellow * (YELLOW_RGB[channel] - blank)
            if self.scale is None:
                tint += weight * (1 - self.red - self.yellow) * (REACH_RGB[channel] - blank)
            else:
                tint *= (1 - _FADE) * (1 - weight)
                tint += weight * (heat(self.warmth(), channel) - blank)
            mixed[..., channel] = np.rint(blank + tint)
        return mixed


def _span(costs: Array) -> tuple[int, int]:
    parts = (costs[piece][costs[piece] >= 0] for piece in pieces(costs.shape))
    ends = [int(end) for part in parts if part.size for end in (part.min(), part.max())]
    return min(ends, default=0), max(ends, default=0)


def _block_sums(array: Array, block: Shape, measure: Callable[[Array], Array]) -> Array:
    """A piece at a time, so that no copy of a large board is made."""
    height, width = block
    sums = np.zeros(
        (math.ceil(array.shape[0] / height), math.ceil(array.shape[1] / width)), np.float32
    )
    for rows, columns in pieces(array.shape):
        part = measure(array[rows, columns]).astype(np.float32)
        for axis, first, step in (1, columns.start, width), (0, rows.start, height):
            edges = np.arange(-(first % step), part.shape[axis], step).clip(0)
            part = np.add.reduceat(part, edges, axis)
        top, left = rows.start // height, columns.start // width
        sums[top : top + part.shape[0], left : left + part.shape[1]] += part
    return sums
