"""What a study returns, and what it refuses."""

import itertools
import re

import numpy as np
import pytest
from support import reference_cost, run_python

import fastboard
from fastboard import InputError, random_board, solve_random, sweep
from fastboard.study import solving


def costs_of(rows):
    return np.nan_to_num(rows["cost"], nan=-1).tolist()


@pytest.mark.parametrize("threads", [1, 2])
def test_every_combination_in_order_with_the_costs_of_solve_random(monkeypatch, threads):
    monkeypatch.setattr(solving, "_MOST_SEEDS_A_PIECE", 7)
    monkeypatch.setattr(solving, "_SECONDS_BETWEEN_REPORTS", 0)
    seeds, asked = range(90, 3, -3), {"yellow": 0.3, "limit": 90, "goal": (-2, -1)}
    rows = sweep([90, "9x40", (9, 5), 90], [0.7, 0.35], seeds=seeds, threads=threads, **asked)
    points = list(itertools.product([(9, 5), (9, 40), (90, 90)], [0.35, 0.7]))
    assert rows.dtype.names == ("rows", "columns", "density", "seed", "cost")
    assert [row[:4] for row in rows.tolist()] == [
        (*shape, density, seed) for shape, density in points for seed in seeds[::-1]
    ]
    right = np.concatenate([solve_random(*each, seeds=seeds[::-1], **asked) for each in points])
    assert costs_of(rows) == right.tolist()
    assert np.isnan(rows["cost"]).tolist() == (right == -1).tolist() and -1 in right


@pytest.mark.parametrize("shape", [(5, 8), (1, 4), (4, 1)])
@pytest.mark.parametrize(
    ("start", "goal"),
    [("top", "bottom"), ("right", "left"), ("centre", "edge"), ("edge", "centre")],
)
def test_named_ends(shape, start, goal):
    rows, columns = shape
    cells = list(np.ndindex(shape))
    named = {
        "top": cells[:columns],
        "bottom": cells[-columns:],
        "left": cells[::columns],
        "right": cells[columns - 1 :: columns],
    }
    named |= {"edge": list(itertools.chain(*named.values())), "centre": [(rows // 2, columns // 2)]}
    right = []
    for seed in range(25):
        coloured = named[start] if start == "centre" else ()
        board = random_board(shape, 0.4, coloured=coloured, seed=seed)
        costs = {
            reference_cost(board, *ends) for ends in itertools.product(named[start], named[goal])
        }
        right.append(min(costs - {-1}, default=-1))
    assert costs_of(sweep([shape], 0.4, seeds=range(25), start=start, goal=goal)) == right


def test_a_board_too_large_to_store_and_the_last_seeds():
    asked = {"seeds": range(2**63 - 3, 2**63), "goal": (9, 9), "limit": 30}
    rows = sweep(2**31 - 1, **asked)
    assert costs_of(rows) == solve_random(2**31 - 1, **asked).tolist()
    assert rows["seed"].tolist() == list(asked["seeds"])


def test_no_seeds_give_no_rows():
    assert sweep(9, seeds=range(0), progress=True).shape == (0,)


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ({"sizes": [9, 0]}, InputError, "size must be at least 1"),
        ({"sizes": []}, InputError, "at least one size"),
        ({"sizes": "9 by 9"}, InputError, "not N or RxC"),
        ({"densities": [0.5, 70]}, InputError, "from 0 to 1"),
        ({"seeds": 100}, TypeError, "must be a range"),
        ({"seeds": range(-1, 3)}, InputError, "from 0 to"),
        ({"seeds": range(2**63, 2**63 + 1)}, InputError, "from 0 to"),
        ({"seeds": range(2**40)}, InputError, "past the limit"),
        ({"start": "middle"}, InputError, "one of top, bottom"),
        ({"start": [(0, 0), (1, 1)]}, TypeError, "start must be a .row, column. pair"),
        ({"sizes": [9, 20], "goal": (10, 10)}, IndexError, "off the 9×9 board"),
        ({"sizes": [9, 10**9], "goal": "edge"}, InputError, "limit of 4,194,304 cells"),
        ({"solvable": True, "start": "centre"}, InputError, "those corners"),
        ({"yellow": 2}, InputError, "yellow"),
        ({"limit": -1}, InputError, "limit"),
        ({"threads": 0}, InputError, "threads"),
        ({"executor": 4}, TypeError, "get_executor"),
        ({"path": "a.npy"}, InputError, "promises .npy"),
        ({"path": "."}, InputError, "regular file"),
        ({"path": "gone/a.csv"}, FileNotFoundError, "gone/a.csv"),
    ],
)
def test_bad_arguments_make_no_file(tmp_path, monkeypatch, arguments, error, words):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(error, match=words):
        sweep(**{"sizes": 9, "seeds": range(3), "path": "a.csv", **arguments})
    assert not list(tmp_path.iterdir())


def test_progress_counts_boards_and_weighs_them_by_size(tmp_path, capsys):
    sweep(10, seeds=range(6), path=tmp_path / "a.csv")
    assert capsys.readouterr() == ("", "")
    sweep([10, 500], seeds=range(6), path=tmp_path / "a.csv", progress=True)
    shown = re.findall(r"(\d+)%.* (\d+/\d+) boards", capsys.readouterr().err)
    assert (shown[0], shown[-1]) == (("0", "6/12"), ("100", "12/12"))


@pytest.mark.isolated
def test_it_is_imported_only_when_it_is_used():
    loaded = run_python("import sys, fastboard; print(*sys.modules)").split()
    assert not {fastboard.sweep.__module__, "filelock", "concurrent.futures"} & set(loaded)
