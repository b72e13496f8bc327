import io
import tracemalloc

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageSequence
from support import BLOCKED_SAMPLE, SAMPLE, drawn, random_questions, reference_map

import fastboard
from fastboard import cost_map, draw, route
from fastboard.picture.blocks import Blocks
from fastboard.picture.encoding import picture_bytes
from fastboard.picture.palette import (
    BLANK_RGB,
    CELL_RGB,
    FRONT_RGB,
    ILLEGAL_RGB,
    REACH_RGB,
    RED_RGB,
    ROUTE_RGB,
    RULE_RGB,
    WALK_RGB,
    YELLOW_RGB,
)
from fastboard.picture.scene import Scene

BOARD = fastboard.loads(SAMPLE)


def pixels_of(image, colour):
    return int((np.asarray(image) == colour).all(axis=2).sum())


def colours_of(image, shape, offset=(10, 52)):
    """A pixel of each cell of a small board, by default from the corner that nothing marks."""
    pixels = np.asarray(image.convert("RGB")).astype(int)
    ruled = (abs(pixels - RULE_RGB) < 8).all(axis=2)
    top, left = (np.argmax(ruled.sum(axis=axis) > 40) + 1 for axis in (1, 0))
    samples = pixels[top + offset[0] :: 64, left + offset[1] :: 64][: shape[0], : shape[1]]
    return [list(map(tuple, row)) for row in samples.tolist()]


@pytest.fixture
def written(monkeypatch):
    """Every text that is drawn, in order."""
    texts, text = [], ImageDraw.ImageDraw.text

    def spy(pen, place, words, *rest, **options):
        texts.append(words)
        text(pen, place, words, *rest, **options)

    monkeypatch.setattr(ImageDraw.ImageDraw, "text", spy)
    return texts


def test_the_colours_differ_in_grey():
    greys = [np.dot(colour, (0.3, 0.59, 0.11)) for colour in (RED_RGB, YELLOW_RGB, BLANK_RGB)]
    assert min(np.diff(greys)) > 50


def test_cells_have_their_colours():
    assert colours_of(draw(drawn("RY./.RY")), (2, 3)) == [
        [RED_RGB, YELLOW_RGB, BLANK_RGB],
        [BLANK_RGB, RED_RGB, YELLOW_RGB],
    ]


@pytest.mark.parametrize("shape", [5, 100, 1500, (1, 5000), (3000, 2), (2, 2_100_000)])
def test_the_route_shows_at_every_scale(shape):
    board = fastboard.random_board(shape, solvable=True, seed=1)
    found = route(board)
    for costs in None, cost_map(board):
        image = draw(board, route=found, costs=costs)
        assert max(image.size) < 1200
        assert pixels_of(image, ROUTE_RGB) > max(image.size) / 2
    assert pixels_of(draw(board), ROUTE_RGB) == 0


def test_blocks_hold_true_shares_across_pieces():
    board = fastboard.random_board((1300, 1001), seed=1)
    blocks = Blocks.of(Scene.checked(board, (0, 0), (0, 0)), (13, 7))
    assert np.allclose(blocks.red, (board.grid == 0).reshape(100, 13, 143, 7).mean(axis=(1, 3)))


def test_a_large_picture_takes_less_memory_than_its_board():
    board = fastboard.random_board(8192, seed=1)
    tracemalloc.start()
    draw(board)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < board.grid.nbytes


@pytest.mark.parametrize("shape", [128, 129, 480, 1024, 8192, (40, 9000)])
def test_a_notebooks_picture_is_small(shape):
    assert len(fastboard.random_board(shape, seed=1)._repr_png_()) < 200_000


def test_jupyter_gets_a_png():
    assert BOARD._repr_png_().startswith(b"\x89PNG")


