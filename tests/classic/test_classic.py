import numpy as np
import pytest
from support import JUDGE_FILES, judge_answer, needs_judge_data, random_questions

import fastboard
from fastboard import reference
from fastboard.classic import METHODS

pytestmark = pytest.mark.parametrize("method", METHODS.values(), ids=METHODS)


def test_against_the_reference(method):
    for question in random_questions(400, (1, 2, 3, 6, 11)):
        assert method(*question) == reference.solve(*question)


@needs_judge_data
def test_judge_data(method):
    for path in JUDGE_FILES:
        assert method(fastboard.load(path)) == judge_answer(path)


def test_a_trail_longer_than_the_recursion_limit(method):
    assert method([[0, 1] * 1200]) == 2399


def test_a_large_board_is_refused_with_the_limit(method):
    with pytest.raises(ValueError, match=r"limit is [\d,]+ coloured cells"):
        method(np.zeros((2048, 2048), np.int8))
