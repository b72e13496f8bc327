"""The rule for the name of every output file: it promises no format but its own."""

import os

from ..errors import InputError
from ..language import _
from .output import PathLike

# Each of these promises a format. Any other ending promises none.
_PROMISES = {
    *(".png", ".jpg", ".jpeg", ".gif", ".bmp", ".tif", ".tiff", ".webp", ".svg", ".eps", ".pdf"),
    *(".npy", ".npz", ".pkl", ".pickle", ".h5", ".hdf5", ".mat", ".parquet"),
    *(".json", ".csv", ".tsv", ".xls", ".xlsx", ".xml", ".html", ".doc", ".docx"),
    *(".zip", ".gz", ".tgz", ".tar", ".xz", ".bz2", ".zst", ".7z", ".rar"),
    *(".cpp", ".cc", ".cxx", ".c", ".pas", ".py", ".java", ".exe"),
}


def checked_suffix(path: PathLike | None, *written: str) -> str:
    """The name's ending in lower case. `written` lists the formats that the caller can write."""
    name = os.fsdecode(path or "")
    suffix = "." + name.rpartition(".")[2].lower() if "." in name else ""
    if suffix in _PROMISES and suffix not in written:
        message = _("{name}: the name promises {suffix}, which is not written here; use {endings}")
        endings = ", ".join(written or [".in"])
        raise InputError(message.format(name=name, suffix=suffix, endings=endings))
    return suffix
