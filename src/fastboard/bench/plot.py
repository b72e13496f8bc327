"""Time against board size, and speed against threads."""

import colorsys
import importlib.util
import io
import math
import zlib
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from ..errors import InputError
from ..formats.names import checked_suffix
from ..formats.output import PathLike, write_whole
from .comparison import key_of
from .estimates import Estimate
from .layout import folded
from .lettering import Lettering
from .results import Results
from .rows import ALL_KERNELS, OUR_PROGRAM, REFERENCE, SCIPY, Row, is_users, listed_rows
from .summary import Size, Summary, summaries

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

CHART_SUFFIXES = ".png", ".svg", ".pdf"
_MARKERS = "osv^DPX<>*h"
# Blue is for our kernels and grey for the usual rivals. The other hues are for the rest.
_BLUES = "#08306b", "#1565c0", "#00a5b8", "#5e4fc2", "#74b3e8"
_OUR_COLOURS = dict(zip(ALL_KERNELS, _BLUES, strict=True))
_OUR_COLOURS |= {SCIPY: "black", REFERENCE: "#8c8c8c", OUR_PROGRAM: "#4a6b8a"}
_FIRST_FREE_HUE, _FREE_HUES = 0.8, 0.6
_EARLIER_STYLE = {"linestyle": ":", "alpha": 0.5, "markerfacecolor": "none"}
_STATISTIC = (
    "Points: geometric mean of the faster half of the runs, and over the boards. "
    "Bars: 95% intervals."
)
_CAPTION_LETTERS_AN_INCH, _CAPTION_LINE_INCHES = 14, 0.15
_PANEL_INCHES = 4.8, 4.2
_MARGIN_INCHES = 0.8
_MOST_LEVEL_TICK_LETTERS = 32


def require_matplotlib() -> None:
    if importlib.util.find_spec("matplotlib") is None:
        message = "a chart needs matplotlib: pip install matplotlib"
        raise ModuleNotFoundError(message, name="matplotlib")


def chart(rows: Iterable[Row], *, earlier: Results | None = None) -> "Figure":
    """A panel for each task and a line for each solver. It needs matplotlib.

    A point is the typical time at that size, with its 95% interval. A failure leaves it out.
    The same solvers' times on the same boards in `earlier` are drawn dotted.
    A race over several counts of threads has a second row of panels, with the kernels' scaling.
    At a single size, that row stands alone.
    """
    require_matplotlib()
    from matplotlib.figure import Figure

    groups = _without_unfinished_sizes(summaries(rows))
    if not groups:
        raise InputError("there are no rows to chart")
    tasks = list(dict.fromkeys(group.task for group in groups))
    solvers = {group.solver: group for group in groups}
    lettering = Lettering([*solvers, *(str(group.size) for group in groups)])
    styles = {solver: _style(place, solvers[solver]) for place, solver in enumerate(solvers)}
    drawings = [_draw_times]
    then = _earlier_groups(groups, earlier) if earlier else []
    if _has_scaling(groups):
        is_alone = len({group.size for group in groups}) == 1 and not then
        drawings = [_draw_scaling] if is_alone else [_draw_times, _draw_scaling]
    figure = Figure(layout="constrained")
    panels = figure.subplots(len(drawings), len(tasks), sharey="row", squeeze=False)
    for draw, row_of_panels in zip(drawings, panels, strict=True):
        for task, axes in zip(tasks, row_of_panels, strict=True):
            draw(axes, [group for group in groups if group.task == task], styles, lettering)
    for task, axes in zip(tasks, panels[0], strict=True):
        for solver, style in styles.items():
            if line := [each for each in then if (each.task, each.solver) == (task, solver)]:
                _draw_line(axes, _points(line), style | _EARLIER_STYLE)
    width, height = 0.0, 0.0
    if _draw_times in drawings:
        panels[0, 0].set_ylabel("milliseconds a board (lower is better)")
        entries = [(_label(solver, groups, lettering), styles[solver]) for solver in solvers]
        if then:
            entries.append(("the earlier run", {"color": "gray", "marker": "o", **_EARLIER_STYLE}))
        width, height = _add_legend(figure, entries, lettering)
    width += _PANEL_INCHES[0] * len(tasks) + _MARGIN_INCHES
    height = max(_PANEL_INCHES[1] * len(panels), height + _MARGIN_INCHES)
    letters = int(width * _CAPTION_LETTERS_AN_INCH)
    caption = [line for text in _caption(groups) for line in folded(text, letters)]
    figure.supxlabel("\n".join(caption), x=0.01, ha="left", fontsize="small", parse_math=False)
    figure.set_size_inches(width, height + _CAPTION_LINE_INCHES * len(caption))
    return figure


