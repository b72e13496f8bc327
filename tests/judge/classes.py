"""Helpers for the tests that make up a class."""

import json
import shutil
from unittest import mock

import pytest
from support import call

from fastboard.judge.case import Case
from fastboard.judge.confinement import can_confine

PRINTS_ZERO = '#include <stdio.h>\nint main() { puts("0"); return 0; }'
GRADE = ("grade",) if can_confine() else ("grade", "--unconfined")
confined_only = pytest.mark.skipif(not can_confine(), reason="needs version 6 of Landlock")


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"needs {program}")


def make(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def records_in(output):
    return {record["name"]: record for record in map(json.loads, output.splitlines())}


def grade_on_one_board(folder, *options, confined=True):
    """The folder holds `class` and `one.in`. The search is cut short, so 0 is always right."""
    words = "grade", "class", "--time-limit", 60, "--tests", "one.in", "--json", *options
    with mock.patch("fastboard.cli.grade.check_cases", lambda _: [Case.drawn("any", "R")]):
        return call(*words, *([] if confined else ["--unconfined"]), cwd=folder)