def test_bad_arguments():
    with pytest.raises(ValueError, match="shape"):
        draw(BOARD, costs=np.zeros((2, 2), int))
    with pytest.raises(ValueError, match="another"):
        draw(drawn("R"), route=route(BOARD))
    with pytest.raises(ValueError, match="another"):
        draw(drawn("R.R"), route=route(drawn("RRR")))
    with pytest.raises(TypeError, match="Route"):
        draw(BOARD, route=[(0, 0)])
    with pytest.raises(ValueError, match="level needs costs"):
        draw(BOARD, level=1)
    with pytest.raises(ValueError, match="0 or 1"):
        draw(BOARD, count_from=2)
    with pytest.raises(TypeError, match="two corners"):
        draw(BOARD, window=(1, 1))
    with pytest.raises(TypeError, match="whole numbers"):
        draw(BOARD, window=(0, 0, 1.5, 2))
    with pytest.raises(IndexError, match=r"window corner \(5, 2\)"):
        draw(BOARD, window=(0, 0, 5, 2))
    with pytest.raises(IndexError, match=r"walk\[1\] \(0, 5\)"):
        draw(BOARD, walk=[(0, 0), (0, 5)])


def test_reach_keeps_the_colours_and_shades_the_blanks_that_the_reference_reaches():
    for board, start, goal in random_questions(25, (1, 3, 6)):
        costs = reference_map(board, start)
        seen = colours_of(draw(board, start=start, goal=goal, reach=True), board.shape)
        for cell, colour in np.ndenumerate(board.grid):
            shaded = colour == fastboard.BLANK and costs[cell] >= 0
            assert seen[cell[0]][cell[1]] == (REACH_RGB if shaded else CELL_RGB[colour])


def test_no_route_is_said_only_when_it_is_true(written):
    draw(BOARD, reach=True)
    draw(BOARD, costs=cost_map(BOARD, limit=1))
    assert "no route" not in written
    draw(fastboard.loads(BLOCKED_SAMPLE), reach=True)
    assert "no route" in written


def test_every_start_is_marked(written):
    starts = [(0, 0), (1, 1)]
    draw(BOARD, start=starts, costs=cost_map(BOARD, starts))
    assert (written.count("S"), written.count("G")) == (2, 1)


@pytest.mark.parametrize(("first", "numbers"), [(0, "5 6 7 8 9"), (1, "6 7 8 9 10")])
def test_a_window_keeps_the_numbers_of_the_board(written, first, numbers):
    draw(np.full((20, 20), -1), window=(5, 7, 6, 9), count_from=first)
    assert [text for text in written if text.isdigit()] == numbers.split()


def test_a_window_shows_its_cells_however_it_is_given():
    board = fastboard.random_board(30, seed=1)
    image = draw(board, window=(25, 3, 29, 6))
    assert colours_of(image, (5, 4)) == [
        [CELL_RGB[colour] for colour in row] for row in board.grid[25:, 3:7]
    ]
    assert image == draw(board, window=[(25, 6), (-1, 3)])


def test_a_route_that_leaves_the_window_and_returns_is_not_joined_up():
    board = drawn("RRRRR/....R/....R/....R/RRRRR")
    image = draw(board, route=route(board, goal=(4, 0)), window=(0, 0, 4, 1))
    middles = colours_of(image, (5, 2), offset=(32, 48))
    assert [row[1] == ROUTE_RGB for row in middles] == [True, False, False, False, True]
    assert pixels_of(image.crop((0, 140, image.width, 290)), ROUTE_RGB) == 0


def test_a_route_shows_exactly_in_the_windows_that_hold_some_of_it():
    board = drawn("RRRRR/....R/....R/....R/....R")
    for row, column in np.ndindex(board.shape):
        image = draw(board, route=route(board), window=[(row, column)] * 2)
        above_the_legend = image.crop((0, 0, image.width, 135))
        assert (pixels_of(above_the_legend, ROUTE_RGB) > 0) == (row == 0 or column == 4)


