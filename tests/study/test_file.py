"""A study's file: what it holds, and how it is taken up again."""

import csv
import io

import numpy as np
import pytest
from support import linux_only

import fastboard
from fastboard import InputError
from fastboard.study import solving

LONG = 0.1 + 0.2  # a density with more digits than a spreadsheet keeps


@pytest.fixture
def path(tmp_path):
    return tmp_path / "study.csv"


@pytest.fixture
def solved(monkeypatch):
    """The seeds of the boards that are solved."""
    seeds, board_jobs = [], solving.board_jobs

    def watched(*arguments):
        seeds.extend(arguments[2])
        return board_jobs(*arguments)

    monkeypatch.setattr(solving, "board_jobs", watched)
    return seeds


def study(path, seeds=range(4), sizes=30, densities=(LONG, 0.5), **more):
    return fastboard.sweep(sizes, densities, seeds=seeds, path=path, **more)


def lines(path):
    return sorted(path.read_bytes().splitlines(keepends=True))


def test_pandas_reads_it_and_may_save_it_again(path, solved):
    pandas = pytest.importorskip("pandas")
    rows, before = study(path), lines(path)
    table = pandas.read_csv(path)
    for name in rows.dtype.names:
        np.testing.assert_allclose(table[name], rows[name], rtol=1e-15)
    assert 0 < table["cost"].isna().sum() < len(table)
    table.to_csv(path, index=False)
    solved.clear()
    assert study(path).tobytes() == rows.tobytes()
    assert (solved, lines(path)) == ([], before)


def test_only_what_is_lacking_is_solved_and_other_rows_stay(path, solved):
    study(path, range(0, 20, 3), [30, 9], [LONG, 0.3, 0.5])
    before = path.read_bytes()
    solved.clear()
    rows = study(path, range(2, 8))
    assert len(solved) == 2 * len([2, 4, 5, 7])
    assert rows.tobytes() == study(None, range(2, 8)).tobytes()
    assert path.read_bytes().startswith(before)
    assert len(set(lines(path))) == len(lines(path)) == before.count(b"\n") + 8
    assert list(path.parent.iterdir()) == [path]


def test_a_file_cut_at_any_byte_ends_as_a_whole_one(path):
    asked = {"seeds": range(9, 12), "densities": 0.5, "limit": 100}
    rows, whole = study(path, **asked), path.read_bytes()
    assert np.nanmax(rows["cost"]) > 9
    for cut in [*(whole[:end] for end in range(len(whole))), whole[:-20] + bytes(50)]:
        path.write_bytes(cut)
        assert study(path, **asked).tobytes() == rows.tobytes()
        assert path.read_bytes() == whole


def saved_with(text, change=str, **dialect):
    saved = io.StringIO()
    csv.writer(saved, **dialect).writerows(
        map(change, row) for row in csv.reader(text.splitlines())
    )
    return saved.getvalue()


def joined(text, mark=""):
    header, *rows = text.splitlines(keepends=True)
    return "".join([mark, header, *rows[3:], mark, header, *rows[:5]])


SAVED_AGAIN = {
    "excel": lambda text: "\ufeff" + saved_with(text.replace(str(LONG), "0.3"), str.upper),
    "decimal commas": lambda text: saved_with(text, lambda c: c.replace(".", ","), delimiter=";"),
    "utf-16": lambda text: saved_with(text, delimiter="\t").encode("utf-16"),
    "quoted": lambda text: saved_with(text, quoting=csv.QUOTE_ALL),
    "old mac": lambda text: text.replace("\n", "\r"),
    "no last line end": str.rstrip,
    "empty rows": lambda text: "\n" + text.replace("\n", "\n,,,,,,,,,\n\n"),
    "empty columns": lambda text: text.replace("false", "false,,"),
    "floats": lambda text: text.replace("30,30,", "30.0, 3.0e+01,"),
    "joined": joined,
    "joined with marks": lambda text: joined(text, "\ufeff"),
}


