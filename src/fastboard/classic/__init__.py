"""The five ways this puzzle is taught, in plain Python. Each is called like `reference.solve`.

>>> METHODS["dfs"]([[0, -1, 1]])
3
"""

from collections.abc import Callable

from . import dfs, fifo, heap, jump_graph, step_dp

METHODS: dict[str, Callable[..., int]] = {
    "dfs": dfs.solve,
    "fifo": fifo.solve,
    "heap": heap.solve,
    "jump-graph": jump_graph.solve,
    "step-dp": step_dp.solve,
}
