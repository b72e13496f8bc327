"""Measures the scenarios, with every answer checked, and races another build if one is given."""

import argparse
import contextlib
import sys
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path

from fastboard.bench.layout import figure, span
from fastboard.bench.machine import machine

from .builds import install, site_of_commit
from .racing import timed, weighed
from .scenarios import SCENARIOS
from .work import Figure, RaceFailed, Weighing, Work


def print_table(names: Iterable[str], other: Path | None, shrink: int) -> bool:
    """Whether every race ended with the right answers. A miss is only shown."""
    print("{processor}; cores: {cores}\n".format_map(machine()))
    _print_row("Scenario", "Work", "Measured", "95% within", "Target", "Verdict", "Detail")
    print("|---" * 7 + "|")
    all_ended = True
    for name in names:
        began = time.monotonic()
        for item in SCENARIOS[name](shrink):
            try:
                for each in _figures(item, other, shrink):
                    _print_row(name, *_cells(each))
            except RaceFailed as failure:
                all_ended = False
                _print_row(name, item.name, "", "", "", "FAILED", str(failure))
        print(f"{name} took {time.monotonic() - began:.0f} s", file=sys.stderr)
    return all_ended


def _figures(item: Work | Weighing | Figure, other: Path | None, shrink: int) -> Iterable[Figure]:
    if isinstance(item, Work):
        return timed(item, other, shrink)
    return weighed(item, other) if isinstance(item, Weighing) else [item]


def _cells(line: Figure) -> list[str]:
    title, estimate, unit, least, most, detail = line
    if estimate is None:
        return [title, "", "", "", "left out", detail]
    target = verdict = ""
    if bound := least or most:
        target = f"{'≥' if least else '≤'} {bound:,g}"
        is_met = estimate.value >= bound if least else estimate.value <= bound
        verdict = "met" if is_met else "MISSED"
        if estimate.low and not (estimate.is_above(bound) or estimate.is_below(bound)):
            verdict += ", inconclusive"
    return [title, figure(estimate.value) + unit, span(estimate[1:]), target, verdict, detail]


def _print_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def _scenario(name: str) -> str:
    if name not in SCENARIOS:
        raise argparse.ArgumentTypeError(f"no scenario {name}; choose from {', '.join(SCENARIOS)}")
    return name


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", type=_scenario, help=f"any of {', '.join(SCENARIOS)}")
    build = parser.add_mutually_exclusive_group()
    build.add_argument("--commit", help="race this commit, which is built under build/")
    build.add_argument("--wheel", type=Path, help="race this wheel")
    parser.add_argument(
        "--shrink",
        type=int,
        choices=(1, 2, 4, 8, 16, 32),
        default=1,
        help="divide sides, counts and runs by this, to try the benchmark itself",
    )
    options = parser.parse_args()
    with contextlib.ExitStack() as stack:
        other = None if options.commit is None else site_of_commit(options.commit)
        if options.wheel:
            other = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            install(options.wheel, other)
        sys.exit(not print_table(options.names or SCENARIOS, other, options.shrink))


if __name__ == "__main__":
    main()
