import pytest


@pytest.fixture(autouse=True)
def with_a_warm_up_of_one_board(monkeypatch):
    monkeypatch.setattr("fastboard.bench.runner._WARM_UP_SECONDS", 0)
