"""Searches guided by the costs from some far cells. docs/kernels.md says why they are exact."""

import math

import numpy as np

from ..._core.searches.batch import Call, Searcher
from ..._core.searches.pair_jobs import MOST_LANDMARKS, TILE_SIDE, costs_of_each
from ..._core.searches.query import Query
from ...board.arrays import BLANK, UNREACHABLE, Array, Integers
from .pair_table import PairTable

_PAIRS_OF_A_TRIAL = 24
_SHARE_FOR_LANDMARKS = 0.08  # of what plain searches would take
_FEWEST_LANDMARKS = 4
_MOST_CANDIDATES = 2**15
_NO_SPAN = np.iinfo(np.int32).max, 0


def search_with_landmarks(table: PairTable) -> None:
    """In one component, if trials without them and with them show that they pay."""
    waiting = np.random.default_rng(0).permutation(table.waiting())
    trial, waiting = waiting[:_PAIRS_OF_A_TRIAL], waiting[_PAIRS_OF_A_TRIAL:]
    if not len(waiting):
        return
    plain = table.search(trial)
    boards = plain.boards_covered / len(trial) * len(waiting)
    count = min(int(_SHARE_FOR_LANDMARKS * boards) - 1, MOST_LANDMARKS)
    if count < _FEWEST_LANDMARKS:
        return
    inside = _within_component(table, waiting, table.ends[trial[table.costs[trial].argmax()], 0])
    if 4 * len(inside) < len(waiting):
        return
    landmarks = _measure_landmarks(table, np.unique(table.ends[inside]), count)
    if table.search(inside[: len(trial)], landmarks).work < plain.work:
        table.search(np.sort(inside[len(trial) :]), landmarks)


def _within_component(table: PairTable, which: Integers, home: int) -> Integers:
    """The pairs that lie in a cell's component. Those with only one end in it are answered."""
    query = Query(table.cells[home : home + 1], table.cells)
    is_inside = costs_of_each(table.prepared.space, table.prepared.source, query) != UNREACHABLE
    start_in, goal_in = is_inside[table.ends[which]].T
    table.costs[which[start_in != goal_in]] = UNREACHABLE
    return which.compress(start_in & goal_in)


def _measure_landmarks(table: PairTable, ends: Integers, count: int) -> tuple[Array, Array]:
    """Each tile's spans, and each cell's costs. A landmark takes 8 bytes a tile, and 4 a cell."""
    source = table.prepared.source
    tiles = math.prod(math.ceil(side / TILE_SIDE) for side in source.shape)
    all_spans = np.zeros((tiles, 2, MOST_LANDMARKS), np.int32)
    cell_costs = np.zeros((len(table.cells), MOST_LANDMARKS), np.int32)
    places = _round_the_border(table.cells[ends[table.colours[ends] != BLANK]], count)

    def measure(searcher: Searcher, number: int) -> None:
        spans = np.full((tiles, 2), _NO_SPAN, np.int32)
        query = Query(places[number : number + 1], table.cells)
        cell_costs[:, number] = costs_of_each(searcher.workspace(source), source, query, spans)
        all_spans[:, :, number] = spans

    table.prepared.run(Call(measure, number) for number in range(len(places)))
    return all_spans, cell_costs


def _round_the_border(cells: Integers, count: int) -> Integers:
    """The cells nearest to points spread evenly round the box that holds them all."""
    cells = cells[:: len(cells) // _MOST_CANDIDATES + 1]
    (top, left), (bottom, right) = cells.min(axis=0), cells.max(axis=0)
    corners = np.cumsum([0, right - left, bottom - top, right - left, bottom - top])
    along = np.linspace(0, corners[-1], count, endpoint=False)
    rows = np.interp(along, corners, [top, top, bottom, bottom, top])
    columns = np.interp(along, corners, [left, right, right, left, left])
    nearest = {
        int((np.abs(cells[:, 0] - row) + np.abs(cells[:, 1] - column)).argmin())
        for row, column in zip(rows, columns, strict=True)
    }
    return cells[sorted(nearest)]
