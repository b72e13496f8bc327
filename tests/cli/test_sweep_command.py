import signal
import statistics
import subprocess

import pytest
from support import assert_refused, call, command_line, linux_only

import fastboard
from fastboard.cli import sweep
from fastboard.study import solving

PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


@pytest.mark.parametrize(
    ("words", "asked"),
    [
        ("--start 2,3 --goal -2,5 --limit 9", {"start": (1, 2), "goal": (-2, 4), "limit": 9}),
        ("--start centre --goal edge --threads 1", {"start": "centre", "goal": "edge"}),
        ("--solvable --yellow 0.2 -o -", {"solvable": True, "yellow": 0.2}),
    ],
)
def test_the_rows_are_those_of_the_librarys_file_in_order(tmp_path, monkeypatch, words, asked):
    fastboard.sweep([200, (6, 9)], [0.4, 1], seeds=range(5, 60), path=tmp_path / "a.csv", **asked)
    header, *rows = (tmp_path / "a.csv").read_text().splitlines()
    rows.sort(key=lambda row: list(map(float, row.split(",")[:4])))
    monkeypatch.setattr(solving, "_SECONDS_BETWEEN_REPORTS", 0)
    monkeypatch.setattr(sweep, "ROWS_A_CHUNK", 7)
    study = "sweep --size 200 --size 6x9 --density 1 --density 0.4 --seeds 5:60"
    done = call(*study.split(), *words.split())
    assert (done.returncode, done.stdout.splitlines(), done.stderr) == (0, [header, *rows], "")


def test_the_summary_is_of_the_rows_that_were_asked_for(tmp_path):
    call(
        "sweep",
        "--size",
        9,
        "--size",
        "20x30",
        "--density",
        0.5,
        "--seeds",
        99,
        "-o",
        tmp_path / "a.csv",
    )
    words = "sweep --size 20x30 --density 0.5 --density 0 --seeds 40 -o a.csv"
    _headings, blank, half = call(*words.split(), cwd=tmp_path).stdout.splitlines()
    assert blank.split() == ["20x30", "0.0", "40", "0.00%", "-", "-", "-"]
    costs = fastboard.solve_random((20, 30), 0.5, seeds=range(40))
    costs = costs[costs >= 0].tolist()
    variance = statistics.variance(costs)
    right = [
        0.5,
        40,
        len(costs) * 2.5,
        statistics.mean(costs),
        (variance / len(costs)) ** 0.5,
        variance,
    ]
    assert list(map(float, half.replace("%", "").split()[1:])) == pytest.approx(right, abs=0.006)


def test_one_board_has_a_mean_and_no_spread(tmp_path):
    done = call("sweep", "--size", 1, "--seeds", 1, "-o", tmp_path / "a.csv")
    assert done.stdout.split()[-4:] == ["100.00%", "0.00", "-", "-"]


@pytest.mark.parametrize(
    ("words", "fragment"),
    [
        ("--seeds 0", "not N, or A:B"),
        ("--seeds 5:3", "A below B"),
        ("--seeds 1e6", "not N, or A:B"),
        ("--seeds 99999999999", "past the limit"),
        ("--size 9,9", "not N or RxC"),
        ("--density 70", "from 0 to 1"),
        ("--start middle", "one of top, bottom"),
        ("--start 0,0", "count from 1"),
        ("--size 20 --goal 10,1", "--goal 10,1 is off the 9×9 board"),
        ("--solvable --goal centre", "corners"),
        ("-o a.xlsx", "promises .xlsx"),
        ("-o gone/a.csv", "gone/a.csv"),
    ],
)
def test_bad_usage(tmp_path, words, fragment):
    done = call("sweep", "--size", 9, "--seeds", 3, "-o", "a.csv", *words.split(), cwd=tmp_path)
    assert_refused(done, fragment)
    assert not list(tmp_path.iterdir())


def test_a_reader_that_leaves_early_ends_it_quietly():
    with subprocess.Popen(
        command_line("sweep", "--size", 999, "--seeds", 10**6), **PIPES
    ) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@linux_only
def test_a_reader_that_stalls_does_not_outlast_a_signal():
    with subprocess.Popen(command_line("sweep", "--size", 9, "--seeds", 10**6), **PIPES) as process:
        process.stdout.read(1000)
        process.terminate()
        assert process.wait(60) == 128 + signal.SIGTERM
