"""What users of `bench` at commit 018ffab rely on. That commit wrote the results file here."""

import inspect
import json
from pathlib import Path

import pytest

from fastboard import bench
from fastboard.bench.report import report

STORED = Path(__file__).with_name("bench-018ffab.json")


def test_its_results_load_whole_and_compare_with_themselves():
    content = json.loads(STORED.read_bytes())
    machine, versions, rows = earlier = bench.load(STORED)
    assert [machine, versions, rows] == [content[key] for key in ("machine", "versions", "rows")]
    compared = bench.compare(rows, earlier).rows
    assert [row["ratio"] for row in compared] == [row["seconds"] and 1 for row in rows]
    assert "8 of 48 rows failed." in report(compared)


def test_a_new_run_has_its_keys_and_its_boards():
    earlier = bench.load(STORED)
    options = {"task": ["solve", "cost_map"], "against": [], "repeat": 3, "boards": 2}
    rows = bench.run([16, 24], 0.5, families="maze", kernel="flat", **options)
    compared, warnings = bench.compare(rows, earlier)
    assert len(compared) == 8
    assert all(row.keys() > earlier.rows[0].keys() and row["ratio"] > 0 for row in compared)
    assert [warning for warning in warnings if "machines differ" not in warning] == []


def test_its_results_can_be_charted():
    pytest.importorskip("matplotlib", reason="matplotlib is optional")
    figure = bench.chart(bench.load(STORED).rows)
    assert [axes.get_title() for axes in figure.axes] == ["solve", "cost_map"]


def test_run_keeps_its_arguments():
    arguments = inspect.signature(bench.run).parameters
    assert list(arguments)[:2] == ["sizes", "densities"]
    released = "families task against command threads repeat boards seed time_limit memory progress"
    assert set(released.split()) <= arguments.keys()
