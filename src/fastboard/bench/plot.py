"""Time against board size, and speed against threads."""

import importlib.util
import io
import math
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from ..errors import InputError
from ..formats.names import checked_suffix
from ..formats.output import PathLike, write_whole
from .lettering import Lettering
from .rows import Row
from .solvers import kernel_in
from .summary import Size, Summary, summaries

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

CHART_SUFFIXES = ".png", ".svg", ".pdf"
_MARKERS = "osv^DPX<>*h"  # eleven, to ten colours, so 110 solvers each have their own pair
_PANEL_INCHES = 4.8, 4.2
_MARGIN_INCHES = 0.8
_MOST_LEVEL_TICK_LETTERS = 32


def require_matplotlib() -> None:
    if importlib.util.find_spec("matplotlib") is None:
        message = "a chart needs matplotlib: pip install matplotlib"
        raise ModuleNotFoundError(message, name="matplotlib")


def chart(rows: Iterable[Row]) -> "Figure":
    """A panel for each task and a line for each solver. It needs matplotlib.

    A point is the geometric mean of the best times at that size. A failure leaves it out.
    A race over several counts of threads has a second row of panels, with the kernels' scaling.
    At a single size, that row stands alone.
    """
    require_matplotlib()
    from matplotlib.figure import Figure

    groups = _without_unfinished_sizes(summaries(rows))
    if not groups:
        raise InputError("there are no rows to chart")
    tasks = list(dict.fromkeys(group.task for group in groups))
    solvers = list(dict.fromkeys(group.solver for group in groups))
    source = "{processor}; fastboard {version}; seed {seed}".format_map(groups[0].rows[0])
    lettering = Lettering([*solvers, *(str(group.size) for group in groups)])
    styles = {solver: _style(place, solver) for place, solver in enumerate(solvers)}
    drawings = [_draw_times]
    if _has_scaling(groups):
        has_one_size = len({group.size for group in groups}) == 1
        drawings = [_draw_scaling] if has_one_size else [_draw_times, _draw_scaling]
    figure = Figure(layout="constrained")
    panels = figure.subplots(len(drawings), len(tasks), sharey="row", squeeze=False)
    for draw, row_of_panels in zip(drawings, panels, strict=True):
        for task, axes in zip(tasks, row_of_panels, strict=True):
            draw(axes, [group for group in groups if group.task == task], styles, lettering)
    width, height = 0.0, 0.0
    if _draw_times in drawings:
        panels[0, 0].set_ylabel("milliseconds a board (lower is better)")
        labels = [_label(solver, groups, lettering) for solver in solvers]
        width, height = _add_legend(figure, panels[0, 0], labels, lettering)
    figure.supxlabel(source, x=0.01, ha="left", fontsize="small", color="gray", parse_math=False)
    figure.set_size_inches(
        _PANEL_INCHES[0] * len(tasks) + width + _MARGIN_INCHES,
        max(_PANEL_INCHES[1] * len(panels), height + _MARGIN_INCHES),
    )
    return figure


def save_chart(rows: Iterable[Row], path: PathLike) -> None:
    """As SVG or PDF if the name ends so, and otherwise as PNG."""
    suffix = checked_suffix(path, *CHART_SUFFIXES)
    figure, picture = chart(rows), io.BytesIO()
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


def _add_legend(
    figure: "Figure", axes: "Axes", labels: list[str], lettering: Lettering
) -> tuple[float, float]:
    """Name the panel's lines, to the right of all the panels. Returns the size in inches."""
    legend = figure.legend(
        axes.lines,
        labels,
        loc="outside right center",
        frameon=False,
        handlelength=3,
        prop={"family": lettering.families},
    )
    extent = legend.get_window_extent()
    return extent.width / figure.dpi, extent.height / figure.dpi


def _label(solver: str, groups: list[Summary], lettering: Lettering) -> str:
    label = lettering.label(f"fastboard {solver}" if kernel_in(solver) else solver)
    if any(group.solver == solver and group.mean("seconds") is None for group in groups):
        label += "\n(failures left out)"
    return label


def _style(place: int, solver: str) -> dict[str, Any]:
    return {
        "color": f"C{place % 10}",
        "marker": _MARKERS[place % len(_MARKERS)],
        "linestyle": "-" if kernel_in(solver) else "--",
    }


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
        points = sorted(
            (_side(group.size), seconds * 1e3)
            for group in groups
            if group.solver == solver and (seconds := group.mean("seconds"))
        )
        axes.plot([side for side, _ in points], [time for _, time in points], **style)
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
        if kernel := kernel_in(group.solver):
            counts.setdefault((group.size, kernel), set()).add(group.threads)
    return bool(counts) and all(len(each) > 1 for each in counts.values())


def _draw_scaling(
    axes: "Axes", groups: list[Summary], styles: dict[str, dict[str, Any]], lettering: Lettering
) -> None:
    """At the largest size. A kernel has the style of its line with the fewest threads."""
    size = max(group.size for group in groups)
    timed: dict[str, list[tuple[int, float, str]]] = {}
    for group in groups:
        kernel, seconds = kernel_in(group.solver), group.mean("seconds")
        if group.size == size and kernel and seconds and group.threads:
            timed.setdefault(kernel, []).append((group.threads, seconds, group.solver))
    counts = sorted({group.threads or 1 for group in groups if kernel_in(group.solver)})
    for kernel, points in timed.items():
        threads, times, solvers = zip(*sorted(points), strict=True)
        axes.plot(threads, [times[0] / each for each in times], label=kernel, **styles[solvers[0]])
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
