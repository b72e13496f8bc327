import numpy as np
import pytest

from fastboard.bench.contender import answer_of, difference


@pytest.mark.parametrize(
    ("shape", "other", "words"),
    [
        ((3, 4), (3, 4), "7 for 0 at cell (2, 1)"),
        ((40, 40), (40, 40), "another map"),
        ((40, 41), (40, 40), "an array of shape (40, 41) for an array of shape (40, 40)"),
    ],
)
def test_a_wrong_map_is_described(shape, other, words):
    wrong = np.zeros(shape, np.int32)
    wrong[2, 1] = 7
    answer, right = answer_of(wrong), answer_of(np.zeros(other))
    assert answer != right == answer_of(np.zeros(other, np.int64))
    assert words in difference(answer, right)
