"""Kinds of file that are mistaken for a board's, so that an error can say what they are."""

from ..errors import BoardError
from ..language import _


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
