"""fastboard show"""

import io

import click

from ..board import Board
from ..board.arrays import Cell
from ..formats.output import write_whole
from ..picture.scene import Scene
from ..search import cost_map, route
from .inputs import STANDARD_INPUT, cell_name, endpoint_options, locate, read_board
from .messages import BAD_INPUT, USER_ERRORS, report
from .progress import progress


@click.command("show")
@click.argument("file", default=STANDARD_INPUT)
@endpoint_options
@click.option("--costs", is_flag=True, help="Show the cost of every cell, as a heat map.")
@click.option("-o", "--output", metavar="PICTURE.png", help="Write a PNG instead of text.")
def command(file: str, start: Cell, goal: Cell, costs: bool, output: str | None) -> int:
    """Show a board with its route, or the region that can be reached if there is none."""
    if output is not None and not output.lower().endswith(".png"):
        raise click.UsageError(f"the picture is a PNG, so its name must end in .png: {output}")
    try:
        board = read_board(file)
    except USER_ERRORS as error:
        report(error, None if file == STANDARD_INPUT else file)
        return BAD_INPUT
    start, goal = locate(board, start, goal)
    with progress("solving") as update:
        scene = solved_scene(board, start, goal, costs)
        if output is not None:
            from ..picture.image import render_image

            update("drawing")
            png = io.BytesIO()
            render_image(scene).save(png, "PNG")
            write_whole(output, [png.getvalue()])
    if output is None:
        from ..picture.terminal import print_scene

        print_scene(scene)
    print(caption(scene))
    return 0


def solved_scene(board: Board, start: Cell, goal: Cell, with_costs: bool = False) -> Scene:
    found = route(board, start, goal)
    costs = cost_map(board, start) if with_costs or found is None else None
    return Scene.checked(board, start, goal, found, costs)


def caption(scene: Scene) -> str:
    names = "red", "yellow", "blank"
    start, goal = (
        f"{names[scene.grid[end]]} {cell_name(end)}" for end in (scene.start, scene.goal)
    )
    if scene.route is None:
        return f"No route from {start} to {goal}: the answer is -1."
    steps, spells = len(scene.route.step_costs), len(scene.route.spells)
    return (
        f"Cost {scene.route.cost} from {start} to {goal}: "
        f"{steps} step{'s' * (steps != 1)}, {spells} spell{'s' * (spells != 1)}."
    )
