"""The Chinese catalogue matches the code, and `--lang zh` reaches all that a student reads."""

import ast
import json
import math
import os
import re
import string
from pathlib import Path

import click
import polib
import pytest
from judge.classes import GRADE
from rich.cells import cell_len
from support import ROOT, SAMPLE, assert_refused, run, run_python

from fastboard.cli import _COMMANDS, _fastboard

PACKAGE = ROOT / "src" / "fastboard"
STUDENTS_COMMANDS = "solve", "show", "suite", "check", "grade"
STRINGS = r"""(?:\s*(?:"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'))+"""


def marked(folder):
    """By pattern, since Python's own parser cannot read Cython."""
    sources = (path for path in folder.rglob("*") if path.suffix in (".py", ".pyx"))
    text = "".join(path.read_text("utf-8") for path in sources)
    found = re.findall(rf"\b(?:_|N_|ngettext)\(({STRINGS})\s*[,)]", text)
    return {ast.literal_eval(f"({literal})") for literal in found}


def catalogue():
    return polib.pofile(PACKAGE / "locale" / "zh.po", check_for_duplicates=True)


def fields(text):
    return {tuple(field) for _, *field in string.Formatter().parse(text) if field[0] is not None}


def english_words(text):
    """Two lower-case words in a row, outside the commands that are quoted."""
    return re.findall(r"\b[a-z]{2,} [a-z]{2,}\b", re.sub(r"fastboard .*", "", text))


@pytest.fixture
def chinese(tmp_path):
    (tmp_path / "a.in").write_text(SAMPLE)
    environment = os.environ | {
        "PYTHONIOENCODING": "utf-8",
        "COLUMNS": "80",
        "TMPDIR": str(tmp_path),
    }
    return lambda *words, **more: run("--lang", "zh", *words, cwd=tmp_path, env=environment, **more)


def test_the_catalogue_is_complete_and_has_nothing_stale():
    ours = marked(PACKAGE)
    ours |= {
        _fastboard.get_command(None, name).short_help
        for name in {*_COMMANDS} - {*STUDENTS_COMMANDS}
    }
    translated = {entry.msgid for entry in catalogue().translated_entries()}
    assert ours - translated == set()
    of_some_clicks = {entry.msgid for entry in catalogue() if entry.comment.startswith("Click")}
    assert translated - ours - marked(Path(click.__file__).parent) - of_some_clicks == set()


def test_the_compiled_catalogue_is_up_to_date():
    compiled = PACKAGE / "locale/fastboard/LC_MESSAGES/zh.mo"
    assert compiled.read_bytes() == catalogue().to_binary(), "run `make messages`"


@pytest.mark.parametrize("variable", ["LANGUAGE", "LANG"])
def test_the_programs_that_we_start_keep_the_users_language(tmp_path, variable):
    for locale in "fr", "zh":
        (folder := tmp_path / locale / "LC_MESSAGES").mkdir(parents=True)
        polib.pofile(f'msgid "word"\nmsgstr "{locale}"').save_as_mofile(folder / "other.mo")
    other = "import gettext; print(gettext.translation('other', '.').gettext('word'))"
    ours = f"""import subprocess, sys, fastboard.language
fastboard.language.choose("zh")
subprocess.run([sys.executable, "-c", {other!r}])"""
    unset = dict.fromkeys(["LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"], "")
    assert run_python(ours, cwd=tmp_path, env=os.environ | unset | {variable: "fr"}) == "fr\n"


def test_a_translation_keeps_the_placeholders():
    for entry in catalogue():
        given = fields(entry.msgid_plural or entry.msgid) - {("number_type", "", None)}  # English
        assert fields(entry.msgstr or entry.msgstr_plural[0]) == given, entry.msgid


@pytest.mark.parametrize("words", [[], *([name, "--help"] for name in STUDENTS_COMMANDS)])
def test_help_is_chinese_and_fits_80_columns(chinese, words):
    text = chinese(*words).stdout
    assert text.startswith("用法") and english_words(text) == []
    assert [line for line in text.splitlines() if cell_len(line) > 80] == []


@pytest.mark.parametrize(
    ("words", "fragment"),
    [
        ("solve gone.in", "gone.in: 没有这个文件"),
        ("solve", "第 2 行：颜色 7"),
        ("solve --rout", "没有 '--rout' 这个选项"),
        ("solve --threads x", "'x' 不是"),
        ("solve --threads", "后面要跟"),
        ("slove", "没有 'slove' 这个命令"),
        ("show a.in --goal 9,9", "超出了 5×5 的棋盘"),
        ("check", "缺少参数"),
        ("check ./gone", "无法启动"),
        ("grade gone", "不存在"),
        ("check a.py --lang zh", "要写在命令前面"),
    ],
)
def test_common_errors(chinese, words, fragment):
    done = chinese(*words.split(), stdin="1 1\n1 1 7\n")
    assert_refused(done, fragment)
    assert english_words(done.stderr) == []


def test_a_report_is_chinese_and_fits_a_screen(chinese, tmp_path):
    (tmp_path / "a.py").write_text("print(7)")
    report = chinese("check", "--time-limit", 60, "a.py").stdout
    assert report.startswith("答案错误\n该测试点考查：起点就是终点") and english_words(report) == []
    assert sum(max(1, math.ceil(cell_len(line) / 80)) for line in report.splitlines()) <= 22


def test_tables_line_up(chinese, tmp_path):
    (tmp_path / "class").mkdir()
    for name in "欧阳小明", "Li":
        (tmp_path / "class" / f"{name}.py").write_text("print(8)")
    table = chinese(*GRADE, "class", "--time-limit", 60, "--tests", "a.in").stdout.splitlines()[:3]
    assert len({cell_len(line.rpartition(" ")[0]) for line in table}) == 1
    assert ["欧阳小明", "100", ".", "答案错误"] in [line.split() for line in table]
    steps = chinese("solve", "--route", "a.in").stdout.splitlines()[2:]
    assert len(steps) == 8 and len({cell_len(line.partition("+")[0]) for line in steps}) == 1


def test_json_is_always_english(chinese, tmp_path):
    (tmp_path / "a.py").write_bytes(b"#" * (17 << 20))
    record = json.loads(chinese("check", "a.py", "--json").stdout)
    assert (record["verdict"], record["errors"][:13]) == ("compile error", "The source is")


@pytest.mark.parametrize(
    ("variables", "words", "beginning"),
    [
        ({"LANG": "zh_CN.UTF-8", "LC_ALL": "zh_CN.UTF-8", "LANGUAGE": "zh_CN"}, [], "Usage"),
        ({"FASTBOARD_LANG": "zh"}, [], "用法"),
        ({"FASTBOARD_LANG": "zh"}, ["--lang", "en"], "Usage"),
    ],
)
def test_only_a_request_changes_the_language(variables, words, beginning):
    environment = os.environ | variables | {"PYTHONIOENCODING": "utf-8"}
    assert run(*words, "--help", env=environment).stdout.startswith(beginning)


def test_an_unknown_language_is_refused():
    assert_refused(run("solve", env=os.environ | {"FASTBOARD_LANG": "fr"}), "FASTBOARD_LANG", "zh")
