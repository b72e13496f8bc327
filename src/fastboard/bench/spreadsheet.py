"""The rows as CSV."""

from collections.abc import Iterable

from ..formats.names import checked_suffix
from ..formats.output import PathLike
from ..formats.spreadsheet import as_text, write_csv
from .results import provenance
from .rows import Row, listed_rows

_OUR_OWN_TEXT = "date", "version"  # a program that reads the file wants these as they are


def save_csv(rows: Iterable[Row], path: PathLike, *, command: str | None = None) -> None:
    """A line for each row, with the date and the command. The samples share one cell."""
    checked_suffix(path, ".csv")
    source = provenance(command)
    records: list[dict[str, object]] = [{**row, **source} for row in listed_rows(rows)]
    keys = list(dict.fromkeys(key for record in records for key in record))
    write_csv(path, [keys, *([_cell(key, record.get(key)) for key in keys] for record in records)])


def _cell(key: str, value: object) -> object:
    if isinstance(value, list):
        return " ".join(map(str, value))
    if isinstance(value, str) and key not in _OUR_OWN_TEXT:
        return as_text(value)
    return value
