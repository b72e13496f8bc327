"""An array of integers is read where it lies, whatever its type, order and strides."""

import numpy as np
import pytest
from support import peak_memory, reference_cost

import fastboard
from fastboard import BoardError

TYPES = ["i1", "u1", "<i2", ">i2", "<u2", ">u2", "<i4", ">i4", ">u4", "<i8", ">i8", "<u8"]


def unaligned(array):
    return np.frombuffer(b"x" + array.tobytes(), array.dtype, offset=1).reshape(array.shape)


LAYOUTS = {
    "C": np.ascontiguousarray,
    "Fortran": np.asfortranarray,
    "reversed": lambda array: np.ascontiguousarray(array[::-1, ::-1])[::-1, ::-1],
    "upside down": lambda array: np.ascontiguousarray(array[::-1])[::-1],
    "inner": lambda array: np.pad(array, 1, constant_values=7)[1:-1, 1:-1],
    "stepped": lambda array: array.repeat(2, 0).repeat(3, 1)[::2, ::3],
    "unaligned": unaligned,
}


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
@pytest.mark.parametrize("shape", [(21, 35), (131, 150)])
def test_every_type_and_layout(kernel, layout, shape):
    for kind in TYPES:
        board = fastboard.random_board(shape, 1 if "u" in kind else 0.5, solvable=True, seed=1)
        array = layout(board.grid.astype(kind))
        assert fastboard.solve(array, kernel=kernel) == reference_cost(board)
        assert np.array_equal(fastboard.cost_map(array, kernel=kernel), fastboard.cost_map(board))
        stack = np.broadcast_to(array, (3, *shape))
        assert set(fastboard.solve_many(stack, kernel=kernel)) == {reference_cost(board)}


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
@pytest.mark.parametrize("kind", TYPES)
def test_no_bad_value_passes_for_a_good_one(kernel, layout, kind):
    """Not one whose low byte is good, nor one that is good in the other order of bytes."""
    limits = np.iinfo(kind)
    values = {2, -2, 255, 256, 257, limits.min or 2, limits.max, 1 << (limits.bits - 8)} - {1}
    for value in (each for each in values if limits.min <= each <= limits.max):
        for cell in (0, 1), (139, 149):
            array = np.zeros((140, 150), kind)
            array[cell] = value
            with pytest.raises(BoardError, match=rf"cell \({cell[0]}, {cell[1]}\) is {value};"):
                fastboard.solve(layout(array), goal=(0, 3), kernel=kernel)


@pytest.mark.parametrize("view", [np.transpose, lambda array: array[1:, 1:]])
@pytest.mark.parametrize("kind", [np.int8, np.int64])
def test_a_window_of_a_view_of_a_memory_map_copies_nothing(tmp_path, view, kind):
    mapped = np.lib.format.open_memmap(tmp_path / "board.npy", "w+", kind, (3000, 3000))
    mapped[:300, :300] = fastboard.families.checkerboard(300)
    mapped[2000, 2000] = 9
    asked = {"limit": 20, "window": (0, 0, 30, 30)}
    with peak_memory() as peak:
        found = fastboard.cost_map(view(mapped), **asked, check_all=False)
    assert peak() < 200_000
    assert np.array_equal(found, fastboard.cost_map(np.array(view(mapped)[:99, :99]), **asked))
