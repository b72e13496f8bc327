from ..aliases import Array, Costs, Grid, Integers
from ..runtime.team import Team

def label_nearest(
    cells: Grid, costs: Costs, starts: Integers, labels: Array, team: Team
) -> None: ...
