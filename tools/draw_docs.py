"""Draws the boards in the manual again: .venv/bin/python tools/draw_docs.py"""

import subprocess
import sys
from pathlib import Path

from PIL import Image

import fastboard
from fastboard.picture.image import joined
from fastboard.picture.panel import PanelLayout, render_panel
from fastboard.picture.scene import Scene

ROOT = Path(__file__).parent.parent
IMAGES = ROOT / "docs" / "images"
SHOWN = {
    "blocked.png": "examples/blocked.in",
    "walk.png": "examples/sample.in --walk examples/walk.txt",
    "two-paints.png": "examples/two-paints.in --costs",
    "search.gif": "examples/sample.in",
}


def level_sheet(board: fastboard.Board) -> Image.Image:
    costs = fastboard.cost_map(board)
    layout = PanelLayout(Scene.checked(board, (0, 0), (-1, -1), costs=costs, count_from=1))
    panels = [
        render_panel(layout, f"level {level}", None, level) for level in range(costs.max() + 1)
    ]
    rows = [joined(panels[first : first + 3], across=True) for first in range(0, len(panels), 3)]
    return joined(rows, across=False)


def main() -> None:
    for name, words in SHOWN.items():
        command = [sys.executable, "-m", "fastboard", "show", *words.split(), "-o", IMAGES / name]
        if subprocess.run(command, cwd=ROOT).returncode > 1:  # 1 is the illegal walk
            sys.exit(f"could not draw {name}")

    board = fastboard.load(ROOT / "examples" / "worked.in")
    along_the_top = [(0, 0), (0, 1), (0, 2), (0, 3), (1, 3), (2, 3), (3, 3)]
    both = fastboard.draw(board, route=fastboard.route(board), walk=along_the_top, count_from=1)
    both.save(IMAGES / "worked.png")
    level_sheet(board).save(IMAGES / "levels.png")

    board = fastboard.random_board((12, 26), density=0.42, solvable=True, seed=11)  # the README's
    fastboard.draw(board, route=fastboard.route(board)).save(ROOT / "docs" / "route.png")


if __name__ == "__main__":
    main()
