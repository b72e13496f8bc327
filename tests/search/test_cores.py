import math

import pytest

from fastboard.search import cores

V1 = {"cpu/cpu.cfs_period_us": "100000\n"}


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({}, math.inf),
        ({"cpu.max": "max 100000\n"}, math.inf),
        ({"cpu.max": "150000 100000\n"}, 2),
        ({"a/b/cpu.max": "max 100000\n", "a/cpu.max": "5000 100000\n"}, 1),
        ({**V1, "cpu/cpu.cfs_quota_us": "-1\n"}, math.inf),
        ({**V1, "cpu/cpu.cfs_quota_us": "300000\n"}, 3),
    ],
)
def test_a_containers_quota(tmp_path, files, expected):
    files = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
    for name, text in {**files, "proc/self/cgroup": "1:cpu:/\n0::/a/b\n"}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert cores.quota(str(tmp_path)) == expected


def test_the_quota_is_obeyed_unless_a_count_is_given(monkeypatch):
    monkeypatch.setattr(cores, "quota", lambda: 1)
    monkeypatch.setenv("PYTHON_CPU_COUNT", "default")
    assert cores.usable_cores() == 1
    monkeypatch.setenv("PYTHON_CPU_COUNT", "7")
    assert cores.usable_cores() == 7
