"""Small boards, each made for one known mistake."""

from ..language import N_
from .case import Case

START_IS_GOAL = Case.drawn(N_("the start is the goal, at cost 0"), "R")
BLANK_GOAL = Case.drawn(N_("a blank goal is reached by a spell"), "RR/..")
FIRST_LINE = Case(
    N_("the first cell listed is not the start, and the goal is blank"), 2, ((0, 1, 1), (0, 0, 0))
)
WIDE_GAP = Case.drawn(
    N_("two blanks in a row: no second spell from a painted cell"), "RRRR/..../..../...R"
)
FAR_BLANK_GOAL = Case.drawn(
    N_("a blank goal two cells away would take two spells in a row"), "R./.."
)
COLOUR_AFTER_SPELL = Case.drawn(
    N_("leaving a painted cell for the other colour costs 1"), "RRR/.../..Y"
)
# The next two mislead a search whatever the order of its four directions.
PAINT_FADES = Case.drawn(N_("jumps round corners, and paint fades once it is left"), "Y../.R./..R")
FIRST_SIGHT = Case.drawn(N_("the first way found to a cell is not its cheapest"), "Y../YRR/..R")
LONGER_WAY = Case.drawn(N_("a way of more steps is cheaper"), "R..../R..../R.RYY/RRR../....Y")
BACKWARDS = Case.drawn(N_("the route must move up as well"), "Y..../.R.../...YY/.YY../....R")
TWO_APPROACHES = Case.drawn(N_("a blank goal is entered from its cheaper neighbour"), "Y../..Y/YR.")
_TIE = Case.drawn(
    N_("a blank leads to red and to yellow beside a blank goal, and one is cheaper"),
    "R.../R.../.Y.Y/..R.",
)


def small_cases() -> list[Case]:
    """In an order in which a mistake first shows on the case made for it."""
    return [
        START_IS_GOAL,
        BLANK_GOAL,
        FIRST_LINE,
        WIDE_GAP,
        FAR_BLANK_GOAL,
        COLOUR_AFTER_SPELL,
        PAINT_FADES,
        FIRST_SIGHT,
        BACKWARDS,
        TWO_APPROACHES,
        TWO_APPROACHES.transposed(),
        *single_moves(),
        *ties(),
        LONGER_WAY,
    ]


def ties() -> list[Case]:
    """The right offer comes from either side and in either colour, so no rule for ties holds."""
    pair = [_TIE, _TIE.transposed().recoloured()]
    return pair + [case.recoloured() for case in pair]


def single_moves() -> list[Case]:
    """For each of the twelve moves, a small board whose answer needs it."""
    cases = [
        Case.drawn(N_("the route needs a jump down and right"), "R./.Y"),
        Case.drawn(
            N_("the route needs a jump up and left"),
            "R..Y.Y.Y/......../R..Y...R/....R.../R......R/....R.../R.Y.Y..Y/.......R",
        ),
    ]
    for purpose, mirrored_purpose, rows in (
        (N_("the route needs a step right"), N_("the route needs a step down"), "RR./..R/..R"),
        (
            N_("the route needs a step up"),
            N_("the route needs a step left"),
            "R..../..R.Y/Y.Y../....R/...YR",
        ),
        (
            N_("the route needs a jump two down"),
            N_("the route needs a jump two right"),
            "Y../.../RRR",
        ),
        (
            N_("the route needs a jump up and right"),
            N_("the route needs a jump down and left"),
            "Y..../.R.../...YY/.YY../....R",
        ),
        (
            N_("the route needs a jump two up"),
            N_("the route needs a jump two left"),
            "R....../......./R..Y.YY/......./RR.Y..R/......./......R",
        ),
    ):
        cases += [Case.drawn(purpose, rows), Case.drawn(mirrored_purpose, rows).transposed()]
    return cases
