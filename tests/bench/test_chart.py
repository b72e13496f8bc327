import itertools
from pathlib import Path

import pytest

from fastboard import bench
from fastboard.bench.results import Results

font_manager = pytest.importorskip("matplotlib.font_manager", reason="matplotlib is optional")
ROW = bench.load(Path(__file__).with_name("format1.json")).rows[0]


def row_at(size, seconds, **more):
    samples = [seconds * share for share in (1 / 1.01, 1, 1.01)] if seconds else []
    shape = dict.fromkeys(["size", "rows", "columns"], size)
    return ROW | shape | {"samples": samples, "status": "ok" if seconds else "wrong"} | more


def labels_of(figure):
    return [text.get_text() for text in figure.legends[0].texts]


def test_the_chart_has_a_line_for_each_solver_on_logarithmic_axes():
    figures = (8, 0.001), (8, 0.004), (16, 0.01), (32, 1), (32, None)
    rows = [row_at(size, seconds) for size, seconds in figures]
    figure = bench.chart([*rows, rows[0] | {"solver": "_mine"}])
    (axes,) = figure.axes
    assert (axes.get_xscale(), axes.get_yscale()) == ("log", "log")
    assert axes.lines[0].get_xydata().ravel().tolist() == pytest.approx([8, 2, 16, 10])
    assert labels_of(figure) == ["scipy\n(failures left out)", "_mine"]


def test_a_point_has_its_interval_and_the_caption_names_the_boards_and_the_statistic():
    rows = [row_at(8, 0.002), row_at(8, 0.002, family="maze", density=None)]
    figure = bench.chart(rows)
    (bar,) = figure.axes[0].containers[0].lines[2][0].get_segments()
    assert bar[:, 1] == pytest.approx([2 / 1.052, 2 * 1.052], rel=0.005)
    for fragment in "density 0.5; maze", "faster half", "95% intervals":
        assert fragment in " ".join(figure.get_supxlabel().split())


def test_a_solver_has_one_colour_in_every_chart():
    def colours(*solvers):
        rows = [ROW | {"solver": name, "threads": None if "_" in name else 1} for name in solvers]
        lines = bench.chart(rows).axes[0].lines
        return {name: line.get_color() for name, line in zip(solvers, lines, strict=True)}

    everyone = colours("scipy", "my_old", "my_new", "flat", "neon", "avx512")
    assert len(set(everyone.values())) == 6
    assert colours("neon", "my_new", "flat").items() <= everyone.items()


def test_a_kernel_is_ours_whatever_processor_reads_its_rows():
    rows = [ROW | {"solver": name} for name in ("avx512", "neon")]
    rows.append(ROW | {"solver": "sse", "threads": None})  # a user's, on a processor without it
    assert labels_of(bench.chart(rows)) == ["fastboard avx512", "fastboard neon", "sse"]


def test_the_earlier_run_is_drawn_where_it_had_the_same_boards():
    earlier = Results({}, {}, [row_at(8, 0.003), row_at(16, 0.005, density=1)])
    figure = bench.chart([row_at(8, 0.001), row_at(16, 0.002)], earlier=earlier)
    now, then = figure.axes[0].lines
    assert then.get_xydata().ravel().tolist() == pytest.approx([8, 3])
    assert (then.get_color(), then.get_linestyle()) == (now.get_color(), ":")
    assert labels_of(figure) == ["scipy", "the earlier run"]


def test_many_long_names_fit_whole_and_each_has_its_own_style():
    names = [f"{'long/' * 18}{number}.py:solve" for number in range(24)]
    figure = bench.chart([ROW | {"solver": name, "threads": None} for name in names])
    figure.draw_without_rendering()
    legend, panel = figure.legends[0].get_window_extent(), figure.axes[0].get_window_extent()
    assert all(figure.bbox.contains(*corner) for corner in legend.corners())
    assert not legend.overlaps(panel)
    assert panel.width > 3 * figure.dpi
    assert [label.replace("\n", "") for label in labels_of(figure)] == names
    assert len({(line.get_color(), line.get_marker()) for line in figure.axes[0].lines}) == 24


def test_no_letter_is_an_empty_box_or_a_formula(tmp_path):
    """Matplotlib warns of a letter that its fonts lack, and a warning fails a test."""
    rows = [ROW | {"solver": name, "board": name} for name in ("棋盘", "$\\nothing$", "a\x1b")]
    chinese, dollars, control = labels_of(bench.chart(rows))
    assert chinese in ("棋盘", "\\u68cb\\u76d8")
    assert (dollars, control) == ("\\$\\nothing\\$", "a\\x1b")
    for name, start in ("a.PNG", b"\x89PNG"), ("a.svg", b"<?xml"), ("a.pdf", b"%PDF"):
        bench.save_chart(rows, tmp_path / name)
        assert (tmp_path / name).read_bytes().startswith(start)
    assert b"/Type3" not in (tmp_path / "a.pdf").read_bytes()


def test_a_letter_that_the_usual_font_lacks_is_taken_from_another():
    figure = bench.chart([ROW | {"solver": "\u2322"}])  # matplotlib's own STIX has them
    figure.draw_without_rendering()
    assert labels_of(figure) == ["\u2322"]
    assert len(figure.legends[0].texts[0].get_fontfamily()) > 1


def test_a_fallback_is_used_whatever_its_weight(monkeypatch):
    """STIX stands in for the one Chinese font of some systems, which has only the weight 500."""
    usual, stix = (font_manager.findfont(name) for name in ("DejaVu Sans", "STIXGeneral"))
    fonts = [
        font_manager.FontEntry(str(usual), name="DejaVu Sans", size="scalable"),
        font_manager.FontEntry(str(stix), name="WenQuanYi Zen Hei", weight=500, size="scalable"),
    ]
    monkeypatch.setattr(font_manager.fontManager, "ttflist", fonts)
    assert labels_of(bench.chart([ROW | {"solver": "\u2322"}])) == ["\u2322"]


def test_several_counts_of_threads_draw_the_scaling():
    rows = [
        row_at(size, size / threads ** (size / 32), threads=threads)
        | {"solver": "flat" if threads == 1 else f"flat, {threads} threads"}
        for size, threads in itertools.product((8, 16), (1, 16, 4))
    ]
    _, scaling = bench.chart(rows).axes
    flat, ideal = (line.get_xydata().round(9).tolist() for line in scaling.lines)
    assert (flat, ideal) == ([[1, 1], [4, 2], [16, 4]], [[1, 1], [4, 4], [16, 16]])
    assert len(bench.chart([rows[0], *rows[3:]]).axes) == 1  # as in a race with no --threads
    figure = bench.chart(rows[3:])
    assert ([axes.get_xlabel() for axes in figure.axes], figure.legends) == (["threads"], [])


def test_a_size_that_an_interrupt_left_unfinished_has_no_point():
    kinds = (8, 1), (8, 0.5), (16, 1)
    rows = [row_at(size, 1, solver="flat", density=density) for size, density in kinds]
    figure = bench.chart(rows)
    assert list(figure.axes[0].lines[0].get_xdata()) == [8]
    assert labels_of(figure) == ["fastboard flat"]
