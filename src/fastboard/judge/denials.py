"""A hint that confinement may be why a source fails. Linux tells only the program of a denial."""

import re

from ..formats.text import text_of
from ..language import N_, Message
from .compiling import LARGEST_SOURCE, Submission

DENIAL = re.compile(
    "Permission denied|Operation not permitted|Read-only file system|Network is unreachable"
    "|No such process|AccessDeniedException|Access denied|Runtime error 5 |Cannot open include file"
    "|权限不够|不允许的操作|只读文件系统"
)
# Comments are passed over, and so are includes, for which the compiler speaks.
_COMMENT_OR_OUTSIDE_PATH = re.compile(
    r"""//.*|#.*|["']((?:\.\./|/(?!dev/|proc/self/)\w[^"'\n/]{0,80}/)[^"'\n]{0,80})["']"""
)


def denial_hint(submission: Submission, said: str) -> Message | None:
    """`said` is what the program or its compiler wrote, which may be nothing."""
    if "ModuleNotFoundError" in said and not submission.allowance.python_packages:
        return Message(N_("An entrant has only the standard library and its own modules."))
    if not submission.runner.confined:
        return None
    if DENIAL.search(said):
        return Message(N_("It is confined: it may use only its own files, and no network."))
    with submission.source.open("rb") as file:
        code = text_of(file.read(LARGEST_SOURCE))
    if path := next(filter(None, _COMMENT_OR_OUTSIDE_PATH.findall(code)), None):
        return Message(N_('It names "{path}", but is confined to its own files.'), path=path)
    return None
