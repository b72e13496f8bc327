"""Imports point against the data's flow, and never in a circle."""

import graphlib
import importlib.util
import re

from support import ROOT

import fastboard

SOURCE = ROOT / "src"


def imports():
    """Each module, with the package's modules that it imports anywhere in its text."""
    graph = {}
    for path in SOURCE.rglob("*"):
        if path.suffix in (".py", ".pyi", ".pyx", ".pxd"):
            parts = path.relative_to(SOURCE).with_suffix("").parts
            found = re.findall(r"^ *from (\.[\w.]*) c?import (\w*)", path.read_text("utf-8"), re.M)
            graph.setdefault(".".join(parts).removesuffix(".__init__"), set()).update(
                (importlib.util.resolve_name(module, ".".join(parts[:-1])), name)
                for module, name in found
            )
    return {
        importer: {
            f"{module}.{name}" if f"{module}.{name}" in graph else module for module, name in found
        }
        for importer, found in graph.items()
    }


def test_no_module_or_folder_imports_in_a_circle():
    modules, folders = imports(), {}
    for importer, imported in modules.items():
        here, *others = (".".join(name.split(".")[:2]) for name in (importer, *imported))
        folders.setdefault(here, set()).update(set(others) - {here})
    assert "fastboard.board" in folders["fastboard.search"]
    assert folders["fastboard._core"] <= {"fastboard.errors"}
    graphlib.TopologicalSorter(modules).prepare()
    graphlib.TopologicalSorter(folders).prepare()


def test_the_cores_folders_use_only_those_below_them():
    order = ["searches", "kernels", "boards", "vectors", "runtime"]
    uses = set()
    for importer, imported in imports().items():
        here, *others = ([*name.split("."), "", ""][2] for name in (importer, *imported))
        uses |= {(here, other) for other in others if here in order and other in order}
    assert ("searches", "kernels") in uses
    assert all(order.index(user) <= order.index(used) for user, used in uses), uses


def test_only_names_that_the_manual_gives_are_listed():
    manual = (ROOT / "docs/api.md").read_text("utf-8")
    assert [name for name in dir(fastboard) if f"`{name}" not in manual] == []
    assert all(hasattr(fastboard, name) for name in dir(fastboard))
