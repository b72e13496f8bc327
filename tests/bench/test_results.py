import json
from pathlib import Path

import pytest
from support import linux_only

from fastboard import bench
from fastboard.bench.machine import machine
from fastboard.bench.report import report
from fastboard.errors import InputError

STORED = Path(__file__).with_name("format1.json")


@pytest.fixture
def earlier():
    return bench.load(STORED)._replace(machine=machine())


def test_a_stored_file_of_format_1_stays_readable(tmp_path):
    results = bench.load(STORED)
    assert results.rows == json.loads(STORED.read_bytes())["rows"]
    assert {row["status"] for row in results.rows} == {"ok", "error"}
    rows = bench.run(16, 0.5, against=[], repeat=1)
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
        ('"seconds": ', '"seconds": 0, "was": ', "'seconds'"),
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
    ("best", "median", "spread", "runs", "change"),
    [
        (2, 2, 0.05, 5, "slower"),
        (0.5, 0.5, 0.05, 5, "faster"),
        (1.1, 1.1, 0, 5, "within noise"),
        (0.9, 0.9, 0, 5, "within noise"),
        (2, 2, 1.5, 5, "within noise"),
        (0.5, 1, 0, 5, "within noise"),
        (1, 2, 0, 5, "within noise"),
        (2, 2, 0, 2, "too few runs"),
    ],
)
def test_a_change_is_real_only_past_the_noise(earlier, best, median, spread, runs, change):
    then = earlier.rows[0] | {"seconds": 1, "median_seconds": 1, "spread": 0.02}
    now = then | {"seconds": best, "median_seconds": median, "spread": spread, "runs": runs}
    assert bench.compare([now], earlier._replace(rows=[then])) == (
        [now | {"ratio": best, "change": change}],
        [],
    )


def test_a_failed_or_new_row_has_no_ratio(earlier):
    rows = [*earlier.rows, earlier.rows[0] | {"solver": "new"}]
    for row in bench.compare(rows, earlier).rows:
        assert row["ratio"] == (1 if row["status"] == "ok" and row["solver"] != "new" else None)


def test_other_machines_and_boards_are_named(earlier):
    def warnings(**changes):
        return " ".join(bench.compare([row | changes for row in earlier.rows], earlier).warnings)

    assert warnings() == ""
    assert "boards differ: seed was 0, and is 1" in warnings(seed=1)
    assert "boards differ" in warnings(size=17)
    earlier.machine["processor"] = "Z80"
    assert "machines differ in processor: Z80 then" in warnings()


def test_the_headline_and_range_are_over_the_largest_size(earlier, monkeypatch):
    monkeypatch.setattr("fastboard.bench.report.kernels", lambda: ["flat"])
    figures = (8, 0.5, 999), (16, 0.5, 10), (16, 1, 40)
    rows = [
        earlier.rows[0]
        | {"solver": solver, "threads": threads, "size": size, "density": density}
        | {"speed_up": ratio * threads, "seconds": 1 / ratio / threads}
        for size, density, ratio in figures
        for solver, threads in (("flat", 1), ("flat, 2 threads", 2))
    ]
    lines = list(report(rows, str))
    assert lines[-1] == "solve at 16×16: 20.0× as fast as SciPy on one thread, 40.0× on 2."
    assert ["flat", "50.0", "25.0-100", "20.0×", "10.0-40.0"] in map(str.split, lines)


def test_the_chart_has_a_line_for_each_solver_on_logarithmic_axes(earlier):
    pytest.importorskip("matplotlib", reason="matplotlib is optional")
    figures = (8, 0.001), (8, 0.004), (16, 0.01), (32, 1), (32, None)
    rows = [earlier.rows[0] | {"size": size, "seconds": seconds} for size, seconds in figures]
    figure = bench.chart([*rows, rows[0] | {"solver": "_mine"}])
    (axes,) = figure.axes
    assert (axes.get_xscale(), axes.get_yscale()) == ("log", "log")
    assert axes.lines[0].get_xydata().ravel().tolist() == pytest.approx([8, 2, 16, 10])
    labels = [text.get_text() for text in figure.legends[0].texts]
    assert labels == ["scipy\n(failures left out)", "_mine"]