@pytest.mark.parametrize("way", SAVED_AGAIN)
def test_a_file_that_was_saved_again_resumes_like_a_clean_one(path, solved, way):
    study(path)
    saved = SAVED_AGAIN[way](path.read_text())
    rows, right = study(path, range(2, 6), densities=LONG), lines(path)
    path.write_bytes(saved if isinstance(saved, bytes) else saved.encode())
    solved.clear()
    assert study(path, range(2, 6), densities=LONG).tobytes() == rows.tobytes()
    assert (solved, lines(path)) == ([4, 5], right)


def assert_refused_and_kept(path, words, **asked):
    before = path.read_bytes()
    with pytest.raises(InputError, match=f"study.csv: .*{words}"):
        study(path, range(9), **asked)
    assert path.read_bytes() == before and list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize(
    "other",
    [{"start": "top"}, {"goal": (3, 3)}, {"limit": 50}, {"yellow": 0.4}, {"solvable": True}],
)
def test_another_question_is_refused(path, other):
    study(path, range(1), densities=0.5)
    path.write_bytes(path.read_bytes().rstrip())
    assert_refused_and_kept(path, f"another question, with {next(iter(other))}", **other)


ROW = "30,30,0.5,7,25,[0 0],[-1 -1],,0.5,false\n"


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda text: "5 7\n1 1 0", "not a sweep's"),
        (lambda text: "name,score", "not a sweep's"),
        (lambda text: "PK\3\4\0\xff" * 50_000, "not a sweep's"),
        (lambda text: "My study\n" + text, "begins with 'my study'"),
        (lambda text: text.replace("solvable", "solvable,notes"), "added, removed or moved"),
        (lambda text: text.replace("seed,cost", "cost,seed"), "added, removed or moved"),
        (lambda text: text + ROW[:13] + text, "line 10: it has 14 cells"),
        (lambda text: text + ROW[:13] + ",,,,,\n", "line 10: it has 5 cells"),
        (lambda text: text + "a note of mine", "line 10"),
        (lambda text: text + '"' + ROW + ROW[:13], "unexpected end"),
        (lambda text: text + ROW + ROW.replace("25", "26"), "line 11: .* another cost"),
        (lambda text: text + ROW.replace("25", "-1"), "cost is '-1'"),
        (lambda text: text + ROW.replace("25", "2.5"), "cost is '2.5'"),
        (lambda text: text + ROW.replace("25", "1.000"), "cost is '1.000'"),
        (lambda text: text + ROW.replace("7", "1.23E+12"), "seed is '1.23E"),
        (lambda text: text + ROW.replace("7", "9" * 19), "seed is"),
        (lambda text: text + ROW.replace("0.5,7", "50%,7"), "density is '50%'"),
        (lambda text: text + ROW.replace("0.5,7", "0.499999999999,7").upper(), "rounded"),
    ],
)
def test_a_file_that_cannot_be_trusted_is_refused(path, change, words):
    study(path)
    path.write_bytes(change(path.read_text()).encode("latin-1"))
    assert_refused_and_kept(path, words)


def test_a_density_that_was_not_saved_again_is_never_changed(path):
    study(path, densities=0.3)
    before = path.read_bytes()
    study(path, densities=LONG)
    assert path.read_bytes().startswith(before) and len(lines(path)) == 9


@pytest.mark.parametrize("other", ["study.csv", pytest.param("link.csv", marks=linux_only)])
def test_a_second_writer_is_refused_and_a_reader_is_not(path, monkeypatch, other):
    if other != path.name:
        path.with_name(other).symlink_to(path)
    run_jobs, read = solving.run_jobs, []

    def interrupted(*arguments):
        for _ in range(2):  # a refusal must not free the lock
            with pytest.raises(OSError, match="another sweep is writing"):
                study(path.with_name(other))
        read.append(path.read_text())
        run_jobs(*arguments)

    monkeypatch.setattr(solving, "run_jobs", interrupted)
    study(path)
    assert read[0].startswith("rows,") and len(lines(path)) == 9
