import subprocess

import pytest
from support import assert_refused, call, command_line, linux_only

import fastboard


def test_generate_matches_the_library(tmp_path):
    board = fastboard.random_board(30, 0.4, solvable=True, seed=5)
    options = "generate", "--size", 30, "--density", 0.4, "--solvable", "--seed", 5
    assert call(*options).stdout == fastboard.dumps(board)
    call(*options, "-o", tmp_path / "board.npy")
    assert fastboard.load(tmp_path / "board.npy") == board
    maze = call("generate", "--size", 9, "--family", "maze", "--seed", 1).stdout
    assert fastboard.loads(maze) == fastboard.families.maze(9, seed=1)


@pytest.mark.parametrize(
    ("text", "seed"), [("3,4", (3, 4)), ("(3, 4)", (3, 4)), ("3,", (3,)), (str(2**70), 2**70)]
)
def test_any_board_of_a_study_can_be_made_again(tmp_path, text, seed):
    options = "--size 9x40 --density 0.1 --yellow 0.9 --coloured 5,-21 -o a.npy"
    call("generate", *options.split(), "--seed", text, cwd=tmp_path)
    board = fastboard.random_board((9, 40), 0.1, yellow=0.9, coloured=[(4, 19)], seed=seed)
    assert fastboard.load(tmp_path / "a.npy") == board


def test_generate_cells_is_a_shuffled_contest_file():
    text = call("generate", "--size", 100, "--cells", 300, "--solvable", "--seed", 1).stdout
    assert text.startswith("100 300\n")
    assert text != fastboard.dumps(fastboard.loads(text))
    assert int(call("solve", "--strict", stdin=text).stdout) >= 0


@pytest.mark.parametrize(
    ("words", "fragment"),
    [
        ("generate", "--size"),
        ("generate --size 70000", "limit"),
        ("generate --size 0", "at least 1"),
        ("generate --size 5x", "not N or RxC"),
        ("generate --size 5x6", "needs -o FILE.npy"),
        ("generate --size 5x6 -o a.in", "needs -o FILE.npy"),
        ("generate --size 5x6 --family maze -o a.npy", "no --size RxC"),
        ("generate --size 5 --cells 9 --coloured 2,2", "--coloured"),
        ("generate --size 5 --coloured 6,1", "6,1 is off the 5×5 board"),
        ("generate --size 5 --seed 3,,4", "such as 3,4"),
        ("generate --size 5 --seed 3,-4", "at least 0"),
        ("generate --size 5 --density nan", "from 0 to 1"),
        ("generate --size 5 --cells 26", "1 to 25"),
        ("generate --size 5 --cells 4 --solvable", "needs 5"),
        ("generate --size 5 --cells 5 --family maze", "only one"),
        ("generate --size 60000 -o gone/a.in", "gone/a.in"),
    ],
)
def test_bad_usage(tmp_path, words, fragment):
    assert_refused(call(*words.split(), cwd=tmp_path), fragment)
    assert not list(tmp_path.iterdir())


@linux_only
def test_standard_output_by_name_appends_to_a_log(tmp_path):
    (tmp_path / "log").write_text("kept\n")
    words = command_line("generate", "--size", 2, "--seed", 1, "-o", "/dev/stdout")
    with open(tmp_path / "log", "a") as log:
        subprocess.run(words, stdout=log, check=True)
    board = fastboard.random_board(2, seed=1)
    assert (tmp_path / "log").read_text() == "kept\n" + fastboard.dumps(board)


def test_a_reader_that_leaves_early_ends_it_quietly():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command_line("generate", "--size", 2000), **pipes) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@linux_only
def test_a_full_disk_keeps_the_earlier_file(tmp_path):
    (tmp_path / "board.in").write_text("kept")
    generate = command_line("generate", "--size", 500, "-o", "board.in")
    capped = ["sh", "-c", 'ulimit -f 100; exec "$@"', "sh", *generate]
    done = subprocess.run(capped, cwd=tmp_path, capture_output=True, text=True)
    assert_refused(done, "board.in")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["kept"]