def test_steps_have_their_costs_and_spells_their_paint(written):
    board = drawn("R.YY.Y")
    image = draw(board, route=route(board))
    assert [text for text in written if text.isdigit()][:5] == ["2", "1", "0", "2", "0"]
    [middles] = colours_of(image, board.shape, offset=(32, 32))
    assert (middles[1], middles[4]) == (RED_RGB, YELLOW_RGB)


def test_a_border_crossed_both_ways_has_both_costs(written):
    draw(drawn("R."), walk=[(0, 0), (0, 1), (0, 0)])
    assert "2, 0" in written


def test_a_walk_stands_beside_the_route(written):
    board = drawn("RY/RR")
    image = draw(board, route=route(board), walk=[(0, 0), (0, 1), (1, 1)])
    assert {"your walk, cost 2", "route, cost 0"} <= set(written)
    assert pixels_of(image, WALK_RGB) and pixels_of(image, ROUTE_RGB)
    assert not pixels_of(image, ILLEGAL_RGB)
    assert draw(board, walk=route(board)) == draw(board, walk=route(board).cells)


@pytest.mark.parametrize(
    ("walk", "title", "column"),
    [
        ([(0, 0), (0, 1), (0, 2), (0, 3)], "at step 2", 2),
        ([(0, 0), (0, 3), (0, 1)], "at step 1", 3),
        ([(0, 1), (0, 0)], "from the start", 1),
    ],
)
def test_the_first_illegal_step_is_marked(written, walk, title, column):
    image = draw(drawn("R..R"), walk=walk)
    assert f"your walk, illegal {title}" in written
    [crosses] = colours_of(image, (1, 4), offset=(39, 39))
    assert [index for index, colour in enumerate(crosses) if colour == ILLEGAL_RGB] == [column]


def test_an_animation_adds_one_cost_a_frame_on_a_fixed_scale():
    costs = reference_map(BOARD, (0, 0))
    scene = Scene.checked(BOARD, (0, 0), (-1, -1), route(BOARD), costs)
    with Image.open(io.BytesIO(picture_bytes(scene, ".gif"))) as gif:
        *frames, last = (frame.convert("RGB") for frame in ImageSequence.Iterator(gif))
    final = np.array(colours_of(last, BOARD.shape))
    assert len(frames) == costs.max() + 1
    for level, frame in enumerate(frames):
        settled = (np.array(colours_of(frame, BOARD.shape)) == final).all(axis=2)
        assert np.array_equal(settled, costs <= level)


def test_a_level_keeps_the_scale_of_the_whole_map():
    costs = cost_map(BOARD)
    whole, part = (colours_of(draw(BOARD, costs=costs, level=at), (5, 5)) for at in (None, 3))
    assert np.array_equal((np.array(whole) == part).all(axis=2), costs <= 3)


def test_the_legend_has_the_outline_of_a_level():
    costs = cost_map(BOARD)
    past_every_cell = int(costs.max()) + 1  # so that the board itself has no outline
    assert pixels_of(draw(BOARD, costs=costs, level=past_every_cell), FRONT_RGB) > 0
    assert pixels_of(draw(BOARD, costs=costs), FRONT_RGB) == 0


def test_a_long_search_is_thinned_to_few_frames():
    board = [[0, 1] * 200]
    scene = Scene.checked(board, (0, 0), (-1, -1), route(board), cost_map(board))
    with Image.open(io.BytesIO(picture_bytes(scene, ".gif"))) as gif:
        assert gif.n_frames == 61


def test_a_map_is_drawn_only_with_its_own_start():
    board = [[0, 1, -1]]
    costs = cost_map(board, (0, 1))
    with pytest.raises(ValueError, match="a map from another start"):
        draw(board, costs=costs)
    nowhere = cost_map(board, (0, 2))
    assert draw(board, costs=costs, start=(0, 1)) != draw(board, costs=nowhere, start=(0, 2))
