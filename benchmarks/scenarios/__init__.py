"""The one table of scenarios. To add one, write a function that yields its work, and list it."""

from ..work import Scenario
from . import questions, seeds, short, stored, teams

SCENARIOS: dict[str, Scenario] = {
    scenario.__name__: scenario
    for scenario in (
        seeds.seeded,
        seeds.studies,
        seeds.making,
        stored.searches,
        stored.kernels,
        stored.memory,
        questions.many,
        questions.regions,
        questions.sparse,
        short.short,
        teams.threads,
        teams.model,
    )
}
