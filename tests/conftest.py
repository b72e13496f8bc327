import pytest
from hypothesis import settings

import fastboard

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(params=fastboard.kernels())
def kernel(request):
    return request.param
