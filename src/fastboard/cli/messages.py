"""Lines for standard error, and users' text made safe to print."""

import sys

import click

FAULT_FOUND = 1
BAD_INPUT = 2
USER_ERRORS = (click.ClickException, ValueError, OSError, MemoryError)


def printable(text: str) -> str:
    """Control codes are spelled out, so that none takes effect in a terminal."""
    return "".join(
        char if char.isprintable() else char.encode("unicode_escape").decode() for char in text
    )


def note(message: str) -> None:
    print(f"fastboard: {printable(message)}", file=sys.stderr)


def report(error: BaseException, subject: str | None = None) -> None:
    """One line: what it was about, and the cause."""
    if isinstance(error, click.ClickException):
        cause = error.format_message()
    elif isinstance(error, OSError) and error.strerror:
        subject, cause = error.filename or subject, error.strerror
    elif isinstance(error, MemoryError):
        cause = f"out of memory: {error}" if str(error) else "out of memory"
    else:
        cause = str(error)
    note(f"{subject}: {cause}" if subject else cause)
