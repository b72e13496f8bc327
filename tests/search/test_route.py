import heapq
import pickle
from itertools import pairwise

import numpy as np
import pytest
from support import TILE_EDGE_SIDES, drawn, random_questions

from fastboard import BLANK, kernels, reference, route
from fastboard.families import FAMILIES


def replay(board, found, start, goal):
    """Walk the route under the rules, and return what it costs."""
    cells = [tuple(cell) for cell in found.cells.tolist()]
    assert (cells[0], cells[-1]) == (start, goal)
    assert found.cells.min() >= 0
    held, prices, spells = board.grid[start], [], []
    for here, there in pairwise(cells):
        assert abs(here[0] - there[0]) + abs(here[1] - there[1]) == 1
        if board.grid[there] == BLANK:
            assert board.grid[here] != BLANK
            prices.append(2)
            spells.append(list(there))
        else:
            prices.append(int(board.grid[there] != held))
            held = board.grid[there]
    assert found.step_costs.tolist() == prices
    assert found.spells.tolist() == spells
    assert found.spells.shape == (len(spells), 2)
    return sum(prices)


def fewest_steps(board, start, goal):
    grid = board.grid
    queue, done = [(0, 0, start, int(grid[start]))], set()
    while True:
        cost, steps, cell, held = heapq.heappop(queue)
        if cell == goal:
            return steps
        if (cell, held) in done:
            continue
        done.add((cell, held))
        for down, across in (0, 1), (1, 0), (0, -1), (-1, 0):
            to = cell[0] + down, cell[1] + across
            if 0 <= to[0] < grid.shape[0] and 0 <= to[1] < grid.shape[1]:
                if grid[to] != BLANK:
                    heapq.heappush(queue, (cost + int(grid[to] != held), steps + 1, to, grid[to]))
                elif grid[cell] != BLANK:
                    for paint in 0, 1:
                        heapq.heappush(queue, (cost + 2 + int(paint != held), steps + 1, to, paint))


def test_routes_are_legal_cheapest_shortest_and_the_same_on_every_kernel():
    for board, start, goal in random_questions(700, (*TILE_EDGE_SIDES[:-1], 5, 9)):
        cost = reference.solve(board, start, goal)
        found, *others = (route(board, start, goal, kernel=kernel) for kernel in kernels())
        assert all(other == found for other in others)
        if cost == -1:
            assert found is None
        else:
            assert replay(board, found, start, goal) == found.cost == cost
            assert len(found.step_costs) == fewest_steps(board, start, goal)


@pytest.mark.parametrize("family", FAMILIES)
def test_families(family, kernel):
    board = FAMILIES[family](70, seed=1)
    found = route(board, kernel=kernel)
    assert replay(board, found, (0, 0), (69, 69)) == reference.solve(board)
    assert len(found.step_costs) == fewest_steps(board, (0, 0), (69, 69))


def test_a_jump_counts_two_steps(kernel):
    board = drawn(
        "YY.RRRRRR/R.RY.Y..R/YYYRY...R/R...R.R.Y/R...R.RY./RYRYYR.../.YRRRYRY./YY..R..RY/.YRRYY..Y"
    )
    found = route(board, kernel=kernel)
    assert (found.cost, len(found.step_costs)) == (10, 16)


def test_a_route_found_in_a_window_has_the_boards_coordinates(kernel):
    board = FAMILIES["stepping-stones"](1000, seed=1)
    found = route(board, (500, 400), (507, 410), kernel=kernel)
    assert replay(board, found, (500, 400), (507, 410)) == found.cost


def test_start_equal_to_goal(kernel):
    found = route(drawn("R."), goal=(0, 0), kernel=kernel)
    assert (found.cost, found.cells.tolist(), found.step_costs.size) == (0, [[0, 0]], 0)
    assert found
    assert route(drawn(".R"), goal=(0, 0), kernel=kernel) is None


def test_routes_pickle():
    found = route(drawn("R.Y"))
    copy = pickle.loads(pickle.dumps(found))
    assert copy == found != route(drawn("R.R"))
    assert np.array_equal(copy.spells, [[0, 1]])
