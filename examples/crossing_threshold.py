"""Above what density can a large random board be crossed from top to bottom?

Run it as `python examples/crossing_threshold.py`. It needs matplotlib, and writes crossing.png.
The costs are kept in crossing.csv, so it can be stopped, and run again to go on.
"""

import argparse

import matplotlib.pyplot as plt
import numpy as np

import fastboard

DENSITIES = np.arange(270, 311, 4) / 1000
RESAMPLES = 200
Z = 1.96  # standard errors to each side of a 95% interval


def crossed(side: int, boards: int) -> np.ndarray:
    """Whether there is a route, with a row for each density and a column for each seed."""
    # Each size has its own seeds, or all would be cut from the same streams of cells.
    seeds = range(side * 10**8, side * 10**8 + boards)
    rows = fastboard.sweep(
        side, DENSITIES, seeds=seeds, start="top", goal="bottom", path="crossing.csv", progress=True
    )
    return ~np.isnan(rows["cost"]).reshape(len(DENSITIES), boards)


def wilson_interval(share: np.ndarray, boards: int) -> tuple[np.ndarray, np.ndarray]:
    """Unlike the usual interval, it has a width where no board was crossed, or all were."""
    middle = (share * boards + Z**2 / 2) / (boards + Z**2)
    margin = Z * np.sqrt(share * (1 - share) * boards + Z**2 / 4) / (boards + Z**2)
    return middle - margin, middle + margin


def crossing(small: np.ndarray, large: np.ndarray) -> float:
    """Below the threshold a larger board is crossed less often, and above it more often."""
    lead = large.mean(axis=1) - small.mean(axis=1)
    rising = slice(lead.argmin(), lead.argmax() + 1)
    if len(lead[rising]) < 2:
        raise SystemExit("the curves do not cross; try more boards, or sides further apart")
    return float(np.interp(0, np.maximum.accumulate(lead[rising]), DENSITIES[rising]))


def margin_of_crossing(small: np.ndarray, large: np.ndarray) -> float:
    """By the bootstrap. A seed's boards at different densities are alike, so they stay together."""
    rng = np.random.default_rng(0)
    boards = small.shape[1]
    found = [
        crossing(rng.choice(small, boards, axis=1), rng.choice(large, boards, axis=1))
        for _ in range(RESAMPLES)
    ]
    return Z * float(np.std(found, ddof=1))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=int, default=2000, help="of each size and density")
    parser.add_argument("--sides", type=int, nargs="+", default=[64, 128, 256, 512])
    options = parser.parse_args()
    sides = sorted(set(options.sides))
    if len(sides) < 2 or options.boards < 2:
        parser.error("a crossing needs at least two sides and two boards")

    found = {side: crossed(side, options.boards) for side in sides}
    largest = found[sides[-2]], found[sides[-1]]
    threshold, margin = crossing(*largest), margin_of_crossing(*largest)
    print(f"sides {sides[-2]} and {sides[-1]} cross at {threshold:.4f} +/- {margin:.4f}")

    figure, axes = plt.subplots(figsize=(6, 3.8), layout="constrained")
    for side in sides:
        share = found[side].mean(axis=1)
        errors = np.abs(wilson_interval(share, options.boards) - share)
        axes.errorbar(DENSITIES, share, errors, fmt=".-", lw=1, capsize=2, label=f"side {side}")
    label = f"{threshold:.4f} ± {margin:.4f}"
    axes.axvspan(threshold - margin, threshold + margin, color="0.85", label=label)
    axes.set(xlabel="density", ylabel="share with a route from top to bottom")
    axes.set_title(f"{options.boards} boards at each point, with 95% intervals")
    axes.legend()
    figure.savefig("crossing.png", dpi=120)


if __name__ == "__main__":
    main()
