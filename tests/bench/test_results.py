import codecs
import csv
import json
from pathlib import Path

import pytest
from support import linux_only

from fastboard import bench
from fastboard.bench.comparison import gate_failures, with_speed_ups
from fastboard.bench.conclusion import conclusion
from fastboard.bench.machine import machine
from fastboard.bench.report import report
from fastboard.errors import InputError

STORED = Path(__file__).with_name("format1.json")


@pytest.fixture
def earlier():
    return bench.load(STORED)._replace(machine=machine())


def test_a_stored_file_of_format_1_stays_readable(tmp_path):
    results = bench.load(STORED)
    for row, stored in zip(results.rows, json.loads(STORED.read_bytes())["rows"], strict=True):
        assert row.items() >= stored.items()
        assert row.keys() == bench.Row.__required_keys__
    assert {row["status"] for row in results.rows} == {"ok", "error"}
    rows = bench.run(16, 0.5, against=[], kernel="flat", repeat=1)
    flat = next(row for row in bench.compare(rows, results).rows if row["solver"] == "flat")
    assert flat["ratio"] > 0
    bench.save(rows, tmp_path / "new.json")
    assert bench.load(tmp_path / "new.json").rows == rows


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_again_on_windows(tmp_path, encoding):
    (tmp_path / "copy.json").write_text(STORED.read_text(), encoding, newline="\r\n")
    assert bench.load(tmp_path / "copy.json") == bench.load(STORED)


@pytest.mark.parametrize(
    ("old", "new", "fragment"),
    [
        ("]\n}", "", "not a results file"),
        ("fastboard-bench", "other", "not a results file"),
        ('"format_version": 1', '"format_version": 2', "version 2"),
        ('"machine"', '"engine"', "'machine'"),
        ('"rows": [', '"rows": [3, ', "row 1"),
        ('"size": 16', '"size": "16"', "'size'"),
        ('"size": 16', '"size": 16, "rows": []', "'rows'"),
        ('"seconds": ', '"seconds": 0, "was": ', "'seconds'"),
        ('"size": 16', '"size": 16, "samples": [1, 0]', "'samples'"),
        ('"runs": 9', '"runs": 0', "'runs'"),
        ('"spread": ', '"spread": NaN, "was": ', "'spread'"),
    ],
)
def test_a_damaged_file_is_refused(tmp_path, old, new, fragment):
    (tmp_path / "bad.json").write_text(STORED.read_text().replace(old, new))
    with pytest.raises(InputError, match=f"bad.json .*{fragment}"):
        bench.load(tmp_path / "bad.json")


@linux_only
def test_an_endless_file_is_refused():
    with pytest.raises(InputError, match="past the limit"):
        bench.load("/dev/zero")


@pytest.mark.parametrize(
    ("samples", "ratio", "change"),
    [
        ([2, 2, 2], 2, "slower"),
        ([2.4] * 5 + [5, 6, 7, 8], 2.4, "slower"),
        ([0.5, 0.5, 0.5], 0.5, "faster"),
        ([1.1, 1.1, 1.1], 1.1, "inconclusive"),
        ([1, 2, 4], 2, "inconclusive"),
        ([2], 2, "inconclusive"),
    ],
)
def test_a_change_and_a_speed_up_are_the_same_estimate(earlier, samples, ratio, change):
    then, now = rows_of(earlier, ("scipy", 1, 8, 1, [1, 1, 1]), ("flat", 1, 8, 1, samples))
    (row,), warnings = bench.compare([now], earlier._replace(rows=[then | {"solver": "flat"}]))
    assert (row["ratio"], row["change"], warnings) == (pytest.approx(ratio), change, [])
    assert now["speed_up"] == pytest.approx(1 / ratio)
    assert ("--repeat" in conclusion([row])[-1]) == (change == "inconclusive")


def test_a_row_with_no_samples_still_gets_a_verdict(earlier):
    then = earlier.rows[0]
    for factor, change in (1, "inconclusive"), (1.5, "slower"):
        now = then | {"samples": [then["median_seconds"] * factor] * 9}
        assert bench.compare([now], earlier).rows[0]["change"] == change


@pytest.mark.parametrize(
    ("mine", "ours", "fragment"),
    [
        ({}, {"samples": [9, 9]}, None),
        ({"samples": [1.3, 1.3]}, {}, None),
        ({"samples": [1.5, 1.5]}, {}, "mine at solve, 8×8, density 1, takes 1.50 times as long"),
        ({"solver": "new"}, {}, "no time in the earlier run"),
        ({"status": "wrong"}, {}, "has failed"),
        ({"solver": "scipy", "threads": 1}, {}, None),
        ({"solver": "scipy", "threads": 1}, {"samples": [9, 9]}, "flat at"),
    ],
)
def test_the_gate_judges_the_users_contenders_or_else_ours(earlier, mine, ours, fragment):
    then = rows_of(earlier, ("mine", None, 8, 1, [1, 1]), ("flat", 1, 8, 1, [1, 1]))
    rows = bench.compare([then[0] | mine, then[1] | ours], earlier._replace(rows=then)).rows
    assert [fragment in each for each in gate_failures(rows, 1.2)] == ([True] if fragment else [])


