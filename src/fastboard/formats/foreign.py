"""Kinds of file that are mistaken for a board's, so that an error can say what they are."""

import re

from ..board.arrays import BLANK, RED, YELLOW
from ..errors import BoardError
from ..language import _

_NUMBER = re.compile(r"-?[0-9]+(?:\.[0-9]*)?(?:[eE][+-]?[0-9]+)?")
_TITLE = re.compile(r"[^-+.0-9eE,;\"\s]")
_LINES_JUDGED = 10


def refuse_foreign(head: bytes) -> None:
    """`head` is the file's beginning. Six bytes are enough."""
    if head.startswith((b"PK\3\4", b"PK\5\6")):
        raise BoardError(
            _(
                "this is a zip archive, as .npz, .xlsx and .docx files are; "
                "take the board out of it as text or .npy"
            )
        )
    if head.startswith((b"\x1f\x8b", b"BZh9", b"\xfd7zXZ", b"(\xb5/\xfd", b"7z\xbc", b"Rar!\x1a")):
        raise BoardError(_("this is a compressed file; unpack it first"))
    if head.startswith((b"\xd0\xcf\x11\xe0", b"{\\rtf", b"%PDF-")):
        raise BoardError(_("this is an Office, RTF or PDF document; save the board as plain text"))
    if head.startswith((b"\x89PNG", b"GIF87a", b"GIF89a", b"\xff\xd8\xff")):
        raise BoardError(_("this is a picture; a board is contest text or .npy"))
    if head.startswith((b"\x80\2", b"\x80\3", b"\x80\4", b"\x80\5")):
        raise BoardError(_("this is a pickle, which is never loaded; save the board as .npy"))


def looks_like_matrix(beginning: str) -> bool:
    """Whether a text has equal rows of -1, 0 and 1, perhaps with pandas's labels round them."""
    lines = [line for line in beginning.splitlines()[:_LINES_JUDGED] if not _TITLE.search(line)]
    rows = [row for line in lines if (row := list(map(float, _NUMBER.findall(line))))]
    if sum(map(len, rows)) <= 3:  # more likely a header, or one cell
        return False
    return _are_cells(rows) or (_are_labels(rows[0]) and _are_cells(rows[1:]))


def _are_cells(rows: list[list[float]]) -> bool:
    if _are_labels([row[0] for row in rows]):
        rows = [row[1:] for row in rows]
    widths = [len(row) for row in rows]  # the last row may be cut short
    is_even = len(set(widths[:-1])) <= 1 and widths[-1:] <= widths[:1]
    return is_even and all(set(row) <= {BLANK, RED, YELLOW} for row in rows)


def _are_labels(numbers: list[float]) -> bool:
    return numbers == list(range(len(numbers)))
