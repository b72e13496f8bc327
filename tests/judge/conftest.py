import subprocess
from functools import cache
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def build(tmp_path_factory):
    """Compiles one of the programs, with one mistake or none."""

    @cache
    def compiled(source, mistake="NONE", *flags):
        binary = tmp_path_factory.mktemp("programs") / source
        path = Path(__file__).with_name("programs") / f"{source}.c"
        options = ["-O2", "-w", f"-DMISTAKE={mistake}", *flags]
        subprocess.run(["cc", *options, "-o", binary, path], check=True)
        return str(binary)

    return compiled
