import os

import numpy as np
import pytest
from PIL import Image
from support import BLOCKED_SAMPLE, ROOT, SAMPLE, assert_refused, call, run

import fastboard
from fastboard.cli.show import caption, solved_scene

SAMPLE_FILE = ROOT / "examples" / "sample.in"


def test_a_png_is_what_draw_gives(tmp_path):
    output = tmp_path / "board.PNG"
    done = call("show", "--costs", "--window", "2,2,-1,4", "-o", output, stdin=SAMPLE)
    assert done.stdout.startswith("Cost 8 from red (1, 1) to red (5, 5): 8 steps, ")
    board = fastboard.loads(SAMPLE)
    found, costs = fastboard.route(board), fastboard.cost_map(board)
    expected = fastboard.draw(board, route=found, costs=costs, window=(1, 1, 4, 3), count_from=1)
    with Image.open(output) as image:
        assert image.format == "PNG" and np.array_equal(image, expected)


def test_a_pdf(tmp_path):
    call("show", "-o", tmp_path / "board.pdf", stdin=SAMPLE)
    assert (tmp_path / "board.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize(("board", "frames"), [(SAMPLE, 10), (BLOCKED_SAMPLE, 7), ("2 0", 2)])
def test_a_gif_has_a_frame_for_each_cost_and_one_for_the_answer(tmp_path, board, frames):
    call("show", "-o", tmp_path / "search.gif", stdin=board)
    with Image.open(tmp_path / "search.gif") as image:
        assert image.n_frames == frames


def test_no_route_shows_what_can_be_reached():
    done = call("show", stdin=BLOCKED_SAMPLE)
    lines = done.stdout.splitlines()
    assert (done.returncode, lines[3].rstrip()) == (0, "3  . [.][Y][.] .")
    assert lines[-1].startswith("No route")


@pytest.mark.parametrize(("extra", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_show_obeys_no_color(extra, coloured):
    environment = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
    environment |= {"FORCE_COLOR": "1", "TERM": "xterm", "COLORTERM": "truecolor", **extra}
    printed = run("show", stdin=SAMPLE, env=environment).stdout
    # A Windows console without VT mode gets plain colours, such as 41 for red.
    assert ("48;2;" in printed or ";41m" in printed) == coloured


@pytest.mark.parametrize(
    ("walk", "status", "verdict"),
    [
        ("11 12 22 32 33 34 44 45 55", 0, "costs 8, which is the least"),
        ("11 21 22 32 33 34 44 45 55", 0, "costs 10, which is 2 more than the least"),
        ("11 12 22", 1, "costs 1, but goes from (1, 1) to (2, 2)"),
        ("11 12 13 14 55", 1, "Step 3 of your walk, from (1, 3) to (1, 4), is illegal:\nno spell"),
        ("11 22", 1, "Step 1 of your walk, from (1, 1) to (2, 2), is illegal:\na step goes"),
        ("21 22", 1, "starts on the blank (2, 1)"),
    ],
)
def test_a_walk_gets_its_verdict(walk, status, verdict):
    lines = "".join(f"{row} {column}\n" for row, column in walk.split())
    done = call("show", SAMPLE_FILE, "--walk", "-", stdin=lines)
    assert done.returncode == status and verdict in done.stdout


def test_a_bad_walk_names_its_file_and_writes_nothing(tmp_path):
    (tmp_path / "mine.txt").write_text("1 1\n1 \x1b[2J\n")
    done = call("show", "--walk", "mine.txt", "-o", "both.png", stdin=SAMPLE, cwd=tmp_path)
    assert_refused(done, "mine.txt: line 2", r"\x1b")
    assert os.listdir(tmp_path) == ["mine.txt"]


@pytest.mark.parametrize(
    ("words", "fragment"),
    [
        ("missing.in", "missing.in"),
        ("-o picture.jpg", ".png, .pdf or .gif"),
        ("--walk missing.txt", "missing.txt"),
        ("--walk -", "standard input"),
        ("--window 1,1,5", "two corners"),
        ("--window 0,0,4,4", "1,1,5,5"),
        ("--window 1,1,5,6", "off the board"),
        ("--window -2,1,2,5", "off the board"),
    ],
)
def test_bad_usage(words, fragment):
    assert_refused(call("show", *words.split(), stdin=SAMPLE), fragment)


def test_a_painted_cell_is_explained_exactly_when_it_is_dearer_on_the_route():
    explained = 0
    for seed in range(300):
        board = fastboard.random_board(8, 0.5, solvable=True, seed=seed)
        scene = solved_scene(board, (0, 0), (7, 7), with_costs=True)
        cells, expected = scene.route.cells, []
        for step, paid in enumerate(scene.route.step_costs.cumsum(), 1):
            if (least := fastboard.reference.solve(board, (0, 0), cells[step])) < paid:
                red_paint = board.grid[tuple(cells[step - 1])] == fastboard.RED
                paint, other = ("red", "yellow") if red_paint else ("yellow", "red")
                expected.append(
                    f"{tuple((cells[step] + 1).tolist())} costs {least} painted {other}, "
                    f"but a cheapest route pays {paid} to paint it {paint}."
                )
        assert caption(scene).splitlines()[1:2] == expected[:1]
        explained += bool(expected)
    assert explained


def test_a_missing_folder_is_named_before_the_board_is_read(tmp_path):
    done = call("show", "-o", tmp_path / "nowhere" / "board.png", stdin="not a board")
    assert_refused(done, "nowhere", "No such file")
