import tracemalloc

import numpy as np
import pytest
from support import SAMPLE, drawn

import fastboard
from fastboard import cost_map, draw, route
from fastboard.picture.scene import BLANK_RGB, RED_RGB, ROUTE_RGB, YELLOW_RGB, Scene
from fastboard.picture.terminal import render_lines

BOARD = fastboard.loads(SAMPLE)


def pixels_of(image, colour):
    return int((np.asarray(image) == colour).all(axis=2).sum())


def text(board, width=80, found=None, costs=None):
    scene = Scene.checked(board, (0, 0), (-1, -1), found, costs)
    return [line.plain.rstrip() for line in render_lines(scene, width)]


def test_the_colours_differ_in_grey():
    greys = [np.dot(colour, (0.3, 0.59, 0.11)) for colour in (RED_RGB, YELLOW_RGB, BLANK_RGB)]
    assert min(np.diff(greys)) > 50


def test_cells_have_their_colours():
    image = draw(drawn("RY."))
    assert [image.getpixel((70 + 64 * column, 30)) for column in range(3)] == [
        RED_RGB,
        YELLOW_RGB,
        BLANK_RGB,
    ]


@pytest.mark.parametrize("shape", [5, 100, 1500, (1, 5000), (3000, 2), (2, 2_100_000)])
def test_the_route_shows_at_every_scale(shape):
    board = fastboard.random_board(shape, solvable=True, seed=1)
    for costs in None, cost_map(board):
        image = draw(board, route=route(board), costs=costs)
        assert max(image.size) < 1200
        assert pixels_of(image, ROUTE_RGB) > max(image.size) / 2
    assert pixels_of(draw(board), ROUTE_RGB) == 0


def test_blocks_hold_true_shares_across_pieces():
    board = fastboard.random_board((1300, 1001), seed=1)
    blocks = Scene.checked(board, (0, 0), (0, 0), None, None).blocks((13, 7))
    assert np.allclose(blocks.red, (board.grid == 0).reshape(100, 13, 143, 7).mean(axis=(1, 3)))


def test_a_large_picture_takes_less_memory_than_its_board():
    board = fastboard.random_board(8192, seed=1)
    tracemalloc.start()
    draw(board)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < board.grid.nbytes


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


def test_text_shows_the_route_and_spells_without_colour():
    board = drawn("RR.Y/...Y")
    assert text(board, found=route(board))[:2] == ["S>R>*>Yv", ". . . G"]
    assert text(board, costs=cost_map(board))[0].split() == ["S0", "R0", ".2", "Y3"]


@pytest.mark.parametrize("shape", [60, 100, 1000, (1, 5000), (5000, 1)])
def test_text_fits_the_terminal(shape):
    board = fastboard.random_board(shape, solvable=True, seed=1)
    for costs in None, cost_map(board):
        *rows, _ = text(board, 80, route(board), costs)
        assert max(map(len, rows)) <= 80 and len(rows) <= 60
        assert rows[0][0] == "S" and rows[-1][-1] == "G"
        assert set("".join(rows)) & set(">v")
