"""What a command is doing: on a terminal only, and only once the work proves long."""

import contextlib
import sys
import threading
import time
from collections.abc import Callable, Iterator

from ..printable import printable
from ..progress import new_bar

_DELAY_SECONDS = 1.0
_REFRESH_SECONDS = 0.1


@contextlib.contextmanager
def progress(doing: str, *, wanted: bool = True) -> Iterator[Callable[[str], None]]:
    """Yields a function that changes what is shown."""
    finished, began = threading.Event(), time.monotonic()

    def update(text: str) -> None:
        nonlocal doing
        doing = text

    def show() -> None:
        if finished.wait(_DELAY_SECONDS):
            return
        with new_bar(bar_format="{desc}", leave=False) as bar:
            while not finished.wait(_REFRESH_SECONDS):
                elapsed = bar.format_interval(time.monotonic() - began)
                bar.set_description_str(f"{elapsed} {printable(doing)}")

    if not (wanted and sys.stderr.isatty()):
        yield update
        return
    painter = threading.Thread(target=show, daemon=True)
    painter.start()
    try:
        yield update
    finally:
        finished.set()
        painter.join()
