import io

import pytest

from fastboard import BoardError
from fastboard.formats.walk_text import read_walk


def read(data):
    return read_walk(io.BytesIO(data.encode() if isinstance(data, str) else data), (3, 12))


@pytest.mark.parametrize(
    "data",
    [
        "1 2\n3 12",
        "\n1\t2 \r\n\r\n 3  12\r\n",
        "1 2\r3 12\r",
        "1 2\n3 12\n".encode("utf-8-sig"),
        "1 2\r\n3 12\r\n".encode("utf-16"),
        "我的路线\n1 2\n3 12\n".encode("gbk"),
        "（１，２）\n（3，\u00a012）\n",
        "[[1, 2],\n [3, 12]]\n",
        'Walk 1\n"1";"2";\n;;\n"3";"12";\ncost 8\n',
        "1 2 # go\n# then\n3 12 goal\n",
        "1.000000000000000000e+00 2.0\n3.0 1.2E+01\n",
        "row,column\n1,2\n3,12\n",
        "Column,Row\n2,1\n12,3\n",
        "# col row\n2 1\n12 3\n",
        "col row\n2 1 start\n12 3 goal\n",
        "step,行,列,note\n0,1,2,a\n1,3,12,b\n",
    ],
)
def test_as_people_save_it(data):
    assert read(data).tolist() == [[0, 1], [2, 11]]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", "no line starts with a number"),
        ("1 1\n1\n", "line 2: '1' is not a row and a column"),
        ("1 1\n1 2 0\n", "line 2: '1 2 0'"),
        ("1 1\n1.5 2\n", "line 2: '1.5 2'"),
        ("1 1\nl 2\n1 3\n", "line 2: 'l 2'"),
        ("row,column\n#N/A,1\n1,2\n", "line 2: '#N/A,1'"),
        ("1 1 -> 1 2\n", "line 1"),
        ("0 0\n", r"line 1: \(0, 0\) is off the board, which is \(1, 1\) to \(3, 12\)"),
        ("1 1\r\n−1 1\r\n", r"line 2: \(-1, 1\) is off"),
        ("4 1\n", "off the board"),
        ("1 " + "9" * 5000, r"line 1: .{30} is not"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_bad_line_is_named(data, cause):
    with pytest.raises(BoardError, match=cause):
        read(data)


def test_an_endless_file_is_refused():
    with pytest.raises(BoardError, match="16 MiB"):
        read(b"1 1\n" * (2**22 + 1))
