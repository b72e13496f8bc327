"""The `pycon` and `console` examples of the manual run, and print what it says."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support import ROOT, UNDER_QEMU, linux_only

from fastboard.judge.confinement import can_confine

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# Words from each command that the manual shows failing, and its exit status.
FAILING_EXAMPLES = {
    "check examples/wrong.cpp": 1,
    "--against hopeful:solve": 1,
    "-- echo 0": 1,
    "--walk examples/walk.txt": 1,
    r"0 2 1\n' | fastboard solve": 2,
}


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.S | re.M)


def pages_with(language):
    pages = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pytest.fixture(autouse=True)
def in_a_scratch_checkout(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)


@pytest.mark.filterwarnings("ignore::ResourceWarning", "ignore::DeprecationWarning")  # Dask's
@pages_with("pycon")
def test_python_examples(page):
    wanted = blocks(page, "pycon")
    # Under Wine, Dask waits for ever on its clock. Under qemu, its threads upset later forks.
    if UNDER_QEMU or (sys.platform == "win32" and "WINEPREFIX" in os.environ):
        wanted = [block for block in wanted if "dask" not in block]
    examples = doctest.DocTestParser().get_doctest(
        "".join(wanted), {"__name__": "__main__"}, page.name, str(page), 0
    )
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples).failed == 0


@linux_only
@pages_with("console")
def test_shell_examples(page):
    text = "".join(blocks(page, "console"))
    if re.search(r"^\$ .*\.cpp", text, re.M) and not shutil.which("g++"):
        pytest.skip("needs g++")
    if "--against scipy" in text:
        pytest.importorskip("scipy", reason="SciPy is optional")
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    for example in re.split(r"^\$ ", text, flags=re.M)[1:]:
        command, _, expected = example.partition("\n")
        if " grade " in command and not can_confine():
            continue
        done = subprocess.run(
            ["bash", "-o", "pipefail", "-c", command],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        assert doctest.OutputChecker().check_output(expected, done.stdout, flags), done.stdout
        assert done.returncode == status_of(command), command


def status_of(command):
    return next((status for words, status in FAILING_EXAMPLES.items() if words in command), 0)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"(?<!\[name)\]\((?!http)([^)#]*)#?([^)]*)", page.read_text("utf-8"))
    for name, anchor in links:
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors_of(target), f"{name}#{anchor}"


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
