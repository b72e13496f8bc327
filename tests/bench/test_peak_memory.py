import types

import psutil
import pytest

from fastboard.bench import resident


@pytest.mark.parametrize("field", ["peak_wset", "peak_rss"])
def test_the_peak_on_windows_under_either_of_psutils_names(monkeypatch, field):
    usage = types.SimpleNamespace(rss=10, **{field: 25})
    monkeypatch.setattr(resident, "sys", types.SimpleNamespace(platform="win32"))
    monkeypatch.setattr(psutil.Process, "memory_info", lambda _: usage)
    assert resident.memory_used(lambda: None) == (25, 15)
