"""fastboard show"""

import sys

import click

from ..board import Board
from ..board.arrays import Cell, Integers
from ..board.window import begins_outside
from ..formats.output import write_whole
from ..formats.walk_text import read_walk
from ..language import _
from ..picture.scene import Scene
from ..search import cost_map, route
from .captions import answer_sentence, dearer_spell_note, walk_fault, walk_sentence
from .inputs import STANDARD_INPUT, endpoint_options, from_zero, locate, numbers_in, read_board
from .messages import BAD_INPUT, FAULT_FOUND, USER_ERRORS, report
from .outputs import refuse_unwritable
from .status_line import progress
from .translation import examples

_EXTENSIONS = ".png", ".pdf", ".gif"
_HELP = _(
    "Draw a board with a cheapest route, each step's cost and each spell's paint.\n\n"
    "If there is no route, the cells that can be reached are shaded. FILE is contest text or .npy; "
    "without it, the board is read from standard input. The exit status is 1 if the walk given "
    "with --walk breaks a rule or has the wrong ends."
)
_EXAMPLES = """
  fastboard show chess.in
  fastboard show chess.in --walk mine.txt -o both.png
  fastboard show big.in --window 40,40,55,55 --costs
  fastboard show chess.in -o search.gif
"""


@click.command("show", help=_HELP, epilog=examples(_EXAMPLES))
@click.argument("file", default=STANDARD_INPUT)
@endpoint_options
@click.option("--costs", is_flag=True, help=_("Show the least cost of every cell, as a heat map."))
@click.option(
    "--window", metavar="R,C,R,C", help=_("Draw only the part between these two corners.")
)
@click.option(
    "--walk",
    metavar="FILE",
    help=_("Draw your own walk too: one 'row column' a line, the start first."),
)
@click.option(
    "-o",
    "--output",
    metavar="PICTURE",
    help=_("Write a .png or .pdf instead of text, or a .gif of the search spreading."),
)
def command(
    file: str,
    start: Cell,
    goal: Cell,
    costs: bool,
    window: str | None,
    walk: str | None,
    output: str | None,
) -> int:
    extension = None if output is None else output[-4:].lower()
    if extension not in (None, *_EXTENSIONS):
        text = _("a picture's name must end in .png, .pdf or .gif: {name}")
        raise click.UsageError(text.format(name=output))
    refuse_unwritable(output)
    corners = None if window is None else _corners(window)
    if walk == STANDARD_INPUT and (file == STANDARD_INPUT or sys.stdin is None):
        raise click.UsageError(
            _("--walk - needs standard input, which is closed or holds the board")
        )
    subject = None if file == STANDARD_INPUT else file
    try:
        board = read_board(file)
        subject, cells = "--walk" if walk == STANDARD_INPUT else walk, None
        if walk is not None:
            with click.open_file(walk, "rb") as walk_file:
                cells = read_walk(walk_file, board.shape)
    except USER_ERRORS as error:
        report(error, subject)
        return BAD_INPUT
    corners = corners and _located(corners, board)
    start, goal = locate(board, start, goal)
    with progress(_("solving")) as update:
        scene = solved_scene(board, start, goal, costs or extension == ".gif", cells, corners)
        if output is not None and extension is not None:
            from ..picture.encoding import picture_bytes

            update(_("drawing"))
            write_whole(output, [picture_bytes(scene, extension)])
    if output is None:
        from ..picture.terminal import print_scene

        print_scene(scene)
    print(caption(scene))
    return FAULT_FOUND if scene.walk is not None and walk_fault(scene, scene.walk) else 0


def solved_scene(
    board: Board,
    start: Cell,
    goal: Cell,
    with_costs: bool = False,
    walk: Integers | None = None,
    window: list[int] | None = None,
) -> Scene:
    found = route(board, start, goal)
    costs = cost_map(board, start) if with_costs else None
    return Scene.checked(
        board,
        start,
        goal,
        found,
        costs,
        reach=found is None,
        walk=walk,
        window=window,
        count_from=1,
    )


def caption(scene: Scene) -> str:
    lines = [answer_sentence(scene), dearer_spell_note(scene)]
    if scene.walk is not None:
        lines.append(walk_fault(scene, scene.walk) or walk_sentence(scene, scene.walk))
    return "\n".join(filter(None, lines))


def _corners(text: str) -> list[int]:
    corners = numbers_in(text)
    if len(corners) != 4:
        message = _("--window {text!r} is not two corners, such as 1,1,20,20")
        raise click.UsageError(message.format(text=text))
    return corners


def _located(corners: list[int], board: Board) -> list[int]:
    """Counted from 0, or from the end if negative."""
    rows, columns = board.shape
    inside = all(0 < abs(at) <= side for at, side in zip(corners, board.shape * 2, strict=True))
    if not inside or begins_outside(corners[:2], corners[2:]):
        text = _("--window {corners} is off the board, which is 1,1,{rows},{columns}")
        given = ",".join(map(str, corners))
        raise click.UsageError(text.format(corners=given, rows=rows, columns=columns))
    return list(map(from_zero, corners))
