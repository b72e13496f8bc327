import subprocess

from support import assert_refused, command_line, linux_only, run

GENERATE = "generate", "--size", "2", "--seed", "1"


@linux_only
def test_standard_output_by_name_appends_to_a_log(tmp_path):
    (tmp_path / "log").write_text("kept\n")
    with open(tmp_path / "log", "a") as log:
        subprocess.run(command_line(*GENERATE, "-o", "/dev/stdout"), stdout=log, check=True)
    assert (tmp_path / "log").read_text() == "kept\n" + run(*GENERATE).stdout


def test_text_is_not_written_under_another_formats_name(tmp_path):
    assert_refused(run(*GENERATE, "-o", "board.NPZ", cwd=tmp_path), "board.NPZ", ".npy")
    assert not list(tmp_path.iterdir())
