"""Prints lists of requirements from pyproject.toml: an extra's name, "run" or "build".

With --lowest, each is pinned to the lowest version that is allowed.
"""

import sys
import tomllib
from pathlib import Path

settings = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))
lists = {
    "build": settings["build-system"]["requires"],
    "run": settings["project"]["dependencies"],
    **settings["project"]["optional-dependencies"],
}
text = "\n".join(line for name in sys.argv[1:] if name != "--lowest" for line in lists[name])
print(text.replace(">=", "==") if "--lowest" in sys.argv else text)
