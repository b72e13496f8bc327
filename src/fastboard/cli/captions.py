"""The sentences under a picture."""

import numpy as np

from ..board.arrays import BLANK, RED, YELLOW, Array
from ..language import _, ngettext
from ..picture.drawn_walk import DrawnWalk
from ..picture.scene import Scene
from ..search.result import BLANK_START, NOT_ONE_STEP, TWO_SPELLS
from .inputs import cell_name


def answer_sentence(scene: Scene) -> str:
    names = {RED: _("red {cell}"), YELLOW: _("yellow {cell}"), BLANK: _("blank {cell}")}
    start, goal = (
        names[scene.board.colour_at(end)].format(cell=_name(end))
        for end in (scene.starts[0], scene.goals[0])
    )
    if scene.route is None:
        return _("No route from {start} to {goal}: the answer is -1.").format(
            start=start, goal=goal
        )
    steps, spells = len(scene.route.step_costs), len(scene.route.spells)
    return _("Cost {cost} from {start} to {goal}: {steps}, {spells}.").format(
        cost=scene.route.cost,
        start=start,
        goal=goal,
        steps=ngettext("{count} step", "{count} steps", steps).format(count=steps),
        spells=ngettext("{count} spell", "{count} spells", spells).format(count=spells),
    )


def dearer_spell_note(scene: Scene) -> str | None:
    """Explains the first cell in view whose number is below a cheapest route's cost so far."""
    if scene.route is None or scene.costs is None:
        return None
    cheapest = (
        trail
        for trail in scene.trails()
        if trail is not None and trail.cost == scene.route.cost and not walk_fault(scene, trail)
    )
    return next(filter(None, (_dearer_spell(scene, scene.costs, each) for each in cheapest)), None)


def _dearer_spell(scene: Scene, costs: Array, trail: DrawnWalk) -> str | None:
    cells, so_far = trail.cells[1:], trail.step_costs.cumsum()
    least = costs[tuple(cells.T)]
    dearer = np.flatnonzero((least < so_far) & scene.window.holds(cells))
    if not len(dearer):
        return None
    step = dearer[0]
    red, yellow = _("red"), _("yellow")
    paint, other = (red, yellow) if scene.board.colour_at(cells[step + 1]) == RED else (yellow, red)
    return _(
        "{cell} costs {least} painted {other}, but a cheapest route pays {paid} "
        "to paint it {paint}.\n"
        "Nothing is lost: the next cell is {paint}, so from {other} it would cost 1 more."
    ).format(
        cell=_name(cells[step]), least=least[step], paid=so_far[step], paint=paint, other=other
    )


def walk_fault(scene: Scene, walk: DrawnWalk) -> str | None:
    """Why the walk is no route from the start to the goal, if it is none."""
    first, last = _name(walk.cells[0]), _name(walk.cells[-1])
    start, goal = _name(scene.starts[0]), _name(scene.goals[0])
    if walk.fault is not None:
        text = {
            BLANK_START: _("Your walk starts on the blank {there}, but it must start on colour."),
            NOT_ONE_STEP: _(
                "Step {step} of your walk, from {here} to {there}, is illegal:\n"
                "a step goes one cell up, down, left or right."
            ),
            TWO_SPELLS: _(
                "Step {step} of your walk, from {here} to {there}, is illegal:\n"
                "no spell can be cast from a painted cell."
            ),
        }[walk.fault.rule]
        return text.format(step=walk.fault.step, here=_name(walk.legal_cells[-1]), there=last)
    if (first, last) != (start, goal):
        return _(
            "Your walk is legal and costs {cost}, but goes from {first} to {last}.\n"
            "It should go from {start} to {goal}; --start and --goal choose other ends."
        ).format(cost=walk.cost, first=first, last=last, start=start, goal=goal)
    return None


def walk_sentence(scene: Scene, walk: DrawnWalk) -> str:
    """For a walk with no fault, which proves that there is a route."""
    assert scene.route is not None
    least = scene.route.cost
    if walk.cost == least:
        return _("Your walk costs {cost}, which is the least.").format(cost=walk.cost)
    text = _("Your walk costs {cost}, which is {extra} more than the least.")
    return text.format(cost=walk.cost, extra=walk.cost - least)


def _name(cell: Array) -> str:
    return cell_name((int(cell[0]), int(cell[1])))
