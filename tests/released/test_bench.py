"""What users of `bench` rely on. Each results file here was written by the commit in its name."""

import inspect
import json
from pathlib import Path

import pytest

from fastboard import bench
from fastboard.bench.report import report

STORED, LATER = (Path(__file__).with_name(f"bench-{name}.json") for name in ("018ffab", "96fb949"))


@pytest.mark.parametrize(("path", "failed"), [(STORED, "8 of 48"), (LATER, "2 of 10")])
def test_its_results_load_whole_and_compare_with_themselves(path, failed):
    content = json.loads(path.read_bytes())
    machine, versions, rows = earlier = bench.load(path)
    assert [machine, versions] == [content["machine"], content["versions"]]
    for row, stored in zip(rows, content["rows"], strict=True):
        assert row.items() >= stored.items()
        assert row.keys() == bench.Row.__required_keys__
    compared = bench.compare(rows, earlier).rows
    assert [row["ratio"] for row in compared] == [row["seconds"] and 1 for row in rows]
    assert f"{failed} rows failed." in report(compared)


@pytest.mark.parametrize(
    ("path", "options"),
    [
        (STORED, {"sizes": [16, 24], "families": "maze", "task": ["solve", "cost_map"]}),
        (LATER, {"sizes": [16, "12x40"]}),
    ],
)
def test_a_new_run_has_its_keys_and_its_boards(path, options):
    earlier = bench.load(path)
    rows = bench.run(densities=0.5, kernel="flat", against=[], repeat=3, boards=2, **options)
    compared, warnings = bench.compare(rows, earlier)
    assert len(compared) == sum(row["solver"] == "flat" for row in earlier.rows)
    assert all(row.keys() > earlier.rows[0].keys() and row["ratio"] > 0 for row in compared)
    assert [warning for warning in warnings if "machines differ" not in warning] == []


@pytest.mark.parametrize(("path", "tasks"), [(STORED, ["solve", "cost_map"]), (LATER, ["solve"])])
def test_its_results_can_be_charted(path, tasks):
    pytest.importorskip("matplotlib", reason="matplotlib is optional")
    earlier = bench.load(path)
    figure = bench.chart(earlier.rows, earlier=earlier)
    assert [axes.get_title() for axes in figure.axes] == tasks


def test_run_keeps_its_arguments():
    arguments = inspect.signature(bench.run).parameters
    assert list(arguments)[:2] == ["sizes", "densities"]
    released = "families task against command threads repeat boards seed time_limit memory progress"
    assert {*released.split(), "board", "kernel", "finished"} <= arguments.keys()
