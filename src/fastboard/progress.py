"""Progress on standard error. A display that cannot be written never ends the work."""

import contextlib
import os
import sys
import threading
from collections.abc import Callable, Iterator
from typing import Any

_SECONDS_BETWEEN_LOG_LINES = 10


@contextlib.contextmanager
def progress_bar(
    is_wanted: bool, total: float | None, unit: str = " boards", **options: Any
) -> Iterator[Callable[[float], object] | None]:
    """Yields the function that is told how much more is done, or None for no bar."""
    if not is_wanted:
        yield None
        return
    with new_bar(total=total, unit=unit, **options) as bar:
        yield bar.update


def new_bar(**options: Any) -> Any:
    """A tqdm bar with those options. It is redrawn in place, but a log gets a line now and then."""
    from tqdm import tqdm  # kept out of every program's start

    class Bar(tqdm):  # type: ignore[type-arg]
        monitor_interval = 0  # or a thread of its own would outlive the call

    Bar.set_lock(threading.RLock())  # its usual lock would fix multiprocessing's start method
    display = _Display()
    if not display.redraws:
        options |= {"mininterval": _SECONDS_BETWEEN_LOG_LINES, "position": 0}
    return Bar(file=display, miniters=0, ncols=display.columns, **options)


class _Display:
    """Standard error, as tqdm needs it."""

    def __init__(self) -> None:
        self._stream: Any = sys.stderr
        self._is_replaced = sys.stderr is not sys.__stderr__
        self.encoding = getattr(self._stream, "encoding", None)
        self.redraws = type(self._stream).__module__.startswith("ipykernel")  # a notebook
        self.columns: int | None = None
        with contextlib.suppress(AttributeError, OSError, ValueError):
            self.redraws |= self._stream.isatty()
            self.columns = (os.get_terminal_size(self._stream.fileno()).columns or 80) - 1

    def write(self, text: str) -> None:
        if not self.redraws:
            text = text.strip() and text.strip() + "\n"
        # It may be absent, closed, full, or a pipe whose reader has left.
        with contextlib.suppress(AttributeError, OSError, ValueError), self._opened() as file:
            file.write(text)
            file.flush()

    def _opened(self) -> contextlib.AbstractContextManager[Any]:
        """Text left in Python's own buffer would fail again at exit, and change the status."""
        if self._is_replaced:
            return contextlib.nullcontext(self._stream)
        self._stream.flush()
        descriptor = self._stream.fileno()
        return open(descriptor, "w", encoding=self.encoding, errors="replace", closefd=False)

    def flush(self) -> None:
        """Each write has been flushed."""