def test_a_failed_or_new_row_has_no_ratio(earlier):
    rows = [*earlier.rows, earlier.rows[0] | {"solver": "new"}]
    for row in bench.compare(rows, earlier).rows:
        assert row["ratio"] == (1 if row["status"] == "ok" and row["solver"] != "new" else None)


def test_other_machines_and_boards_are_named(earlier):
    def warnings(**changes):
        return " ".join(bench.compare([row | changes for row in earlier.rows], earlier).warnings)

    assert warnings() == ""
    assert "boards differ: seed was 0, and is 1" in warnings(seed=1)
    assert "boards differ" in warnings(rows=17)
    earlier.machine["processor"] = "Z80"
    assert "machines differ in processor: Z80 then" in warnings()


def rows_of(earlier, *figures):
    """From (solver, threads, size, density, samples), with speed-ups over SciPy."""
    rows = [
        earlier.rows[0]
        | {"solver": solver, "threads": threads, "density": density}
        | {"size": size, "rows": size, "columns": size, "runs": len(samples)}
        | {"typical_seconds": min(samples)}
        | {"samples": samples, "seconds": min(samples), "median_seconds": min(samples)}
        for solver, threads, size, density, samples in figures
    ]
    return with_speed_ups(rows)


def test_the_headline_and_range_are_over_the_largest_size(earlier):
    figures = [
        (solver, threads, size, density, [1 if solver == "scipy" else 1 / ratio / threads])
        for size, density, ratio in ((8, 0.5, 999), (16, 0.5, 10), (16, 1, 40))
        for solver, threads in (("scipy", 1), ("flat", 1), ("flat, 2 threads", 2))
    ]
    lines = list(report(rows_of(earlier, *figures)))
    closing = " ".join(" ".join(lines[-2:]).split())
    assert "16×16: fastboard on one thread is 20.0× as fast as SciPy, and on 2 is 40.0×" in closing
    assert ["flat", "50.0", "25.0-100", "20.0×", "10.0-40.0"] in map(str.split, lines)


@pytest.mark.parametrize(
    ("samples", "beside_scipy", "beside_flat"),
    [
        ([4, 4], "is 2.00× as fast as scipy (1.90-2.10)", "takes 4.00× as long as"),
        (
            [0.5],
            "is inconclusive beside scipy (16.0× as fast; from one run)",
            "is inconclusive beside",
        ),
        (
            [8, 8],
            "is inconclusive beside scipy (1.00× as fast; 0.952-1.05)",
            "takes 8.00× as long as",
        ),
    ],
)
def test_the_closing_line_says_how_the_users_solver_did(
    earlier, samples, beside_scipy, beside_flat
):
    entries = ("mine", None, samples), ("scipy", 1, [8, 8]), ("flat", 1, [1, 1])
    rows = rows_of(earlier, *((name, threads, 16, 1, runs) for name, threads, runs in entries))
    start = f"mine at solve, 16×16, {beside_scipy}, and {beside_flat} fastboard's flat ("
    assert conclusion(rows)[2].startswith(start)
    assert ("--repeat" in conclusion(rows)[-1]) == ("inconclusive" in start)


def test_the_users_solver_is_set_beside_our_fastest(earlier):
    entries = ("mine", None, [4]), ("scipy", 1, [8]), ("flat", 1, [2]), ("flat, 2 threads", 2, [1])
    rows = rows_of(earlier, *((name, threads, 16, 1, 2 * runs) for name, threads, runs in entries))
    assert "4.00× as long as fastboard's flat, 2 threads" in list(conclusion(rows))[-1]


@pytest.mark.parametrize(("status", "speaks_of_speed"), [("timeout", True), ("wrong", False)])
def test_the_closing_line_names_a_failure(earlier, status, speaks_of_speed):
    entries = ("mine", None), ("scipy", 1)
    rows = rows_of(
        earlier, *((*entry, size, 1, [entry[1] or 2] * 2) for size in (8, 16) for entry in entries)
    )
    rows[2] |= {"status": status, "seconds": None}
    *_, before, last = conclusion(rows)
    assert last.startswith("mine ") and last.endswith("at solve, 16×16, density 1.")
    assert before.startswith("mine at solve, 8×8") == speaks_of_speed


def test_a_change_of_baseline_is_announced(earlier):
    rows = rows_of(earlier, ("flat", 1, 8, 1, [1]))
    text = "\n".join(report([earlier.rows[0], *rows]))
    assert "scipy has failed, so speed-ups are now over flat" in text


def test_a_csv_holds_every_figure_and_no_formula(earlier, tmp_path):
    names = "=1+1", '棋盘, "x"', "0012", "a\x1b", "1-2"
    rows = rows_of(earlier, *((name, 1, 8, 1, [0.25, 0.5]) for name in (*names, "flat")))
    bench.save_csv(rows, tmp_path / "a.csv", command="fastboard bench")
    assert (tmp_path / "a.csv").read_bytes().startswith(codecs.BOM_UTF8)
    with open(tmp_path / "a.csv", encoding="utf-8-sig", newline="") as file:
        read = list(csv.DictReader(file))
    expected = ["'=1+1", names[1], "'0012", "a\\x1b", "'1-2", "flat"]
    assert [row["solver"] for row in read] == expected
    assert read[0]["date"][0].isdigit()
    assert list(read[0]) == [*rows[0], "date", "command"]
    assert [read[0][key] for key in ("samples", "seconds", "note")] == ["0.25 0.5", "0.25", ""]