def save_chart(rows: Iterable[Row], path: PathLike, *, earlier: Results | None = None) -> None:
    """As SVG or PDF if the name ends so, and otherwise as PNG."""
    suffix = checked_suffix(path, *CHART_SUFFIXES)
    figure, picture = chart(rows, earlier=earlier), io.BytesIO()
    import matplotlib

    with matplotlib.rc_context({"pdf.fonttype": 42}):  # publishers refuse the default, Type 3
        figure.savefig(picture, format=suffix[1:] if suffix in CHART_SUFFIXES else "png", dpi=150)
    write_whole(path, [picture.getvalue()])


def _without_unfinished_sizes(groups: list[Summary]) -> list[Summary]:
    """After an interrupt, the last size's mean would be over fewer kinds of board than the rest."""

    def kinds(group: Summary) -> int:
        return len({(row["family"], row["density"]) for row in group.rows})

    most = max(map(kinds, groups), default=0)
    return [group for group in groups if group.size.name or kinds(group) == most]


def _earlier_groups(groups: list[Summary], earlier: Results) -> list[Summary]:
    """Only those that have every one of today's kinds of board."""
    before = {key_of(row): row for row in listed_rows(earlier.rows)}
    return [
        group._replace(rows=[before[key_of(row)] for row in group.rows])
        for group in groups
        if all(key_of(row) in before for row in group.rows)
    ]


def _caption(groups: list[Summary]) -> list[str]:
    rows = [row for group in groups for row in group.rows]
    densities = dict.fromkeys(f"{row['density']:g}" for row in rows if row["density"] is not None)
    boards = [f"solvable random, at density {', '.join(densities)}"] if densities else []
    boards += dict.fromkeys(row["family"] for row in rows if row["density"] is None)
    source = "{processor}; fastboard {version}; seed {seed}".format_map(rows[0])
    return [f"Boards: {'; '.join(boards)}.", _STATISTIC, source]


def _add_legend(
    figure: "Figure", entries: list[tuple[str, dict[str, Any]]], lettering: Lettering
) -> tuple[float, float]:
    """Name each style of line, to the right of all the panels. Returns the size in inches."""
    from matplotlib.lines import Line2D

    legend = figure.legend(
        [Line2D([], [], **style) for _, style in entries],
        [label for label, _ in entries],
        loc="outside right center",
        frameon=False,
        handlelength=3,
        prop={"family": lettering.families},
    )
    extent = legend.get_window_extent()
    return extent.width / figure.dpi, extent.height / figure.dpi


def _label(solver: str, groups: list[Summary], lettering: Lettering) -> str:
    own = [group for group in groups if group.solver == solver]
    label = lettering.label(f"fastboard {solver}" if own[0].kernel else solver)
    return f"{label}\n(failures left out)" if any(group.has_failed for group in own) else label


def _style(place: int, group: Summary) -> dict[str, Any]:
    """The colour follows from the name alone, so it is the same in every chart."""
    ours = None if is_users(group.rows[0]) else _OUR_COLOURS.get(group.kernel or group.solver)
    hue = _FIRST_FREE_HUE + _FREE_HUES * zlib.crc32(ascii(group.solver).encode()) / 2**32
    return {
        "color": ours or colorsys.hls_to_rgb(hue % 1, 0.42, 0.8),
        "marker": _MARKERS[place % len(_MARKERS)],
        "linestyle": "-" if group.kernel else "--",
    }


def _points(groups: list[Summary]) -> list[tuple[float, Estimate]]:
    """Milliseconds by side."""
    timed = sorted((each for each in groups if not each.has_failed), key=lambda each: each.size)
    return [(_side(group.size), group.time().scaled(1e3)) for group in timed]


