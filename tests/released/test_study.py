"""A study's file, as it was first released, opens in every later release."""

import shutil
from pathlib import Path

import fastboard

SAMPLE = Path(__file__).with_name("study.csv")


def test_the_sample_is_read_and_added_to(tmp_path):
    def study(seeds, path):
        asked = {"start": (1, 2), "goal": "right", "limit": 150, "yellow": 0.25}
        return fastboard.sweep([20, (8, 300)], [0.35, 1], seeds=seeds, path=path, **asked)

    path = Path(shutil.copy(SAMPLE, tmp_path))
    assert study(range(4), path).tobytes() == study(range(4), None).tobytes()
    assert path.read_text() == SAMPLE.read_text()
    study(range(5), path)
    assert path.read_text().startswith(SAMPLE.read_text())
    assert len(path.read_text().splitlines()) == 1 + 4 * 5
