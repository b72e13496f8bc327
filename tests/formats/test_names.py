"""No file is written under a name that promises another format."""

import pytest
from support import assert_refused, call, check_python

import fastboard
from fastboard import InputError, bench


@pytest.mark.parametrize(
    ("save", "name"),
    [
        *((fastboard.save, name) for name in ("x.npz", "x.PNG", "x.csv", "x.npy.gz", "x.pkl")),
        (bench.save, "x.csv"),
        (bench.save_csv, "x.xlsx"),
        (bench.save_chart, "x.jpg"),
    ],
)
def test_a_function_refuses_it_and_keeps_the_earlier_file(tmp_path, save, name):
    (path := tmp_path / name).write_text("earlier")
    with pytest.raises(InputError, match=f"promises {path.suffix.lower()}, which is not written"):
        save([[0]], path)
    assert path.read_text() == "earlier"


@pytest.mark.parametrize(
    ("words", "endings"),
    [("generate --size 3 -o x.png", "use .in, .npy"), ("suite cases.7z", "use .zip")],
)
def test_a_command_refuses_it(tmp_path, words, endings):
    assert_refused(call(*words.split(), cwd=tmp_path), "the name promises", endings)
    assert not any(tmp_path.iterdir())


def test_check_refuses_it_before_the_program_runs(tmp_path):
    assert_refused(check_python("print(77)", "-o", "x.npy", cwd=tmp_path), "promises .npy")
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["x", "x.in", "x.txt", "png", "density-0.7", "a.png/x"])
def test_any_other_name_holds_contest_text(tmp_path, name):
    (tmp_path / "a.png").mkdir()
    fastboard.save([[1]], tmp_path / name)
    assert (tmp_path / name).read_text() == "1 1\n1 1 1\n"