def _draw_line(axes: "Axes", points: list[tuple[float, Estimate]], style: dict[str, Any]) -> None:
    below = [value - (low or value) for _, (value, low, _high) in points]
    above = [(high or value) - value for _, (value, _low, high) in points]
    places, values = [place for place, _ in points], [point.value for _, point in points]
    axes.errorbar(places, values, [below, above], markersize=4, **style)


def _side(size: Size) -> float:
    return math.sqrt(size.cells)


def _draw_times(
    axes: "Axes", groups: list[Summary], styles: dict[str, dict[str, Any]], lettering: Lettering
) -> None:
    sizes = sorted({group.size for group in groups})
    are_sides = all(size.shape[0] == size.shape[1] and not size.name for size in sizes)
    axes.set(xscale="log", yscale="log", title=groups[0].task)
    axes.set_xlabel("side of the board" if are_sides else "board, placed by its number of cells")
    for solver, style in styles.items():
        _draw_line(axes, _points([group for group in groups if group.solver == solver]), style)
    ticks: dict[float, list[str]] = {}
    for size in sizes:
        name = str(size.shape[0]) if are_sides else lettering.label(str(size))
        ticks.setdefault(_side(size), []).append(name)
    labels = ["\n".join(names) for names in ticks.values()]
    is_crowded = sum(map(len, labels)) > _MOST_LEVEL_TICK_LETTERS
    slant: dict[str, Any] = {"rotation": 40, "ha": "right"} if is_crowded else {}
    axes.set_xticks(list(ticks), labels, fontfamily=lettering.families, **slant)
    axes.xaxis.minorticks_off()
    _plain_numbers(axes)


def _has_scaling(groups: list[Summary]) -> bool:
    """Whether every kernel had several counts of threads at every size."""
    counts: dict[tuple[Size, str], set[int | None]] = {}
    for group in groups:
        if group.kernel:
            counts.setdefault((group.size, group.kernel), set()).add(group.threads)
    return bool(counts) and all(len(each) > 1 for each in counts.values())


def _draw_scaling(
    axes: "Axes", groups: list[Summary], styles: dict[str, dict[str, Any]], lettering: Lettering
) -> None:
    """At the largest size. A kernel has the style of its line with the fewest threads."""
    size = max(group.size for group in groups)
    timed: dict[str, dict[int, Summary]] = {}
    for group in groups:
        if group.size == size and group.kernel and group.threads and not group.has_failed:
            timed.setdefault(group.kernel, {})[group.threads] = group
    counts = sorted({group.threads or 1 for group in groups if group.kernel})
    for kernel, by_threads in timed.items():
        first, *more = sorted(by_threads)
        points: list[tuple[float, Estimate]] = [(first, Estimate(1))]
        points += ((count, by_threads[count].speed_up(by_threads[first])) for count in more)
        _draw_line(axes, points, styles[by_threads[first].solver] | {"label": kernel})
    axes.plot(counts, [count / counts[0] for count in counts], ":", color="gray", label="ideal")
    fewest = "one thread" if counts[0] == 1 else f"{counts[0]} threads"
    axes.set(xscale="log", yscale="log", xlabel="threads", ylabel=f"speed-up over {fewest}")
    title = f"{groups[0].task} at {lettering.label(str(size))}"
    axes.set_title(title, fontfamily=lettering.families)
    axes.set_xticks(counts, map(str, counts))
    axes.xaxis.minorticks_off()
    axes.legend(frameon=False)
    _plain_numbers(axes)
    if counts[-1] >= 4 * counts[0]:
        axes.set_yticks([count / counts[0] for count in counts])
        axes.yaxis.minorticks_off()


def _plain_numbers(axes: "Axes") -> None:
    """On the vertical axis. Within one power of ten, the small ticks are numbered too."""

    def minor(value: float, _place: object) -> str:
        low, high = axes.get_ylim()
        return f"{value:g}" if high < 10 * low else ""

    axes.yaxis.set_major_formatter("{x:g}")
    axes.yaxis.set_minor_formatter(minor)
    axes.grid(alpha=0.3)
