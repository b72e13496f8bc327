import math
import os
import sys
from unittest import mock

import psutil
import pytest

from fastboard._core.runtime import cores, quotas
from fastboard._core.runtime.team import Team


def system_with(root, files):
    files = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
    groups = "3:memory:/pod/job\n2:cpuset:/other\n1:cpu,cpuacct:/pod/job\n0::/a/b\n"
    for name, text in {**files, "proc/self/cgroup": groups}.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return str(root)


def version_1(folder, quota):
    return {f"{folder}/cpu.cfs_quota_us": f"{quota}\n", f"{folder}/cpu.cfs_period_us": "100000\n"}


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({}, math.inf),
        ({"cpu.max": "max 100000\n"}, math.inf),
        ({"cpu.max": "150000 100000\n"}, 2),
        ({"a/b/cpu.max": "max 100000\n", "a/cpu.max": "5000 100000\n"}, 1),
        (version_1("cpu", -1), math.inf),
        (version_1("cpu", 300000), 3),
        (version_1("cpu", -1) | version_1("cpu/pod/job", 200000), 2),
        (version_1("cpu/pod", 400000) | version_1("cpu/pod/job", -1), 4),
        (version_1("cpu", 800000) | version_1("cpu/job", 500000), 5),  # the pod is what is mounted
        (version_1("cpu/other", 100000), math.inf),
    ],
)
def test_a_containers_quota(tmp_path, files, expected):
    assert quotas.quota(system_with(tmp_path, files)) == expected


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({}, 9000),
        ({"a/b/memory.max": "max\n", "a/b/memory.current": "50\n"}, 9000),
        ({"a/b/memory.max": "max\n", "a/memory.max": "700\n", "a/memory.current": "50\n"}, 650),
        (
            {
                "memory.max": "700\n",
                "memory.current": "690\n",
                "memory.stat": "anon 90\nactive_file 100\ninactive_file 500\n",
            },
            610,
        ),
        (
            {
                "memory/pod/job/memory.limit_in_bytes": "700\n",
                "memory/pod/job/memory.usage_in_bytes": "300\n",
                "memory/pod/job/memory.stat": "inactive_file 1\ntotal_inactive_file 20\n",
            },
            420,
        ),
    ],
)
def test_a_containers_free_memory(monkeypatch, tmp_path, files, expected):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: mock.Mock(available=9000))
    assert quotas.free_memory(system_with(tmp_path, files)) == expected


@pytest.mark.parametrize(
    ("python_count", "openmp_count", "threads", "expected"),
    [
        ("", "", None, 6),
        ("default", "", None, 6),
        ("7", "", None, 7),
        ("7", "1", None, 7),
        ("", "1", None, 1),
        ("", " 4,2", None, 4),
        ("", "64", None, 6),
        ("", "0", None, 6),
        ("", "many", None, 6),
        ("", "1", 3, 3),
        ("", "", 2**63, 6),
        ("16", "", 12, 12),
    ],
)
def test_the_size_of_a_team(monkeypatch, python_count, openmp_count, threads, expected):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(8), raising=False)
    monkeypatch.setattr(cores, "quota", lambda: 6)
    monkeypatch.setenv("PYTHON_CPU_COUNT", python_count)
    monkeypatch.setenv("OMP_NUM_THREADS", openmp_count)
    assert Team(threads).threads == expected


@pytest.mark.parametrize(("option", "expected"), [("1", 1), ("9", 9), ("default", 6)])
def test_pythons_option_comes_before_its_variable(monkeypatch, option, expected):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(6), raising=False)
    monkeypatch.setattr(cores, "quota", lambda: math.inf)
    monkeypatch.setenv("PYTHON_CPU_COUNT", "3")
    monkeypatch.delenv("OMP_NUM_THREADS", raising=False)
    monkeypatch.setitem(sys._xoptions, "cpu_count", option)
    assert cores.most_threads(None) == cores.most_threads(64) == expected
