import subprocess

import pytest
from support import SAMPLE, assert_refused, command_line, linux_only, run

import fastboard


def test_generate_matches_the_library(tmp_path):
    board = fastboard.random_board(30, 0.4, solvable=True, seed=5)
    options = "generate", "--size", 30, "--density", 0.4, "--solvable", "--seed", 5
    assert run(*options).stdout == fastboard.dumps(board)
    run(*options, "-o", tmp_path / "board.npy")
    assert fastboard.load(tmp_path / "board.npy") == board
    maze = run("generate", "--size", 9, "--family", "maze", "--seed", 1).stdout
    assert fastboard.loads(maze) == fastboard.families.maze(9, seed=1)


def test_generate_cells_is_a_shuffled_contest_file():
    text = run("generate", "--size", 100, "--cells", 300, "--solvable", "--seed", 1).stdout
    assert text.startswith("100 300\n")
    assert text != fastboard.dumps(fastboard.loads(text))
    assert int(run("solve", "--strict", stdin=text).stdout) >= 0


@pytest.mark.parametrize(
    ("words", "fragment"),
    [
        ("generate", "--size"),
        ("generate --size 70000", "limit"),
        ("generate --size 5 --density nan", "from 0 to 1"),
        ("generate --size 5 --cells 26", "1 to 25"),
        ("generate --size 5 --cells 4 --solvable", "needs 5"),
        ("generate --size 5 --cells 5 --family maze", "only one"),
        ("slove", "slove"),
    ],
)
def test_bad_usage(words, fragment):
    assert_refused(run(*words.split()), fragment)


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


@linux_only
def test_a_full_standard_output_is_one_line():
    with open("/dev/full", "w") as full:
        done = subprocess.run(
            command_line("solve"), input=SAMPLE, stdout=full, stderr=subprocess.PIPE, text=True
        )
    assert (done.returncode, done.stderr) == (2, "fastboard: No space left on device\n")
