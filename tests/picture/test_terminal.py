import random
import re

import numpy as np
import pytest
from support import drawn, random_questions, reference_map

import fastboard
from fastboard import cost_map, route
from fastboard.picture.scene import Scene
from fastboard.picture.terminal import render_lines

MOVES = {">": (0, 1), "v": (1, 0), "<": (0, -1), "^": (-1, 0)}


def text(board, found=None, costs=None, *, ends=((0, 0), (-1, -1)), width=80, **options):
    scene = Scene.checked(board, *ends, found, costs, count_from=1, **options)
    return [line.plain.rstrip() for line in render_lines(scene, width)]


def test_steps_show_their_cost_and_spells_their_paint():
    board = drawn("RR.Y/...Y")
    assert text(board, route(board))[:3] == [
        "  1   2   3   4",
        "1 S>0 R>2 r>1 Yv0",
        "2 .   .   .   G",
    ]


def test_the_arrows_lead_to_the_goal_at_the_reference_cost():
    for board, start, goal in random_questions(60, (2, 5, 9)):
        if (found := route(board, start, goal)) is None:
            continue
        labels = [line.split()[1:] for line in text(board, found)[1:]]
        (row, column), cost = start, 0
        while len(label := labels[row][column]) == 3:
            row, column = np.add((row, column), MOVES[label[1]])
            cost += int(label[2])
        assert ((row, column), cost) == (goal, fastboard.reference.solve(board, start, goal))


def test_brackets_hold_what_the_reference_reaches():
    for board, start, goal in random_questions(30, (1, 4, 7)):
        rows = text(board, ends=(start, goal), reach=True)[1 : 1 + board.shape[0]]
        bracketed = [[mark == "[" for mark in row[2::3]] for row in rows]
        assert bracketed == (reference_map(board, start) >= 0).tolist()


def test_reach_shows_without_room_for_brackets():
    board = drawn("RY..R" + "." * 55)
    assert text(board, reach=True)[1].startswith("1 SY~.R.")
    assert text(drawn("R" * 100 + "." * 100), reach=True)[1] == f"1 S{'~' * 33}{'.' * 32}G"


def test_a_blank_with_a_cost_is_no_decimal():
    board = drawn("RR.Y/...Y")
    assert text(board, costs=cost_map(board))[1] == "1 S0  R0   2  Y3"


def test_a_walk_stands_beside_the_route_or_above_it():
    board = drawn("R..R/RRRR")
    walk = [(0, 0), (0, 1), (0, 2), (0, 3)]
    assert text(board, route(board), walk=walk)[2] == "1 S>2 r   X   R      1 Sv0 .   .   R"
    narrow = text(board, route(board), walk=walk, width=30)
    assert (narrow[0], narrow[4]) == ("Your walk", "A cheapest route")


def test_column_numbers_stand_over_their_columns():
    for columns in 9, 30, 75:
        for marked in range(95, 95 + columns, 5):
            grid = np.full((1, 200), -1)
            grid[0, marked - 1] = 0
            heading, row, *_ = text(grid, window=(0, 94, 0, 93 + columns))
            over = {int(number[0]): number.start() for number in re.finditer(r"\d+", heading)}
            assert len(over) > 2 and over.get(marked) in (None, row.index("R"))


@pytest.mark.parametrize("shape", [60, 100, 1000, (1, 5000), (5000, 1)])
def test_a_large_board_is_scaled_to_the_terminal(shape):
    board = fastboard.random_board(shape, solvable=True, seed=1)
    for costs in None, cost_map(board):
        lines = text(board, route(board), costs)
        rows = [match[1] for line in lines[1:] if (match := re.fullmatch(r" *\d+ (\S+)", line))]
        assert max(map(len, lines)) <= 80 and len(rows) <= 60
        assert rows[0][0] == "S" and rows[-1][-1] == "G"
        assert set("".join(rows)) & set(">v")


def test_no_mix_of_options_passes_80_columns():
    chance = random.Random(1)
    for board, start, goal in random_questions(60, (1, 9, 19, 20, 26, 39, 78, 79, 130)):
        cells = [tuple(map(chance.randrange, board.shape)) for _ in range(3)]
        found = route(board, start, goal)
        lines = text(
            board,
            found,
            chance.choice([None, cost_map(board, start)]),
            ends=(start, goal),
            reach=found is None,
            walk=chance.choice([None, found, [start, cells[2]]]),
            window=chance.choice([None, cells[:2]]),
        )
        assert max(map(len, lines)) <= 80
