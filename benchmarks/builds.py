"""Another build of the package, from a commit or a wheel."""

import importlib
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path
from types import ModuleType

ROOT = Path(__file__).parent.parent


def install(source: Path, site: Path) -> None:
    """From a wheel or an archive of the source."""
    pip = sys.executable, "-m", "pip", "install", "--quiet", "--no-deps"
    if subprocess.call([*pip, "--target", site, source.absolute()]):
        sys.exit(f"{source} could not be installed")


def site_of_commit(commit: str) -> Path:
    """The folder that holds the commit's package. It is built once, and kept under build/."""
    git = ["git", "-C", str(ROOT)]
    named = [*git, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{commit}^{{commit}}"]
    full_name = subprocess.run(named, stdout=subprocess.PIPE, text=True).stdout.strip()
    if not full_name:
        sys.exit(f"git knows no commit {commit!r}")
    folder = ROOT / "build" / "commits" / f"{full_name}-{sys.implementation.cache_tag}"
    if not (folder / "site").exists():
        print(f"building {commit} in {folder}", file=sys.stderr)
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        subprocess.check_call([*git, "archive", "--output", folder / "source.tar", full_name])
        install(folder / "source.tar", folder / "draft")
        (folder / "draft").rename(folder / "site")
    return folder / "site"


@cache
def package_in(site: Path | None) -> ModuleType:
    """None is this checkout. Another package takes its place, so only a worker may ask for one."""
    if site is None:
        return importlib.import_module("fastboard")
    for name in list(sys.modules):
        # Replies are pickled on their way back, so the modules of their types stay.
        if name.partition(".")[0] == "fastboard" and not name.startswith("fastboard.bench."):
            del sys.modules[name]
    sys.path.insert(0, str(site))
    package = importlib.import_module("fastboard")
    if not Path(package.__path__[0]).is_relative_to(site):
        raise ImportError(f"fastboard came from {package.__path__[0]}, not {site}")
    return package
