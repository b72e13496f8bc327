"""The package's own exception."""


class BoardError(ValueError):
    """A bad board or board file. The message names the cell or line, and the value."""
